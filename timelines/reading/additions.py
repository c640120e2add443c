"""Events that a name's page shows although its view did not choose them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from summarize import Entry, Limits
from summarize.timeline import reading_order
from timelines.errors import CannotWrite, NotFound
from timelines.reading.all_events import every_event
from timelines.reading.dossiers import Dossier
from timelines.reading.opening import open_entry
from timelines.service import Service
from timelines.store.names.entities import Tracked
from timelines.writing.drafting import drafting

# Each may have to be written first, so a long run of days without a sound event ends the search.
MOST_DAYS = 24


def latest(service: Service, tracked: Tracked, chosen: Sequence[Entry], count: int) -> list[Entry]:
    """The main event of each of the last dates, however minor, the latest first."""
    found = list(chosen)
    with drafting(service, tracked) as drafter, suppress(CannotWrite):
        days = [period for period, _ in islice(drafter.latest(Limits()), MOST_DAYS)]
        for read in range(count, len(days) + count, count):
            found = every_event(drafter, days[:read], chosen, lambda _: True)
            if len({one.period for one in found}.intersection(days[:read])) >= count:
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
