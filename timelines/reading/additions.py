"""Events that a name's page shows although its view did not choose them."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from summarize import Entry, Limits, Period
from summarize.timeline import reading_order
from timelines.errors import CannotWrite, NotFound
from timelines.reading.all_events import every_event
from timelines.reading.dossiers import Dossier
from timelines.reading.opening import open_entry
from timelines.service import Service
from timelines.store.names.entities import Tracked
from timelines.writing.drafting import drafting


def latest(
    service: Service, tracked: Tracked, chosen: Sequence[Entry], count: int, seconds: float
) -> list[Entry]:
    """The main event of each of the last dates, however minor, the latest first.

    It is empty if the days could not all be written in time, since older events would mislead.
    """
    found, deadline = list(chosen), time.monotonic() + seconds
    with drafting(service, tracked) as drafter:
        days: list[Period] = []
        unread = (period for period, _ in drafter.latest(Limits()))
        while further := list(islice(unread, max(count, len(days) // 2))):
            if days and time.monotonic() > deadline:
                return []
            days += further
            try:
                found = every_event(drafter, days, chosen, lambda _: True)
            except CannotWrite:
                return []
            if len({one.period for one in found}.intersection(days)) >= count:
                break
    main = {one.period: one for one in sorted(found, key=reading_order, reverse=True)}
    return list(main.values())[:count]


def with_entry(service: Service, tracked: Tracked, dossier: Dossier, id: str) -> Dossier:
    """With the entry that a reader came from, unless it is hidden, gone or outside the period."""
    try:
        opened = open_entry(service, tracked, id)
    except NotFound:
        return dossier
    entry, ids = opened.entry, {one.id for one in dossier.entries}
    is_shown = opened.event and "hidden" not in entry.marks and dossier.view.covers(entry.date)
    if entry.id in ids or not is_shown:
        return dossier
    return replace(dossier, entries=sorted([*dossier.entries, entry], key=reading_order))
