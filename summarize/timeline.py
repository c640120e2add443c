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
    """A sentence that an entry rests on, with its article."""

    url: str
    """The article's address. It is empty if the article has none."""
    outlet: str
    """The site that published the article."""
    title: str
    """The article's headline."""
    published: str
    """When the article was published, in ISO 8601."""
    sentence: str
    """The sentence, exactly as the article has it. It is empty if a user gave only a link."""


@dataclass(frozen=True)
class Entry:
    """One event, told in one sentence."""

    id: str
    """Names the event in every view. If an earlier report changes it, the old id still works."""
    date: date
    """The day on which the event happened."""
    text: str
    """The sentence that tells the event."""
    importance: float
    """How much the event matters, from 0 to 1, on the same scale for every name."""
    sources: tuple[Source, ...]
    """The sentences behind it. The first is the one that `text` was made from."""
    type: EventType = "other"
    """The kind of event, as a model judges it."""
    marks: tuple[Mark, ...] = ()
    """What a user did to the entry. JSON may leave this out when it is empty."""
    first_reported: str | None = field(default=None, init=False)
    """When the earliest of its sources was published, in ISO 8601."""
    outlets: int = field(default=0, init=False)
    """How many outlets are among its sources."""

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
