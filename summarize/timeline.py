"""What a timeline is made of."""

import hashlib
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any, Literal, Self

EventType = Literal[
    "legal",
    "appointment",
    "deal",
    "results",
    "product",
    "election",
    "policy",
    "health",
    "accident",
    "statement",
    "other",
]
# What a reader did to an entry. A hidden one is seen only through its own link.
Mark = Literal["added", "reworded", "moved", "hidden"]


@dataclass(frozen=True)
class Source:
    """A sentence, exactly as its article has it. `published` is ISO 8601."""

    url: str
    outlet: str
    title: str
    published: str
    sentence: str


@dataclass(frozen=True)
class Entry:
    """One event, told in one sentence. `importance` runs from 0 to 1.

    `first_reported`, in ISO 8601, and the number of `outlets` follow from its sources.
    `marks` say what a reader changed.
    """

    id: str
    date: date
    text: str
    importance: float
    sources: tuple[Source, ...]
    type: EventType = "other"
    marks: tuple[Mark, ...] = ()
    first_reported: str | None = field(default=None, init=False)
    outlets: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        first = min((source.published for source in self.sources), key=instant, default=None)
        outlets = {source.outlet or place for place, source in enumerate(self.sources)}
        object.__setattr__(self, "first_reported", first)
        object.__setattr__(self, "outlets", len(outlets))

    def to_json(self) -> dict[str, Any]:
        sources = [dict(vars(source)) for source in self.sources]
        fields = {**vars(self), "date": self.date.isoformat(), "sources": sources}
        del fields["marks"]
        return {**fields, "marks": list(self.marks)} if self.marks else fields

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        day = date.fromisoformat(fields["date"])
        sources = tuple(Source(**source) for source in fields["sources"])
        kind, marks = fields.get("type", "other"), tuple(fields.get("marks", ()))
        return cls(fields["id"], day, fields["text"], fields["importance"], sources, kind, marks)


def reading_order(entry: Entry) -> tuple[date, float, str]:
    """Oldest first, and the main event of a date before the others."""
    return entry.date, -entry.importance, entry.text


def instant(published: str) -> datetime:
    try:
        time = datetime.fromisoformat(published)
    except ValueError:  # a program's own source may have no time
        time = datetime.max
    return time.replace(tzinfo=time.tzinfo or UTC)


@dataclass(frozen=True)
class Limits:
    """How many dates, how much on each, and in which period. `tokens` replaces `sentences`.

    With `extras`, a date also shows any further event that would earn a line alone.
    """

    dates: int = 20
    sentences: int = 1
    tokens: int | None = None
    since: date | None = None
    until: date | None = None
    extras: bool = False

    def covers(self, day: date) -> bool:
        return (self.since or date.min) <= day <= (self.until or date.max)

    @property
    def sentences_to_write(self) -> int:
        """How many sentences a day needs, at about 15 tokens for a short one."""
        return self.sentences if self.tokens is None else 1 + self.tokens // 15


def entry_id(slug: str, key: str) -> str:
    return hashlib.sha256(f"{slug}/{key}".encode(errors="replace")).hexdigest()[:16]
