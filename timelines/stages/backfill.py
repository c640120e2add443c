"""Reads the stored articles for entities that are new or changed: one scan for all of them."""

import logging
import uuid
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from newstext import Document
from timelines.errors import is_not_the_inputs_fault
from timelines.names.matching import Matcher
from timelines.service import Service
from timelines.store import articles, backfills, entities, leases, matches, schema
from timelines.store.articles import Stored
from timelines.stream.messages import relevant_message

BATCH = 200
# Two scanners would only repeat each other's work, so a short lease is safe.
LEASE = timedelta(seconds=20)

log = logging.getLogger(__name__)


class Backfill:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.holder = uuid.uuid4().hex
        self.matcher = Matcher(service, [])

    def step(self) -> bool:
        """Scan one batch, and say whether there was one for this process."""
        database = self.service.database
        with database.read() as connection:
            if not backfills.count(connection):
                return False
        with database.write() as connection:
            if not leases.acquire(connection, "backfill", self.holder, LEASE):
                return False
            reached, goal = backfills.start(connection)
        try:
            self._scan(reached, goal)
        finally:
            with database.write() as connection:
                leases.release(connection, "backfill", self.holder)
        return True

    def _scan(self, reached: int, goal: int) -> None:
        with self.service.database.read() as connection:
            batch = articles.load(
                connection, schema.articles.c.id.between(reached + 1, goal), BATCH
            )
            end = batch[-1].id if len(batch) == BATCH else goal
            waiting = backfills.covered(connection, reached, end)
            if waiting != self.matcher.revisions:
                queued = schema.entities.c.id.in_(select(schema.backfills.c.entity))
                tracked = [one for one in entities.load(connection, queued) if one.id in waiting]
                self.matcher = Matcher(self.service, tracked)
        found = self._match(batch)
        with self.service.database.write() as connection:
            lost = matches.replace(connection, batch, waiting, found, live=False)
            backfills.advance(connection, waiting, end)
        changed = {match.tracked.id for match in found} | {entity for _, entity in lost}
        self.service.stream.publish(
            [relevant_message(self.matcher.by_id[id].slug) for id in changed]
        )

    def _match(self, batch: Sequence[Stored]) -> list[matches.Match]:
        try:
            return self.matcher.match([(stored, Document(stored.article)) for stored in batch])
        except Exception as error:
            if is_not_the_inputs_fault(error):
                raise
            if len(batch) > 1:
                return [match for stored in batch for match in self._match([stored])]
            log.warning("The article %s was passed over: %r", batch[0].article.key, error)
            return []
