"""Finds the entries that say in other words what a sentence with a query's words says."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from summarize import Entry, Report
from summarize.selection.events import UNRANKED, Event
from timelines.reading.narrowing import Sieve
from timelines.writing.drafting import Drafter

# Each sentence must be parsed, so only the first few on an entry's day are compared with it.
MOST_COMPARED = 3


def retold(
    drafter: Drafter, entries: Sequence[Entry], reports: Sequence[Report], sieve: Sieve
) -> Iterator[Entry]:
    """So "drops out" finds "suspended his campaign", where some article has the former for it."""
    for entry in entries:
        own = [report for report in reports if report.period == entry.period]
        cited = {(source.url, source.published) for source in entry.sources}
        headlines = (one.title for one in own if one.leads and (one.url, one.published) in cited)
        if sieve.finds(list(headlines)) or _is_told_in(drafter, entry, own, sieve):
            yield entry


def _is_told_in(drafter: Drafter, entry: Entry, reports: Sequence[Report], sieve: Sieve) -> bool:
    alone = [
        replace(report, passages=(passage,))
        for report in reports
        for passage in report.passages
        if sieve.finds([passage.text])
    ]
    if not (alone and (event := drafter.event(entry.id, entry.period))):
        return False
    drafts = (
        one for report in alone[:MOST_COMPARED] for one in drafter.write(entry.period, [report])
    )
    return any(event.may_retell(Event(entry.date, 0.0, draft, UNRANKED)) for draft in drafts)
