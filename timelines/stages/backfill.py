"""Reads the stored articles for entities that are new or changed: one scan for all of them."""

import logging
import uuid
from collections.abc import Collection, Sequence
from datetime import timedelta
from threading import Event

from sqlalchemy import Connection, select

from newstext import Document
from timelines.batching import chunks
from timelines.errors import is_not_the_inputs_fault, reason_for
from timelines.names.matching import Matcher
from timelines.service import Service
from timelines.store import (
    articles,
    backfills,
    entities,
    failures,
    leases,
    matches,
    schema,
    upgrades,
)
from timelines.store.articles import Stored
from timelines.store.matches import Match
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
        if reached == 0:  # every new entity's scan passes here
            with self.service.database.write() as connection:
                upgrades.stamp_new(connection, self.service.fingerprints.matching)
        found, failed = _match(self.matcher, batch)
        with self.service.database.write() as connection:
            upgrading = upgrades.under_way(connection)
            changed = _store(connection, self.matcher, batch, found, failed, upgrading)
            backfills.advance(connection, waiting, end)
            failures.settle_articles(connection, (), failed, self.service.clock())
            ready = set(upgrades.ready_slugs(connection))
        changed |= {one.slug for one in self.matcher.tracked if one.slug in ready}
        self.service.stream.publish([relevant_message(slug) for slug in changed])

    def retry(self, stop: Event) -> None:
        """Match the articles that failed in a scan again, with every entity."""
        database = self.service.database
        with database.read() as connection:
            if not (owed := failures.article_ids(connection)):
                return
            matcher = Matcher(self.service, entities.load(connection))
        for ids in chunks(owed, BATCH):
            if stop.is_set():
                return
            with database.read() as connection:
                batch = articles.load(connection, schema.articles.c.id.in_(ids))
            found, failed = _match(matcher, batch)
            with database.write() as connection:
                changed = _store(connection, matcher, batch, found, failed, upgrading=())
                failures.settle_articles(connection, ids, failed, self.service.clock())
            self.service.stream.publish([relevant_message(slug) for slug in changed])


def _match(matcher: Matcher, batch: Sequence[Stored]) -> tuple[list[Match], dict[int, str]]:
    """The matches, and the reason for each article that failed."""
    try:
        return matcher.match([(stored, Document(stored.article)) for stored in batch]), {}
    except Exception as error:
        if is_not_the_inputs_fault(error):
            raise
        if len(batch) == 1:
            log.warning("The article %s will be tried again: %r", batch[0].article.key, error)
            return [], {batch[0].id: reason_for(error)}
    singly = [_match(matcher, [stored]) for stored in batch]
    reasons = {article: reason for _, failed in singly for article, reason in failed.items()}
    return [match for found, _ in singly for match in found], reasons


def _store(
    connection: Connection,
    matcher: Matcher,
    batch: Sequence[Stored],
    found: Sequence[Match],
    failed: Collection[int],
    upgrading: Collection[int],
) -> set[str]:
    """An article that failed keeps its matches. Returns the slugs whose timelines are stale."""
    read = [stored for stored in batch if stored.id not in failed]
    lost = matches.replace(
        connection, read, matcher.revisions, found, live=False, upgrading=upgrading
    )
    changed = {match.tracked.id for match in found} | {entity for _, entity in lost}
    return {matcher.by_id[id].slug for id in changed if id not in upgrading}
