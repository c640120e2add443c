"""Every sound event of some days, each told once, where a timeline keeps only the important."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from itertools import chain

from summarize import Draft, Entry, Limits
from summarize.selection.events import NEARBY, NEIGHBOURING, Event, make_entry
from summarize.timeline import entry_id, reading_order
from timelines.reading.days import Days


def write_within(days: Days, wanted: Iterable[date], seconds: float | None) -> set[date]:
    """Those that are written once the time is up. With any time at all, one more always is."""
    written, ready = days.written(), set()
    deadline = None
    for day in wanted:
        if day not in written and seconds is not None:
            if not seconds or (deadline and time.monotonic() > deadline):
                continue
            days.tracer.events(day)
            deadline = deadline or time.monotonic() + seconds
        ready.add(day)
    return ready


def every_event(
    days: Days,
    weights: Mapping[date, float],
    first: Sequence[Entry],
    keeps: Callable[[Entry], bool],
) -> list[Entry]:
    """The entries `first`, and all others of these days that are kept and are no repeat."""
    decisions = days.decisions
    events = {day: days.tracer.events(day, weight) for day, weight in weights.items()}
    drafts = {day: [event.draft for event in of_day] for day, of_day in events.items()}
    readers_own = {event.key: event for event in decisions.arrange([], Limits(extras=True))}
    found = {entry.id: entry for entry in first}
    told: dict[date, list[Event]] = defaultdict(list)
    sound = []
    for event in chain.from_iterable(events.values()):
        if entry_id(days.slug, event.key) in found:
            told[event.day].append(event)
        elif event.draft.strength and not decisions.is_hidden(event):
            sound.append(event)
    sound.sort(key=lambda event: (-make_entry(days.slug, event).importance, event.key))
    for event in [*readers_own.values(), *sound]:
        near = (other for day in _around(event.day, NEARBY.days) for other in told.get(day, ()))
        alike = (other for other in near if _share_words(other.draft, event.draft))
        if event.key in readers_own or not any(map(event.retells, alike)):
            beside = {day: drafts.get(day, ()) for day in _around(event.day, NEIGHBOURING)}
            entry = make_entry(days.slug, decisions.applied(event.joined(beside)))
            if entry.id not in found and keeps(entry):
                told[event.day].append(event)
                found[entry.id] = entry
    return sorted(found.values(), key=reading_order)


def most_important(entries: Sequence[Entry], dates: int) -> list[Entry]:
    ranked = sorted(entries, key=lambda entry: -entry.importance)
    chosen = set(list(dict.fromkeys(entry.date for entry in ranked))[:dates])
    return [entry for entry in entries if entry.date in chosen]


def _around(day: date, reach: int) -> list[date]:
    return [day + timedelta(step) for step in range(-reach, reach + 1) if step]


def _share_words(one: Draft, other: Draft) -> bool:
    return not one.terms.keys().isdisjoint(other.terms)
