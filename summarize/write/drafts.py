"""A sentence written for a day, ready for selection."""

from dataclasses import dataclass, field
from typing import Any, Self

from summarize.timeline import EventType, Period, Precision, Source, Wording


@dataclass(frozen=True)
class Draft:
    """One event of a period.

    `text` was made from the first `rests_on` of `sources`, which then list one sentence an outlet.
    `evidence` has every sentence that reports the event, by `sentence_key`, with the period that
    it is filed under. `terms` is a unit vector of the words in which they tell the event, without
    the entity's name, and `deed` is the term of its verb. `sketch` stands for its meaning.

    `strength`, from 0 to 1, is what the judge expects it to be worth. One that `is_recalled`
    is old news of no known date.
    """

    text: str
    sources: tuple[Source, ...]
    terms: dict[str, float]
    deed: str = ""
    strength: float = 1.0
    type: EventType = "other"
    sketch: str = ""
    precision: Precision = "day"
    wording: Wording = "quoted"
    rests_on: int = 1
    is_recalled: bool = False
    evidence: dict[str, Period] = field(default_factory=dict)

    @property
    def basis(self) -> tuple[Source, ...]:
        return self.sources[: self.rests_on]

    def to_json(self) -> dict[str, Any]:
        sources = [dict(vars(source)) for source in self.sources]
        evidence = {key: str(period) for key, period in self.evidence.items()}
        return {**vars(self), "sources": sources, "evidence": evidence}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        sources = tuple(Source(**source) for source in fields["sources"])
        evidence = {key: Period.parse(text) for key, text in fields.get("evidence", {}).items()}
        return cls(**{**fields, "sources": sources, "evidence": evidence})
