"""A finding: something that counts against a subject itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, Self, get_args

from summarize.timeline import Period, Precision, Source, Wording, sentence_key, spelt

Risk = Literal[
    "financial-crime",
    "corruption",
    "other-crime",
    "sanctions",
    "regulatory-action",
    "litigation",
    "insolvency",
    "safety",
    "misconduct",
]
Standing = Literal["alleged", "charged", "convicted", "settled", "cleared"]

RISKS: tuple[Risk, ...] = get_args(Risk)
STANDINGS: tuple[Standing, ...] = get_args(Standing)
CRIMES = RISKS[:3]
# With at least this chance, a finding makes its subject adverse. With less, it is for review.
SURE = 0.85

_LIGHTEST_FIRST: tuple[Standing, ...] = ("cleared", "alleged", "settled", "charged", "convicted")
# Nobody is convicted of a fine or a bankruptcy.
_OUTSIDE_CRIME = {"charged": "action brought", "convicted": "ruled against"}


@dataclass(frozen=True)
class Finding:
    """Something that counts against the subject itself, with the sentences that say so."""

    text: str
    """What was reported."""
    risk: Risk
    """The kind of risk, as a model judges it."""
    standing: Standing
    """How far the matter had gone, as a model judges it. Outside crime, `charged` means that an
    action was brought, and `convicted` that a court or an authority ruled against the subject."""
    date: date
    """When it happened. `precision` says how to read it."""
    precision: Precision
    """As for an entry. With `reported`, it may have happened long before `date`."""
    sources: tuple[Source, ...]
    """The sentences behind it, beginning with the one that `text` rests on most."""
    wording: Wording = "quoted"
    """Whether `text` is `quoted` from a source or `edited` by a language model."""
    chance: float = 1.0
    """How likely it is to count against the subject, from 0 to 1. The editor's findings have 1."""
    id: str = ""
    """Names the finding when it is dismissed. It follows from the first source."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", evidence_key(self.sources[0].sentence))

    @property
    def evidence(self) -> set[str]:
        return {evidence_key(source.sentence) for source in self.sources}

    @property
    def period(self) -> Period:
        return Period.of(self.date, self.precision)

    @property
    def when(self) -> str:
        return spelt(self.date, self.precision)

    @property
    def is_sure(self) -> bool:
        return self.chance >= SURE

    @property
    def gravity(self) -> tuple[int, bool, float]:
        return _LIGHTEST_FIRST.index(self.standing), self.risk in CRIMES, self.chance

    @property
    def stage(self) -> str:
        """Its standing in a reader's words."""
        if self.risk in ("insolvency", "safety") and self.standing == "alleged":
            return "reported"
        words = {} if self.risk in CRIMES else _OUTSIDE_CRIME
        return words.get(self.standing, self.standing)

    @property
    def label(self) -> str:
        """Such as "sanctions, ruled against"."""
        return f"{self.risk.replace('-', ' ')}, {self.stage}"

    def to_json(self) -> dict[str, Any]:
        sources = [dict(vars(source)) for source in self.sources]
        return {**vars(self), "date": self.date.isoformat(), "sources": sources}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        sources = tuple(Source(**source) for source in fields["sources"])
        told: dict[str, Any] = {name: fields[name] for name in cls.__match_args__}
        told.update(date=date.fromisoformat(fields["date"]), sources=sources)
        return cls(**told)


def evidence_key(sentence: str) -> str:
    return sentence_key(" ".join(sentence.split()))


def latest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda one: (one.date, one.gravity, one.text), reverse=True)
