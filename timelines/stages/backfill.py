"""Reads the stored articles for entities that are new or changed."""

import logging
import time
import uuid
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from threading import Event

from sqlalchemy import Connection

from newstext import Document
from timelines.batching import chunks
from timelines.errors import is_not_the_inputs_fault, reason_for
from timelines.names.matching import Matcher
from timelines.service import Service
from timelines.stages.scans import Plan, Planner
from timelines.store.archive import articles
from timelines.store.archive.articles import Stored
from timelines.store.engine import leases, schema
from timelines.store.names import backfills, candidates, entities, matches
from timelines.store.names.backfills import Scan
from timelines.store.names.matches import Match
from timelines.store.writing import daybook, failures, upgrades
from timelines.stream.messages import relevant_message

BATCH = 200
# Two scanners would only repeat each other's work, so a short lease is safe.
LEASE = timedelta(seconds=20)

log = logging.getLogger(__name__)


class Backfill:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.holder = uuid.uuid4().hex
        self.planner = Planner(service)
        self.last_shown = time.monotonic()

    def step(self) -> bool:
        """Read one batch, and say whether there was one for this process."""
        database = self.service.database
        with database.read() as connection:
            if not backfills.count(connection):
                self.planner.forget()
                self.last_shown = time.monotonic()
                return False
        with database.write() as connection:
            if not leases.acquire(connection, "backfill", self.holder, LEASE):
                return False
            waiting = backfills.start(connection)
        try:
            if waiting:
                began = time.monotonic()
                group, plan = self.planner.choose(waiting)
                self._scan(group, plan)
                self.planner.charge(group, time.monotonic() - began)
        finally:
            with database.write() as connection:
                leases.release(connection, "backfill", self.holder)
        return True

    def _scan(self, group: Sequence[Scan], plan: Plan) -> None:
        reached, goal = group[0].reached, max(scan.goal for scan in group)
        with self.service.database.read() as connection:
            batch, end = plan.batch(connection, reached, goal, BATCH)
        if reached == 0:  # every new entity's scan passes here
            with self.service.database.write() as connection:
                upgrades.stamp_new(connection, self.service.fingerprints.matching)
        found, failed = _match(plan.matcher, batch)
        with self.service.database.write() as connection:
            upgrading = upgrades.under_way(connection)
            _store(connection, plan.matcher, batch, found, failed, upgrading, self.service.clock())
            candidates.note_plain(connection, batch)
            backfills.advance(connection, group, end)
            failures.settle_articles(connection, (), failed, self.service.clock())
        self._show({scan.entity for scan in group if scan.goal <= end}, plan.matcher)

    def _show(self, done: Collection[int], matcher: Matcher) -> None:
        """Ask for the timelines of the names that are done and, on a timer, of all that grew."""
        is_due = time.monotonic() - self.last_shown >= self.service.settings.write_seconds
        if not (done or is_due):
            return
        with self.service.database.read() as connection:
            slugs = {*daybook.stale_slugs(connection), *upgrades.ready_slugs(connection)}
        if is_due:
            self.last_shown = time.monotonic()
        else:
            slugs &= {one.slug for one in matcher.tracked if one.id in done}
        self.service.stream.publish([relevant_message(slug) for slug in sorted(slugs)])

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
                now = self.service.clock()
                changed = _store(connection, matcher, batch, found, failed, (), now)
                failures.settle_articles(connection, ids, failed, now)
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
    now: datetime,
) -> set[str]:
    """An article that failed keeps its matches. Returns the slugs whose timelines are stale."""
    read = [stored for stored in batch if stored.id not in failed]
    lost = matches.replace(
        connection, read, matcher.revisions, found, live=False, upgrading=upgrading
    )
    articles.note_unnamed(connection, {article for article, _ in lost}, now)
    changed = {match.tracked.id for match in found} | {entity for _, entity in lost}
    return {matcher.by_id[id].slug for id in changed if id not in upgrading}
