"""Finds the entities that articles name, scores each pair, and reads what it reports."""

from collections.abc import Sequence

from newstext import Document, Entity, NameIndex
from newstext.query_entity import QueryEntity
from summarize import Report, read_reports
from timelines.names.query_reports import read_query_reports
from timelines.service import Service
from timelines.store.archive.articles import Stored
from timelines.store.names.entities import Tracked
from timelines.store.names.matches import Match


class Matcher:
    """Judges articles for a fixed set of entities. It touches neither store nor stream."""

    def __init__(self, service: Service, tracked: Sequence[Tracked]) -> None:
        self.service = service
        self.tracked = tracked
        self.by_id = {one.id: one for one in tracked}
        self.revisions = {one.id: one.revision for one in tracked}
        self.index = NameIndex([one.entity for one in tracked])

    def match(self, batch: Sequence[tuple[Stored, Document]]) -> list[Match]:
        pairs = [
            (stored, document, self.tracked[candidate])
            for stored, document in batch
            for candidate in self.index.candidates(stored.article)
            if document.is_about(self.tracked[candidate].entity)
            if self.tracked[candidate].entity.admits(stored.article)
        ]
        if not pairs:
            return []
        scores = self.service.model.score(
            [(document, one.entity.bearer) for _, document, one in pairs]
        )
        return [
            Match(
                stored,
                one,
                score,
                score >= threshold_of(self.service, one),
                {r.period: r.to_json() for r in _reports(document, one.entity)},
            )
            for (stored, document, one), score in zip(pairs, scores, strict=True)
        ]


def _reports(document: Document, entity: Entity) -> list[Report]:
    if isinstance(entity, QueryEntity):
        return read_query_reports(document, entity)
    return read_reports(document, entity)


def threshold_of(service: Service, tracked: Tracked) -> float:
    return service.model.threshold if tracked.threshold is None else tracked.threshold
