"""A sentence written for a day, ready for selection."""

from dataclasses import dataclass
from typing import Any, Literal, Self

from summarize.timeline import EventType, Source

Edit = Literal["compressed", "named", "fused"]


@dataclass(frozen=True)
class Draft:
    """One event of a day.

    The first of `sources` is the sentence that `text` was made from. `terms` is a unit vector of
    the words in which all the sources tell the event, without the entity's name, and `deed` is the
    term of its verb. `sketch` stands for its meaning. `strength`, from 0 to 1, is what the judge
    expects it to be worth. At 0 it may well be unsound, and is shown only for want of any other.
    """

    text: str
    sources: tuple[Source, ...]
    terms: dict[str, float]
    deed: str = ""
    edits: tuple[Edit, ...] = ()
    strength: float = 1.0
    type: EventType = "other"
    sketch: str = ""

    def to_json(self) -> dict[str, Any]:
        sources = [dict(vars(source)) for source in self.sources]
        return {**vars(self), "sources": sources, "edits": list(self.edits)}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        sources = tuple(Source(**source) for source in fields["sources"])
        return cls(**{**fields, "sources": sources, "edits": tuple(fields["edits"])})
