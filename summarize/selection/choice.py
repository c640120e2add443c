"""Chooses a timeline's events. It parses nothing, and writes as few days as it can."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import islice, takewhile

from summarize.events.days import ACCEPTED
from summarize.selection.corrections import Correction, Decisions
from summarize.selection.events import Event, make_entry
from summarize.selection.tracing import Requote, Tracer, Write
from summarize.timeline import Entry, Limits, reading_order

# A timeline with so many dates is not padded with drafts as feeble as this. The bar falls for
# one that is longer than usual, since whoever asks for more dates wants the lesser events too.
ENOUGH, FEEBLE, USUAL_DATES = 3, 0.17, 20
# The newest big event is one as strong as this, on the heaviest days of the latest week.
BIG, LATELY, LATE_DAYS = 0.4, timedelta(days=7), 2
ROOM_FOR_NEWEST = 5  # dates
# How many days may be written in vain, besides one for each date asked for.
PATIENCE = 10
# For so many dates, a timeline may have one line that shares its date.
DATES_PER_EXTRA = 4
# One article alone supplies a third of a timeline at most, or so many lines if that is more.
FROM_ONE_ARTICLE = 4

Priority = tuple[float, float, date]


def select(
    slug: str,
    days: Iterable[tuple[date, float]],
    write: Write,
    limits: Limits,
    corrections: Sequence[Correction] = (),
    *,
    weight_of: Callable[[date], float] | None = None,
    newest: Iterable[tuple[date, float]] = (),
    requote: Requote | None = None,
    marked: Collection[date] = (),
) -> list[Entry]:
    """The timeline, oldest first, from `days` and their weights, heaviest first.

    `weight_of` gives the weight of a corrected day; without it, all of `days` are read to find it.
    `newest` has the same days, latest first, so that the newest big event can be given a place.
    `requote` lets a corrected event outlast its place among its day's drafts.
    Days that a reader `marked` as relevant are written at no other day's expense.
    """
    if weight_of is None:
        days = list(days) if corrections else days
        weight_of = defaultdict(float, days if corrections else ()).__getitem__
    tracer = Tracer(write, weight_of, requote)
    decisions = Decisions(corrections, tracer)

    timeline = _Timeline(tracer, limits, decisions, marked)
    if limits.until is None and limits.dates >= ROOM_FOR_NEWEST:
        _choose_newest(timeline, iter(newest))
    _fill(timeline, (one for one in days if one[1] > 0 and one[0] not in timeline.chosen))
    if limits.extras:
        timeline.add_extras()
    entries = [make_entry(slug, event) for event in timeline.events()]
    return sorted(entries, key=reading_order if limits.extras else lambda entry: entry.date)


def _choose_newest(timeline: "_Timeline", days: Iterator[tuple[date, float]]) -> None:
    """Nothing has recalled the latest news yet, so older days would always outweigh it."""
    accepted = (one for one in days if one[1] >= ACCEPTED)
    week = list(islice(accepted, 1))
    week += takewhile(lambda one: week[0][0] - one[0] <= LATELY, accepted)
    heaviest = heapq.nlargest(LATE_DAYS, week, key=lambda one: one[1])
    for day, weight in sorted(heaviest, reverse=True):
        if day not in timeline.chosen and timeline.strength(day, weight) >= BIG:
            timeline.choose(day, weight)
            return


def _fill(timeline: "_Timeline", days: Iterator[tuple[date, float]]) -> None:
    """Choose the best day again and again, reading and writing only those that could be it.

    A draft's strength only lowers a weight. So a day whose priority, worked out afresh,
    is still ahead of every earlier estimate and of the next unread day is ahead of them all.
    """
    waiting: list[tuple[Priority, float]] = []
    unread = next(days, None)
    while (waiting or unread) and len(timeline.chosen) < timeline.limits.dates:
        if unread and (not waiting or _priority(*unread) < waiting[0][0]):
            heapq.heappush(waiting, (_priority(*unread), unread[1]))
            unread = next(days, None) if timeline.may_write else None
            continue
        estimate, weight = heapq.heappop(waiting)
        day = estimate[-1]
        strength = timeline.strength(day, weight)
        if strength and (current := _priority(day, weight, strength)) > estimate:
            heapq.heappush(waiting, (current, weight))
        elif strength:
            timeline.choose(day, weight)


def _priority(day: date, weight: float, strength: float = 1.0) -> Priority:
    """Lower comes first. No weakness puts an accepted day behind the others."""
    floor = ACCEPTED if weight >= ACCEPTED else 0.0
    return -floor, -(weight - floor) * strength, day


class _Timeline:
    """The events chosen so far, and those that must not be told."""

    def __init__(
        self, tracer: Tracer, limits: Limits, decisions: Decisions, marked: Collection[date]
    ) -> None:
        self.tracer = tracer
        self.limits = limits
        self.decisions = decisions
        self.marked = marked
        self.written: dict[date, list[Event]] = {}
        self.chosen: dict[date, list[Event]] = {}
        self.told: list[Event] = []
        self.last_resort: list[Event] = []
        self.lines_from = Counter[tuple[str, ...] | None]()
        self._compared: dict[tuple[date, int], int | None] = {}

    @property
    def may_write(self) -> bool:
        return len(self.written.keys() - self.marked) < 2 * self.limits.dates + PATIENCE

    def strength(self, day: date, weight: float) -> float:
        """That of the draft which would lead the day; 0 if it has none to show."""
        events = self._candidates(day, weight)
        self.last_resort = self.last_resort or events[:1]
        strength = events[0].draft.strength if events else 0.0
        bar = FEEBLE * min(1.0, USUAL_DATES / self.limits.dates) ** 2
        return 0.0 if strength < bar and len(self.chosen) >= ENOUGH else strength

    def choose(self, day: date, weight: float) -> None:
        events = [event for event in self._candidates(day, weight) if event.draft.strength]
        for event in self._fit(events) if events else ():
            self._add(event)

    def add_extras(self) -> None:
        """Further events of the chosen days, if they are ahead of the weakest that made a date."""
        leading = [events[0] for events in self.chosen.values()]
        bar = max(map(_rank, leading), default=None) if len(leading) >= self.limits.dates else None
        for _ in range(max(1, self.limits.dates // DATES_PER_EXTRA)):
            waiting = [e for one in leading for e in self._candidates(one.day, one.weight)]
            worthy = [e for e in waiting if e.earns_line_alone and (not bar or _rank(e) <= bar)]
            worthy = [event for event in worthy if event.stands_apart_from(self.chosen[event.day])]
            if not worthy:
                return
            self._add(min(worthy, key=_rank))

    def events(self) -> list[Event]:
        """As corrected, each with the sources that told it again on the days beside it."""
        chosen = [event for events in self.chosen.values() for event in events]
        drafts = {day: [event.draft for event in events] for day, events in self.written.items()}
        return [
            self.decisions.applied(event.joined(drafts))
            for event in self.decisions.arrange(chosen or self.last_resort, self.limits)
        ]

    def _add(self, event: Event) -> None:
        self.chosen.setdefault(event.day, []).append(event)
        self.told.append(event)
        self.lines_from[event.only_article] += 1

    def _candidates(self, day: date, weight: float) -> list[Event]:
        """Those that may still be told. No spare draft moves up for one that is hidden."""
        if day not in self.written:
            events = self.tracer.events(day, weight)
            shown = [event for event in events if not self.decisions.is_hidden(event)]
            if events and events[0] not in shown:
                slots = self.limits.sentences_to_write
                shown = [event for event in shown if event.earns_line_alone or event.rank < slots]
            self.written[day] = shown
        return list(filter(self._may_tell, self.written[day]))

    def _may_tell(self, event: Event) -> bool:
        """Each event is compared with each told one once: None remembers that it is a repeat."""
        key = event.day, event.rank
        done = self._compared.get(key, 0)
        is_new = done is not None and not any(map(event.repeats, self.told[done:]))
        self._compared[key] = len(self.told) if is_new else None
        most = max(FROM_ONE_ARTICLE, self.limits.dates * self.limits.sentences_to_write // 3)
        return is_new and not (event.only_article and self.lines_from[event.only_article] >= most)

    def _fit(self, events: list[Event]) -> list[Event]:
        """As many of a day's events as the limits allow, and always one."""
        if self.limits.tokens is None:
            return events[: self.limits.sentences]
        fitting, room = [], self.limits.tokens
        for event in events:
            if (length := len(event.draft.text.split())) <= room:
                fitting.append(event)
                room -= length
        return fitting or [min(events, key=lambda event: len(event.draft.text.split()))]


def _rank(event: Event) -> Priority:
    return _priority(event.day, event.weight, event.draft.strength)
