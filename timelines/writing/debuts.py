"""Gives an event one place in the feeds and in "new", however often its id changes."""

from datetime import datetime

from summarize import Report
from summarize.selection.events import Event, around
from summarize.selection.tracing import find, requote_from
from timelines.store.archive.articles import is_fresh
from timelines.store.writing import shown
from timelines.store.writing.shown import Debut
from timelines.writing.drafting import Drafter


class Debuts:
    """`made` holds those of this refresh, by the events' present ids."""

    def __init__(self, drafter: Drafter) -> None:
        self._drafter = drafter
        self.made: dict[str, Debut] = {}

    def of(self, event: Event, news_since: datetime | None) -> Debut:
        """The event's earlier debut, or else one under its present id."""
        id = self._drafter.note(event)
        earlier = self.made.get(id) or self._earlier(event, id) or Debut(id, None)
        self.made[id] = Debut(earlier.id, earlier.news_since or news_since)
        return self.made[id]

    def _earlier(self, event: Event, id: str) -> Debut | None:
        drafter = self._drafter
        known = shown.in_feeds(drafter.connection, drafter.tracked.id, *around(event.day))
        for one in sorted(known, key=lambda one: (one.id != id, one.day != event.day)):
            if one.id == id:
                return one.debut
            now = None if one.own else find(drafter, one.day, one.draft)
            if now and event.retells(now):
                return one.debut
        return None


def sightings(drafter: Drafter, event: Event) -> list[tuple[datetime, bool]]:
    """For each of its sources, when it was learned and whether it came as news.

    An archive's article is history: it counts as learned when it was published.
    """
    found = []
    for period in set(map(event.filed_under, event.draft.sources)):
        for one, report in zip(drafter.filed(period), drafter.reports(period), strict=True):
            if _is_source(report, event):
                published = datetime.fromisoformat(report.published)
                fresh = is_fresh(one.first_seen, published)
                found.append((one.first_seen if fresh else published, fresh))
    return found


def _is_source(report: Report, event: Event) -> bool:
    return any(requote_from([report], source) for source in event.draft.sources)
