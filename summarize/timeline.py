"""What a timeline is made of."""

import hashlib
from calendar import monthrange
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any, Literal, NamedTuple, Self

from newstext.languages.detecting import OTHERS
from newstext.publishers import credit, publisher_key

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
Precision = Literal["day", "month", "year", "reported"]
Wording = Literal["edited", "quoted", "user"]


class Period(NamedTuple):
    """A day, a month or a year, by its first day. Each has reports and a weight of its own."""

    day: date
    precision: Precision = "day"

    @classmethod
    def of(cls, day: date, precision: Precision) -> Self:
        """What was only reported on a day is filed with that day."""
        return cls(day, "day" if precision == "reported" else precision)

    @classmethod
    def parse(cls, text: str) -> Self:
        precision = _BY_LENGTH[len(text)]
        return cls(date.fromisoformat(f"{text}-01-01"[:10]), precision)

    @property
    def last(self) -> date:
        if self.precision == "month":
            return self.day.replace(day=monthrange(self.day.year, self.day.month)[1])
        return self.day.replace(month=12, day=31) if self.precision == "year" else self.day

    def days_from(self, other: "Period") -> int:
        """How many days lie between the two; 0 if they overlap."""
        return max(0, (self.day - other.last).days, (other.day - self.last).days)

    def __str__(self) -> str:
        return self.day.isoformat()[: _LENGTHS[self.precision]]


_LENGTHS: dict[Precision, int] = {"day": 10, "month": 7, "year": 4}
_BY_LENGTH = {length: precision for precision, length in _LENGTHS.items()}


def spelt(day: date, precision: Precision = "day") -> str:
    """For a reader, and no surer than it is known: "September 2024", "by 12 Nov 2024"."""
    if precision == "year":
        return str(day.year)
    if precision == "month":
        return f"{day:%B} {day.year}"
    return f"{'by ' * (precision == 'reported')}{day.day} {day:%b} {day.year}"


@dataclass(frozen=True)
class Source:
    """A sentence that an entry rests on, with its article."""

    url: str
    """The article's address. It is empty if the article has none."""
    outlet: str
    """The site that the article was found on."""
    title: str
    """The article's headline."""
    published: str
    """When the article was published, in ISO 8601."""
    sentence: str
    """The sentence, exactly as the article has it. It is empty if a user gave only a link."""
    publisher: str = ""
    """Who published the article: the agency in its dateline, else the publication that was
    stated with it, else its outlet. It may be empty."""
    language: str = "en"
    """The language of the sentence, as a two-letter code."""

    @property
    def printed(self) -> date:
        """The day on which the article was published."""
        return date.fromisoformat(self.published[:10])

    @property
    def credit(self) -> str:
        """How it is cited, such as "Reuters, via portal.example". It may be empty."""
        return credit(self.publisher, self.outlet)

    @property
    def voice(self) -> str:
        """The same for all sources that count as one publisher's."""
        return publisher_key(self.publisher or self.outlet)


@dataclass(frozen=True)
class Entry:
    """One event, told in one sentence."""

    id: str
    """Names the event in every view. If an earlier report changes it, the old id still works."""
    date: date
    """When the event happened. `precision` says how to read it."""
    text: str
    """The sentence that tells the event."""
    importance: float
    """How much the event matters, from 0 to 1, on the same scale for every name."""
    sources: tuple[Source, ...]
    """The sentences behind it, beginning with the one that `text` rests on most."""
    type: EventType = "other"
    """The kind of event, as a model judges it."""
    marks: tuple[Mark, ...] = ()
    """What a user did to the entry. JSON may leave this out when it is empty."""
    precision: Precision = "day"
    """`day` is a sure day. With `month` or `year`, `date` is its first day. With `reported`, the
    event had happened by `date`, the day of the report."""
    wording: Wording = "quoted"
    """Whether `text` is `quoted` from a source, `edited` by a language model, or a `user`'s."""
    rests_on: int = 1
    """How many of the first `sources` the text was made from. The others report the same."""
    first_reported: str | None = field(default=None, init=False)
    """When the earliest of its sources was published, in ISO 8601."""
    outlets: int = field(default=0, init=False)
    """How many publishers are among its sources."""

    def __post_init__(self) -> None:
        first = min((source.published for source in self.sources), key=instant, default=None)
        outlets = {source.voice or place for place, source in enumerate(self.sources)}
        object.__setattr__(self, "first_reported", first)
        object.__setattr__(self, "outlets", len(outlets))
        if "reworded" in self.marks or "added" in self.marks:
            object.__setattr__(self, "wording", "user")

    @property
    def period(self) -> Period:
        return Period.of(self.date, self.precision)

    @property
    def when(self) -> str:
        """Its date as a reader should see it."""
        return spelt(self.date, self.precision)

    @property
    def basis(self) -> tuple[Source, ...]:
        """The sentences that `text` was made from."""
        return self.sources[: self.rests_on]

    @property
    def quoted_in(self) -> str:
        """The name of the language that `text` is quoted in. It is empty for English."""
        is_quoted = self.wording == "quoted" and self.sources
        return OTHERS.get(self.sources[0].language, "") if is_quoted else ""

    def to_json(self) -> dict[str, Any]:
        sources = [dict(vars(source)) for source in self.sources]
        fields = {**vars(self), "date": self.date.isoformat(), "sources": sources}
        del fields["marks"]
        return {**fields, "marks": list(self.marks)} if self.marks else fields

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        day = date.fromisoformat(fields["date"])
        sources = tuple(Source(**source) for source in fields["sources"])
        told: dict[str, Any] = {name: fields[name] for name in cls.__match_args__ if name in fields}
        told.update(date=day, sources=sources, marks=tuple(fields.get("marks", ())))
        return cls(**told)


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
    def is_whole(self) -> bool:
        """Whether it is for all dates."""
        return not (self.since or self.until)

    @property
    def sentences_to_write(self) -> int:
        """How many sentences a day needs, at about 15 tokens for a short one."""
        return self.sentences if self.tokens is None else 1 + self.tokens // 15


def sentence_key(sentence: str) -> str:
    """What an event's evidence knows a sentence by, in any outlet and on any day."""
    return hashlib.sha256(sentence.encode(errors="replace")).hexdigest()[:10]


def entry_id(slug: str, key: str) -> str:
    return hashlib.sha256(f"{slug}/{key}".encode(errors="replace")).hexdigest()[:16]
