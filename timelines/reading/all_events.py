"""Every sound event of some days, each told once, where a timeline keeps only the important."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, groupby

from summarize import Draft, Entry, Limits, Period
from summarize.selection.days import Days
from summarize.selection.events import NEARBY, NEIGHBOURING, Event, beside, make_entry
from summarize.selection.reprints import is_reprint
from summarize.timeline import entry_id, reading_order

# Lower comes first.
Rank = tuple[float, str]
_AHEAD_OF_ALL: Rank = -math.inf, ""


def write_within(days: Days, wanted: Iterable[Period], seconds: float | None) -> list[Period]:
    """Those that are written once the time is up. With any time at all, one more always is."""
    written, ready = days.written(), []
    deadline = None
    for period in wanted:
        if period not in written and seconds is not None and days.weight(period):
            if not seconds or (deadline and time.monotonic() > deadline):
                continue
            days.quoted(period)
            deadline = deadline or time.monotonic() + seconds
        ready.append(period)
    return ready


def every_event(
    days: Days, periods: Iterable[Period], first: Sequence[Entry], keeps: Callable[[Entry], bool]
) -> list[Entry]:
    """The entries `first`, and all others of these periods that are kept and are no repeat."""
    telling = _Telling(days, periods, first, keeps)
    telling.decide(telling.periods)
    return sorted(telling.found.values(), key=reading_order)


def earliest_events(
    days: Days,
    periods: Iterable[Period],
    first: Sequence[Entry],
    keeps: Callable[[Entry], bool],
    count: int,
) -> tuple[list[Entry], int]:
    """The start of `every_event`, with over `count` entries, and how many periods come after it.

    Later days are written only as far as they may retell one of these.
    """
    if any(one.action == "move" for one in days.corrections):  # any later event may come first
        return every_event(days, periods, first, keeps), 0
    telling = _Telling(days, periods, first, keeps)
    unread = len(telling.periods)
    for day, of_day in groupby(sorted(telling.periods), key=lambda period: period.day):
        unread -= len(read := list(of_day))
        telling.decide(read)
        so_far = [entry for entry in telling.found.values() if entry.date <= day]
        if unread and len(so_far) > count:
            return sorted(so_far, key=reading_order), unread
    return sorted(telling.found.values(), key=reading_order), 0


class _Telling:
    """An event is told unless one that is ahead of it, and told itself, says the same."""

    def __init__(
        self,
        days: Days,
        periods: Iterable[Period],
        first: Sequence[Entry],
        keeps: Callable[[Entry], bool],
    ) -> None:
        self.periods = dict.fromkeys(periods)
        self.found = {entry.id: entry for entry in first}
        self._days = days
        self._keeps = keeps
        self._ranked: dict[Period, list[tuple[Rank, Event]]] = {}
        self._is_told: dict[str, bool] = {}
        self._first = set(self.found)
        self._own: dict[Period, list[Event]] = defaultdict(list)
        for event in days.decisions.kept(Limits()):
            self._is_told[event.key] = self._is_first(event) or self._add(event)
            if self._is_told[event.key]:
                self._own[event.period].append(event)

    def decide(self, periods: Iterable[Period]) -> None:
        for event in sorted(chain.from_iterable(map(self._events, periods)), key=_rank):
            self._tells(event)

    def _tells(self, event: Event) -> bool:
        if event.key not in self._is_told:
            self._is_told[event.key] = self._is_first(event) or (
                not self._days.decisions.is_hidden(event)
                and not self._is_repeat(event)
                and not is_reprint(self._days, event)
                and self._add(event)
            )
        return self._is_told[event.key]

    def _is_repeat(self, event: Event) -> bool:
        rank = _rank(event)
        return any(
            _share_words(other.draft, event.draft) and event.retells(other) and self._tells(other)
            for period in beside(event.period, NEARBY.days)
            for other_rank, other in self._rivals(period)
            if other_rank < rank and self._is_told.get(other.key, True)
        )

    def _events(self, period: Period) -> list[Event]:
        return self._days.events(period) if period in self.periods else []

    def _rivals(self, period: Period) -> list[tuple[Rank, Event]]:
        """The reader's own events, and those that are given as `first`, are ahead of all."""
        if period not in self._ranked:
            self._ranked[period] = [(_AHEAD_OF_ALL, one) for one in self._own[period]] + [
                (_AHEAD_OF_ALL if self._is_first(one) else _rank(one), one)
                for one in self._events(period)
            ]
        return self._ranked[period]

    def _is_first(self, event: Event) -> bool:
        return entry_id(self._days.slug, event.key) in self._first

    def _add(self, event: Event) -> bool:
        beside_it = {one: self._events(one) for one in beside(event.period, NEIGHBOURING)}
        entry = make_entry(self._days.slug, self._days.decisions.applied(event.joined(beside_it)))
        if is_kept := self._keeps(entry):
            self.found[entry.id] = entry
        return is_kept


def _rank(event: Event) -> Rank:
    return -event.score, event.key


def most_important(entries: Sequence[Entry], dates: int) -> list[Entry]:
    ranked = sorted(entries, key=lambda entry: -entry.importance)
    chosen = set(list(dict.fromkeys(entry.period for entry in ranked))[:dates])
    return [entry for entry in entries if entry.period in chosen]


def _share_words(one: Draft, other: Draft) -> bool:
    return not one.terms.keys().isdisjoint(other.terms)
