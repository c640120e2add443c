"""An event: one happening, known by its evidence, which is all the sentences that report it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Self

from newstext.languages.detecting import ENGLISH
from summarize.english.flaws import contradicts
from summarize.events.days import ACCEPTED, importance
from summarize.timeline import Entry, Mark, Period, Source, entry_id, instant, sentence_key
from summarize.write.drafts import Draft
from summarize.write.sameness import is_same_event, may_be_same_event

NEIGHBOURING = 2  # days
# How far apart two days may be, and still be taken to tell one event that was announced or hidden.
NEARBY = timedelta(days=14)
WEEK = timedelta(days=7)
# The rank of an event that is not among its day's drafts.
UNRANKED = -1
# A day's second event shares its weight, so it must be this strong by itself.
ALONE = 0.25


@dataclass(frozen=True)
class Event:
    """A quoted event has its period's `weight`, and `rank` is its place among that period's drafts.

    `worth`, from 1 to 5, is the editor's. It is 0 where no editor has spoken for the period.
    `key` gives its id. It stays when a view adds sources, or a reader corrects the event.
    """

    day: date
    weight: float
    draft: Draft
    rank: int = 0
    key: str = ""
    marks: tuple[Mark, ...] = ()
    worth: int = 0

    def __post_init__(self) -> None:
        if not self.key:
            object.__setattr__(self, "key", self.key_by(self.keying))

    @property
    def keying(self) -> Sequence[Source]:
        """An edited line's further sources are a guess, which must not give it another's id."""
        return self.draft.basis if self.is_edited else self.draft.sources

    def key_by(self, sources: Iterable[Source]) -> str:
        """By the earliest sentence, and where that is filed. Neither depends on the writer."""
        first = min(sources, key=lambda source: (instant(source.published), source.sentence))
        return f"{self.filed_under(first)}/{first.sentence}"

    def filed_under(self, source: Source) -> Period:
        return self.draft.evidence.get(sentence_key(source.sentence), self.period)

    @cached_property
    def period(self) -> Period:
        return Period.of(self.day, self.draft.precision)

    @cached_property
    def evidence(self) -> dict[str, Period]:
        listed = (sentence_key(one.sentence) for one in self.draft.sources if one.sentence)
        return dict.fromkeys(listed, self.period) | self.draft.evidence

    @cached_property
    def basis(self) -> frozenset[str]:
        """The part of its evidence that its line was made from."""
        return frozenset(sentence_key(one.sentence) for one in self.draft.basis if one.sentence)

    @property
    def score(self) -> float:
        """No weakness puts an accepted day behind the others."""
        floor = ACCEPTED if self.weight >= ACCEPTED else 0.0
        return floor + (self.weight - floor) * self.draft.strength

    @property
    def is_own(self) -> bool:
        return "added" in self.marks

    @property
    def is_edited(self) -> bool:
        return self.draft.wording == "edited"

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

    def shares_evidence(self, other: "Event") -> bool:
        """Whether either line was made from a sentence that reports the other's event."""
        return not (self.basis.isdisjoint(other.evidence) and other.basis.isdisjoint(self.evidence))

    def repeats(self, other: "Event") -> bool:
        if self._is_told_apart_from(other):
            return self.key == other.key
        if self._may_translate(other) or other._may_translate(self):
            return True
        apart = self.period.days_from(other.period)
        # A quoted line with no sure day of its own is often another one, told sideways.
        are_apart = apart > NEIGHBOURING and self.draft.precision == other.draft.precision == "day"
        is_strict = are_apart or self.is_edited or other.is_edited
        return (is_same_event if is_strict else may_be_same_event)(self.draft, other.draft, apart)

    def gives_way_to(self, other: "Event") -> bool:
        """Whether the other tells the same happening under a date that is more to be trusted."""
        if self.is_edited:
            return False
        if self._may_translate(other) or other._may_translate(self):
            return self._standing < other._standing
        if self.period.precision != "day":
            is_within = self.day <= other.day and other.period.last <= self.period.last
            is_finer = is_within and other.period != self.period
            return is_finer and may_be_same_event(self.draft, other.draft)
        if other.draft.precision != "day":
            return False
        if other.day < self.day:
            is_again = self.repeats(other) or self._is_headline_of(other)
            return self.draft.precision == "reported" and is_again
        return self._is_premature(other)

    def _is_headline_of(self, other: "Event") -> bool:
        """A headline has no date, and is filed near the day of print however old its news is."""
        titles = {source.title for source in other.draft.sources}
        is_theirs = any(source.sentence in titles for source in self.draft.basis)
        return is_theirs and is_same_event(self.draft, other.draft, 1)

    def _may_translate(self, other: "Event") -> bool:
        """Whether it is quoted in another language on the morrow, and names no day of its own.

        Words cannot be compared across languages, and a morning's paper tells of the day before.
        """
        return (
            self.draft.precision == "reported"
            and (self.day - other.day).days == 1
            and other.period.precision == "day"
            and self.draft.wording == other.draft.wording == "quoted"
            and self._language != other._language
        )

    @property
    def _language(self) -> str:
        return self.draft.sources[0].language

    @property
    def _standing(self) -> tuple[bool, bool, int]:
        """Of two tellings the accepted one stays, then the English, and then the earlier."""
        return self.weight >= ACCEPTED, self._language == ENGLISH, -self.day.toordinal()

    def _is_premature(self, other: "Event") -> bool:
        """A page that alone tells an event weeks before the others do has the wrong date."""
        return (
            self.only_article is not None
            and other.day - self.day > WEEK
            and len({source.sentence for source in other.draft.sources}) > 1
            and self.draft.deed in other.draft.terms
            and is_same_event(self.draft, other.draft, surely=True)
        )

    def stands_apart_from(self, others: Iterable["Event"]) -> bool:
        """Whether it is clearly none of the events that are told for its own period."""
        rivals = (o for o in others if o.period == self.period and not self._are_both_edited(o))
        return not any(may_be_same_event(self.draft, other.draft) for other in rivals)

    def retells(self, other: "Event") -> bool:
        """Whether the two are likely to be one happening, told on the same day or a near one."""
        return self._is(other, NEARBY.days, surely=False)

    def may_retell(self, other: "Event") -> bool:
        """Whether a reader who has hidden the other may well take this for it, in other words."""
        if self.is_own or other.is_own or self._are_both_edited(other):
            return self.key == other.key
        apart = self.period.days_from(other.period)
        if apart <= NEIGHBOURING and may_be_same_event(self.draft, other.draft, apart):
            return True
        return self.retells(other) or self.repeats(other)

    def is_surely(self, other: "Event") -> bool:
        return self._is(other, NEIGHBOURING, surely=True)

    def _is(self, other: "Event", within: int, *, surely: bool) -> bool:
        if self.key == other.key or self.is_own or other.is_own:
            return self.key == other.key
        if self._is_told_apart_from(other):
            return False
        if self.basis and self.basis == other.basis:
            return True
        apart = self.period.days_from(other.period)
        return apart <= within and is_same_event(self.draft, other.draft, apart, surely=surely)

    def _is_told_apart_from(self, other: "Event") -> bool:
        """The quoting writer keeps a period's events apart, and an edition all of its own."""
        if self.is_edited or other.is_edited:
            return self._are_both_edited(other)
        return self.period == other.period and UNRANKED not in (self.rank, other.rank)

    def _are_both_edited(self, other: "Event") -> bool:
        return self.is_edited and other.is_edited and UNRANKED not in (self.rank, other.rank)

    def joined(self, events: Mapping[Period, Sequence["Event"]]) -> Self:
        """With a source from each further publisher that told it on a neighbouring day."""
        if self.is_edited:
            return self
        sources = list(self.draft.sources)
        for period in beside(self.period, NEIGHBOURING):
            for draft in (other.draft for other in events.get(period, ())):
                if self._is_retold_by(draft, period.days_from(self.period)):
                    voices = {"", *(source.voice for source in sources)}
                    sources += [source for source in draft.sources if source.voice not in voices]
        return replace(self, draft=replace(self.draft, sources=tuple(sources)))

    def _is_retold_by(self, draft: Draft, days_apart: int) -> bool:
        agrees = not contradicts(self.draft.text, draft.text)
        return agrees and is_same_event(self.draft, draft, days_apart, surely=True)


def events_of(day: date, weight: float, drafts: Sequence[Draft]) -> list[Event]:
    return keyed_apart([Event(day, weight, draft, rank) for rank, draft in enumerate(drafts)])


def keyed_apart(events: Sequence[Event]) -> list[Event]:
    """A sentence that two events cite keys only one: that which rests on it, or else the first."""
    owners: dict[str, int] = {}
    for place, event in enumerate(events):
        owners.setdefault(event.draft.sources[0].sentence, place)
    keyed = []
    for place, event in enumerate(events):
        own = [s for s in event.keying if owners.setdefault(s.sentence, place) == place]
        key = event.key_by(own) if own else f"{event.period}/{event.draft.text}"
        keyed.append(event if key == event.key else replace(event, key=key))
    return keyed


def beside(period: Period, reach: int) -> list[Period]:
    """The days on either side of a day, earliest first. A month or a year has none."""
    middle, last = period.day.toordinal(), date.max.toordinal()
    days = range(max(1, middle - reach), min(last, middle + reach) + 1)
    return [Period(date.fromordinal(n)) for n in days if n != middle and period.precision == "day"]


def around(day: date) -> tuple[date, date]:
    """The first and last day that are NEARBY."""
    return max(day, date.min + NEARBY) - NEARBY, min(day, date.max - NEARBY) + NEARBY


def make_entry(slug: str, event: Event) -> Entry:
    return as_entry(
        entry_id(slug, event.key), event.day, event.draft, importance(event.score), event.marks
    )


def as_entry(
    id: str, day: date, draft: Draft, importance: float, marks: tuple[Mark, ...] = ()
) -> Entry:
    telling = draft.precision, draft.wording, draft.rests_on
    return Entry(id, day, draft.text, importance, draft.sources, draft.type, marks, *telling)
