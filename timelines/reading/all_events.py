"""Every sound event of some days, each told once, where a timeline keeps only the important."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from summarize import Draft, Entry, Limits, Period
from summarize.selection.days import Days
from summarize.selection.events import NEARBY, Event, beside, make_entry
from summarize.selection.reprints import is_reprint
from summarize.timeline import entry_id, reading_order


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
    decisions = days.decisions
    events = {period: days.events(period) for period in periods}
    readers_own = {event.key: event for event in decisions.kept(Limits())}
    found = {entry.id: entry for entry in first}
    told: dict[Period, list[Event]] = defaultdict(list)
    sound = []
    for event in chain.from_iterable(events.values()):
        if entry_id(days.slug, event.key) in found:
            told[event.period].append(event)
        elif not (decisions.is_hidden(event) or is_reprint(days, event)):
            sound.append(event)
    sound.sort(key=lambda event: (-event.score, event.key))
    for event in [*readers_own.values(), *sound]:
        near = (other for one in beside(event.period, NEARBY.days) for other in told.get(one, ()))
        alike = (other for other in near if _share_words(other.draft, event.draft))
        if event.key in readers_own or not any(map(event.retells, alike)):
            entry = make_entry(days.slug, decisions.applied(event.joined(events)))
            if entry.id not in found and keeps(entry):
                told[event.period].append(event)
                found[entry.id] = entry
    return sorted(found.values(), key=reading_order)


def most_important(entries: Sequence[Entry], dates: int) -> list[Entry]:
    ranked = sorted(entries, key=lambda entry: -entry.importance)
    chosen = set(list(dict.fromkeys(entry.period for entry in ranked))[:dates])
    return [entry for entry in entries if entry.period in chosen]


def _share_words(one: Draft, other: Draft) -> bool:
    return not one.terms.keys().isdisjoint(other.terms)
