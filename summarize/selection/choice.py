"""Chooses a timeline's events. It parses nothing, and writes as few days as it can."""

import heapq
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice, takewhile

from summarize.events.days import ACCEPTED
from summarize.selection.days import Days, Weighted
from summarize.selection.edition import MAJOR, MINOR, UNLISTED, WORTH_A_LINE
from summarize.selection.events import ALONE, NEIGHBOURING, Event, make_entry
from summarize.selection.reprints import is_reprint
from summarize.timeline import Entry, Limits, Period, reading_order
from summarize.write.sameness import is_same_event

# So many dates are enough to say who a name is.
ENOUGH = 3
# Only a timeline of fewer dates than SHORT takes drafts as feeble as this. The bar falls for one
# that is longer than usual, since whoever asks for more dates wants the lesser events too.
SHORT, FEEBLE, USUAL_DATES = 6, 0.1, 20
# The newest big event is one as strong as this, on the heaviest days of the latest week.
BIG, LATELY, LATE_DAYS = 0.4, timedelta(days=7), 2
ROOM_FOR_NEWEST = 5  # dates
# How many days may be written in vain, besides one for each date asked for.
PATIENCE = 10
# For so many dates, a timeline may have one line that shares its date.
DATES_PER_EXTRA = 4
# One article alone supplies a third of a timeline at most, or so many lines if that is more.
FROM_ONE_ARTICLE = 4

Priority = tuple[float, Period]


def select(days: Days, limits: Limits) -> list[Entry]:
    """The timeline, oldest first."""
    timeline = _Timeline(days, limits)
    if limits.until is None and limits.dates >= ROOM_FOR_NEWEST:
        _choose_newest(timeline, days.latest(limits, timeline.least))
    _fill(timeline, limits.dates)
    if days.edition.closed and timeline.least == MAJOR:
        for worth, dates in ((WORTH_A_LINE, limits.dates // 2), (MINOR, 0)):
            timeline.set_bar(worth)
            _fill(timeline, max(dates, min(ENOUGH, limits.dates)))
        timeline.set_bar(MAJOR)
    if limits.extras:
        timeline.add_extras()
    entries = [make_entry(days.slug, event) for event in timeline.events()]
    return sorted(entries, key=reading_order if limits.extras else lambda entry: entry.date)


def _choose_newest(timeline: "_Timeline", days: Iterator[Weighted]) -> None:
    """Nothing has recalled the latest news yet, so older days would always outweigh it."""
    accepted = (one for one in days if one[1] >= ACCEPTED)
    week = list(islice(accepted, 1))
    week += takewhile(lambda one: week[0][0].day - one[0].day <= LATELY, accepted)
    heaviest = heapq.nlargest(LATE_DAYS, week, key=lambda one: one[1])
    for period, _ in sorted(heaviest, reverse=True):
        lead = timeline.lead(period)
        if lead and (lead.worth >= MAJOR if lead.worth else lead.draft.strength >= BIG):
            timeline.choose(period)
            return


def _fill(timeline: "_Timeline", dates: int) -> None:
    """Choose the best period again and again, reading and writing only those that could be it.

    No event outweighs its period. So a period whose priority, worked out afresh, is still ahead
    of every earlier estimate and of the next unread period is ahead of them all.
    """
    ranked = timeline.days.ranked(timeline.limits, timeline.least)
    estimates = ((-w, period) for period, w in ranked if w > 0 and period not in timeline.chosen)
    waiting: list[Priority] = []
    unread = next(estimates, None)
    while (waiting or unread) and len(timeline.chosen) < dates:
        if unread and (not waiting or unread < waiting[0]):
            heapq.heappush(waiting, unread)
            unread = next(estimates, None) if timeline.may_write else None
            continue
        estimate = heapq.heappop(waiting)
        if lead := timeline.lead(estimate[1]):
            if _priority(lead) > estimate:
                heapq.heappush(waiting, _priority(lead))
            else:
                timeline.choose(lead.period)


def _priority(event: Event) -> Priority:
    """Lower comes first."""
    return -event.score, event.period


class _Timeline:
    """The events chosen so far, and those that must not be told.

    The usual timeline has what an editor thinks major, and lesser events only while it is short.
    Whoever asks for a period, or for so many dates and no other, wants them all.
    """

    def __init__(self, days: Days, limits: Limits) -> None:
        self.days = days
        self.limits = limits
        is_usual = limits.extras and limits.is_whole and limits.dates <= USUAL_DATES
        self.least = MAJOR if is_usual else UNLISTED
        self.marked = days.marked
        self.written: dict[Period, list[Event]] = {}
        self.chosen: dict[Period, list[Event]] = {}
        self.told: list[Event] = []
        self.lines_from = Counter[tuple[str, ...] | None]()
        self._compared: dict[str, int | None] = {}

    @property
    def may_write(self) -> bool:
        return len(self.written.keys() - self.marked) < 2 * self.limits.dates + PATIENCE

    def set_bar(self, least: int) -> None:
        self.least = least
        self.written = {period: self._shown(period) for period in self.written}

    def lead(self, period: Period) -> Event | None:
        """The event that would lead the period, if it has one to show."""
        events = self._candidates(period)
        if not events or len(self.chosen) < SHORT:
            return next(iter(events), None)
        # A month or a year is mostly old background, so it must be worth more.
        bar = FEEBLE if period.precision == "day" else ALONE
        bar *= min(1.0, USUAL_DATES / self.limits.dates) ** 2
        return events[0] if events[0].draft.strength >= bar else None

    def choose(self, period: Period) -> None:
        events = self._candidates(period)
        for event in self._fit(events) if events else ():
            if not is_reprint(self.days, event):
                self._add(event)

    def add_extras(self) -> None:
        """Further events of the chosen days, if they are ahead of the weakest that made a date."""
        leading = [events[0] for events in self.chosen.values()]
        is_full = len(leading) >= self.limits.dates
        bar = max(map(_priority, leading), default=None) if is_full else None
        for _ in range(max(1, self.limits.dates // DATES_PER_EXTRA)):
            waiting = [event for one in leading for event in self._candidates(one.period)]
            worthy = [e for e in waiting if e.earns_line_alone and (not bar or _priority(e) <= bar)]
            worthy = [one for one in worthy if one.stands_apart_from(self.told)]
            worthy = [one for one in worthy if not is_reprint(self.days, one)]
            if not worthy:
                return
            self._add(min(worthy, key=_priority))

    def events(self) -> list[Event]:
        """As corrected, each with the sources that told it again on the days beside it."""
        chosen = [event for events in self.chosen.values() for event in events]
        decisions = self.days.decisions
        return [
            decisions.applied(event.joined(self.written))
            for event in decisions.arrange(chosen, self.limits)
        ]

    def _add(self, event: Event) -> None:
        for period, events in list(self.chosen.items()):
            self.chosen[period] = [told for told in events if not told.gives_way_to(event)]
            if not self.chosen[period]:
                del self.chosen[period]
        self.chosen.setdefault(event.period, []).append(event)
        self.told.append(event)
        self.lines_from[event.only_article] += 1

    def _candidates(self, period: Period) -> list[Event]:
        """Those that may still be told."""
        if period not in self.written:
            self.written[period] = self._shown(period)
        return list(filter(self._may_tell, self.written[period]))

    def _shown(self, period: Period) -> list[Event]:
        """No spare draft moves up for one that is hidden."""
        events = self.days.events(period, self.least)
        shown = [event for event in events if not self.days.decisions.is_hidden(event)]
        if events and events[0] not in shown:
            slots = self.limits.sentences_to_write
            return [event for event in shown if event.earns_line_alone or event.rank < slots]
        return shown

    def _may_tell(self, event: Event) -> bool:
        """Each event is compared with each told one once: None remembers that it is a repeat."""
        done = self._compared.get(event.key, 0)
        is_new = done is not None and not any(self._tells(one, event) for one in self.told[done:])
        self._compared[event.key] = len(self.told) if is_new else None
        most = max(FROM_ONE_ARTICLE, self.limits.dates * self.limits.sentences_to_write // 3)
        is_one_sided = event.only_article and self.lines_from[event.only_article] >= most
        return is_new and (event.is_edited or not is_one_sided)

    def _tells(self, told: Event, event: Event) -> bool:
        """A topic's quoted lines all tell one story, so there it takes more to make a repeat."""
        if event.gives_way_to(told):
            return True
        if not event.repeats(told) or told.gives_way_to(event):
            return False
        if self.days.entity.kind != "topic" or told.is_edited or event.is_edited:
            return True
        apart = event.period.days_from(told.period)
        return is_same_event(event.draft, told.draft, apart, surely=apart > NEIGHBOURING)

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
