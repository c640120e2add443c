"""An event: one happening, and its reports from any outlet, on its day or the next few."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Self

from summarize.english.flaws import contradicts
from summarize.events.days import ACCEPTED, importance
from summarize.timeline import Entry, Mark, Source, entry_id, instant
from summarize.write.drafts import Draft
from summarize.write.sameness import is_same_event, may_be_same_event

NEIGHBOURING = 2  # days
# How far apart two days may be, and still be taken to tell one event that was announced or hidden.
NEARBY = timedelta(days=14)
# The rank of an event that is not among its day's drafts.
UNRANKED = -1
# A day's second event shares its weight, so it must be this strong by itself.
ALONE = 0.25


@dataclass(frozen=True)
class Event:
    """`weight` is its day's, and `rank` its place among that day's drafts.

    `key` gives its id. It stays when a view adds sources, or a reader corrects the event.
    """

    day: date
    weight: float
    draft: Draft
    rank: int = 0
    key: str = ""
    marks: tuple[Mark, ...] = ()

    def __post_init__(self) -> None:
        if not self.key:
            object.__setattr__(self, "key", key_of(self.day, _earliest(self.draft.sources)))

    @property
    def is_own(self) -> bool:
        return "added" in self.marks

    @property
    def earns_line_alone(self) -> bool:
        return self.draft.strength >= ALONE

    @property
    def only_article(self) -> tuple[str, ...] | None:
        """What identifies its source, if it has just one."""
        if len(self.draft.sources) != 1:
            return None
        [source] = self.draft.sources
        return source.url, source.title, source.published

    def repeats(self, other: "Event") -> bool:
        if self.day == other.day:  # the writer has told a day's events apart
            return self.draft.sources[:1] == other.draft.sources[:1]
        return is_same_event(self.draft, other.draft, (self.day - other.day).days)

    def stands_apart_from(self, others: Iterable["Event"]) -> bool:
        """Whether it is clearly none of the events that are told for its own day."""
        same_day = (other for other in others if other.day == self.day)
        return not any(may_be_same_event(self.draft, other.draft) for other in same_day)

    def retells(self, other: "Event") -> bool:
        """Whether the two are likely to be one happening, told on the same day or a near one."""
        return self._is(other, NEARBY.days, surely=False)

    def is_surely(self, other: "Event") -> bool:
        return self._is(other, NEIGHBOURING, surely=True)

    def _is(self, other: "Event", within: int, *, surely: bool) -> bool:
        if self.key == other.key or self.is_own or other.is_own:
            return self.key == other.key
        apart = (self.day - other.day).days
        if abs(apart) > within or not (apart or UNRANKED in (self.rank, other.rank)):
            return False
        return is_same_event(self.draft, other.draft, apart, surely=surely)

    def joined(self, drafts: Mapping[date, Sequence[Draft]]) -> Self:
        """With a source from each further outlet that told it on a neighbouring day."""
        sources = list(self.draft.sources)
        for day in sorted(day for day in drafts if 0 < abs((day - self.day).days) <= NEIGHBOURING):
            for draft in drafts[day]:
                if self._is_retold_by(draft, (day - self.day).days):
                    outlets = {"", *(source.outlet for source in sources)}
                    sources += [source for source in draft.sources if source.outlet not in outlets]
        return replace(self, draft=replace(self.draft, sources=tuple(sources)))

    def _is_retold_by(self, draft: Draft, days_apart: int) -> bool:
        agrees = draft.strength > 0 and not contradicts(self.draft.text, draft.text)
        return agrees and is_same_event(self.draft, draft, days_apart, surely=True)


def events_of(day: date, weight: float, drafts: Sequence[Draft]) -> list[Event]:
    """A day's drafts, each keyed by its earliest sentence. One that two cite keys only one."""
    owners = {draft.sources[0].sentence: rank for rank, draft in enumerate(drafts)}
    events = []
    for rank, draft in enumerate(drafts):
        own = [one for one in draft.sources if owners.setdefault(one.sentence, rank) == rank]
        key = key_of(day, _earliest(own)) if own else f"{day}/{rank}/{draft.text}"
        events.append(Event(day, weight, draft, rank, key))
    return events


def key_of(day: date, source: Source) -> str:
    return f"{day}/{source.sentence}"


def around(day: date) -> tuple[date, date]:
    """The first and last day that are NEARBY."""
    return max(day, date.min + NEARBY) - NEARBY, min(day, date.max - NEARBY) + NEARBY


def make_entry(slug: str, event: Event) -> Entry:
    draft, id = event.draft, entry_id(slug, event.key)
    floor = ACCEPTED if event.weight >= ACCEPTED else 0.0
    weight = importance(floor + (event.weight - floor) * draft.strength)
    return Entry(id, event.day, draft.text, weight, draft.sources, draft.type, event.marks)


def _earliest(sources: Sequence[Source]) -> Source:
    return min(sources, key=lambda source: (instant(source.published), source.sentence))
