"""The days that a timeline is made of: a followed name's in the store, or a query's in memory."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Protocol

from summarize import Report
from summarize.selection.corrections import Decisions
from summarize.selection.tracing import Tracer
from timelines.desk.drafting import Drafter, as_reports
from timelines.desk.opening import drafting
from timelines.service import Service
from timelines.store import daybook
from timelines.store.entities import Tracked


class Days(Protocol):
    slug: str
    tracer: Tracer
    decisions: Decisions

    def weights(self, since: date | None, until: date | None) -> dict[date, float]:
        """Heaviest first."""

    def written(self) -> set[date]:
        """Those whose drafts cost nothing."""

    def reports(self, day: date) -> Sequence[Report]: ...


class StoredDays:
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


@contextmanager
def stored_days(service: Service, tracked: Tracked) -> Iterator[StoredDays]:
    with drafting(service, tracked) as drafter:
        yield StoredDays(drafter)
