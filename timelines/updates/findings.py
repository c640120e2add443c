"""The findings in a period's articles, as a brief tells them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from newstext.query_entity import QueryEntity
from summarize import Entry
from summarize.adverse.findings import Finding
from timelines.screening.verdicts import findings_of
from timelines.service import Service
from timelines.store.names.entities import Tracked
from timelines.store.updates.arrivals import Arrival, first_of
from timelines.store.updates.learned import Learned


@dataclass(frozen=True, kw_only=True)
class Flagged(Learned):
    """A finding. Its `entry` has the same line, so that it is shown as an event is."""

    finding: Finding

    @property
    def ids(self) -> set[str]:
        return {f"{self.slug}/{key}" for key in self.finding.evidence}


def flagged(service: Service, name: Tracked, arrived: Sequence[Arrival]) -> Iterator[Flagged]:
    """A topic or a query is accused of nothing."""
    if name.entity.kind == "topic" or isinstance(name.entity, QueryEntity) or not arrived:
        return
    days = [date.fromisoformat(one.published[:10]) for one in arrived]
    for one in findings_of(service, name, min(days), max(days)):
        if first := first_of(one.sources, arrived):
            told = one.id, one.date, one.text, one.chance, one.sources
            entry = Entry(*told, precision=one.precision, wording=one.wording)
            times = first.learned, first.learned
            yield Flagged(name.slug, name.name, entry, *times, "", first.news_since, finding=one)
