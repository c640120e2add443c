"""What a timeline is made of."""

import hashlib
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, Self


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
    """One sentence on one day. `importance` runs from 0 to 1."""

    id: str
    date: date
    text: str
    importance: float
    sources: tuple[Source, ...]

    def to_json(self) -> dict[str, Any]:
        sources = [dict(vars(source)) for source in self.sources]
        return {**vars(self), "date": self.date.isoformat(), "sources": sources}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        day = date.fromisoformat(fields["date"])
        sources = tuple(Source(**source) for source in fields["sources"])
        return cls(fields["id"], day, fields["text"], fields["importance"], sources)


@dataclass(frozen=True)
class Limits:
    """How many dates, how much on each, and in which period. `tokens` replaces `sentences`."""

    dates: int = 20
    sentences: int = 1
    tokens: int | None = None
    since: date | None = None
    until: date | None = None

    def covers(self, day: date) -> bool:
        return (self.since or date.min) <= day <= (self.until or date.max)

    @property
    def sentences_to_write(self) -> int:
        """How many sentences a day needs, at about 15 tokens for a short one."""
        return self.sentences if self.tokens is None else 1 + self.tokens // 15


@dataclass(frozen=True)
class Correction:
    """A reader's decision on the entry that was made from `sentence`."""

    action: Literal["hide", "pin", "reword"]
    day: date
    sentence: str
    text: str = ""


def entry_id(slug: str, day: date, rank: int) -> str:
    """An id that outlasts any rewording. `rank` counts from 0 within the day."""
    return hashlib.sha256(f"{slug}/{day}/{rank}".encode()).hexdigest()[:16]
