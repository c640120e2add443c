"""The days that a timeline is made of: a followed name's in the store, or a query's in memory."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Protocol

from summarize import Report, Source
from summarize.selection.corrections import Decisions
from summarize.selection.tracing import Tracer
from timelines.reading.opening import drafting
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.names.entities import Tracked
from timelines.store.writing import daybook
from timelines.writing.drafting import Drafter, as_reports


class Days(Protocol):
    slug: str
    tracer: Tracer
    decisions: Decisions

    def weights(self, since: date | None, until: date | None) -> dict[date, float]:
        """Heaviest first."""

    def written(self) -> set[date]:
        """Those whose drafts cost nothing."""

    def reports(self, day: date) -> Sequence[Report]: ...

    def first_reports(self, day: date, most: int) -> Sequence[Report]:
        """At least the `most` that were published first. A big day has thousands."""
        return self.reports(day)

    def reports_of(self, sources: Sequence[Source], days: Sequence[date]) -> Sequence[Report]:
        """At least those that the sources' articles make on these days."""
        return [report for day in days for report in self.reports(day)]


class StoredDays(Days):
    def __init__(self, drafter: Drafter) -> None:
        self.drafter = drafter
        self.slug = drafter.tracked.slug
        self.tracer = drafter.tracer
        self.decisions = drafter.decisions

    def weights(self, since: date | None, until: date | None) -> dict[date, float]:
        drafter = self.drafter
        return dict(daybook.heaviest(drafter.connection, drafter.tracked.id, since, until))

    def written(self) -> set[date]:
        return self.drafter.written_days()

    def reports(self, day: date) -> Sequence[Report]:
        return as_reports(self.drafter.filed(day))

    def first_reports(self, day: date, most: int) -> Sequence[Report]:
        drafter = self.drafter
        return as_reports(daybook.first_filed(drafter.connection, drafter.tracked.id, day, most))

    def reports_of(self, sources: Sequence[Source], days: Sequence[date]) -> Sequence[Report]:
        if not all(source.url for source in sources):
            return super().reports_of(sources, days)
        connection, entity = self.drafter.connection, self.drafter.tracked.id
        ids = articles.ids_of(connection, [source.url for source in sources])
        return as_reports(daybook.filed_by(connection, entity, days, ids))


@contextmanager
def stored_days(service: Service, tracked: Tracked) -> Iterator[StoredDays]:
    with drafting(service, tracked) as drafter:
        yield StoredDays(drafter)
