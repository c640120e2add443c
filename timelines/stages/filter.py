"""articles -> relevant: stores each article, and decides for whom it is news."""

from collections.abc import Sequence

from newstext import Document
from timelines.names.matching import Matcher
from timelines.service import Service
from timelines.store.archive import articles, merging
from timelines.store.names import entities, matches
from timelines.stream import Record
from timelines.stream.messages import read_article, relevant_message

BATCH = 100


class Filter:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.cached: tuple[int, Matcher] | None = None

    def __call__(self, records: Sequence[Record]) -> None:
        database = self.service.database
        arrivals = [read_article(record) for record in records]
        with database.write() as connection:
            waiting = merging.merge(connection, arrivals)
        if not waiting:
            return
        # The entities are read only now: one tracked later finds these articles in its backfill.
        matcher = self._current_matcher()
        batch = [(stored, Document(stored.article)) for stored in waiting]
        found = matcher.match(batch)
        judged = [(stored, document.is_readable) for stored, document in batch]
        with database.write() as connection:
            lost = matches.replace(connection, waiting, matcher.revisions, found, live=True)
            articles.note_unnamed(connection, {id for id, _ in lost}, self.service.clock())

        by_id = {stored.id: stored.article for stored in waiting}
        retractions = [relevant_message(matcher.by_id[e].slug, by_id[a]) for a, e in lost]
        verdicts = [
            relevant_message(m.tracked.slug, m.article.article, m.score, m.accepted) for m in found
        ]
        self.service.stream.publish(retractions + verdicts)
        with database.write() as connection:
            articles.mark_judged(connection, judged)

    def _current_matcher(self) -> Matcher:
        with self.service.database.read() as connection:
            version = entities.catalog_version(connection)
            if not self.cached or self.cached[0] != version:
                self.cached = version, Matcher(self.service, entities.load(connection))
        return self.cached[1]
