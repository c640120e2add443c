"""Queues what another method, model or setting made, to be derived again in the background."""

import logging
from dataclasses import replace

from timelines.service import Service
from timelines.store.names import backfills, entities
from timelines.store.writing import upgrades
from timelines.store.writing.upgrades import Upgrade

__all__ = ["Upgrade", "progress", "queue_matches", "queue_timelines"]

log = logging.getLogger(__name__)


def queue_matches(service: Service) -> None:
    """Start a backfill for each entity whose matches this process would make differently."""
    fingerprint = service.fingerprints.matching
    with service.database.read() as connection:
        if not upgrades.matched_otherwise(connection, fingerprint):
            return
    _ = service.model  # one that cannot be loaded must start nothing
    with service.database.write() as connection:
        entities.begin_change(connection)
        ids = set(upgrades.matched_otherwise(connection, fingerprint))
        outdated = (one for one in entities.load(connection) if one.id in ids)
        revised = [replace(one, revision=one.revision + 1) for one in outdated]
        entities.save(connection, revised)
        backfills.queue(connection, revised)
        upgrades.begin(connection, ids, service.clock(), matched_by=fingerprint)
    if ids:
        log.info("Upgrading: the stored articles are read again for %d of the names.", len(ids))


def queue_timelines(service: Service) -> None:
    """Mark each timeline that this process would write differently."""
    with service.database.read() as connection:
        ids = upgrades.written_otherwise(connection, service.timeline_fingerprint)
    if ids:
        with service.database.write() as connection:
            upgrades.begin(connection, ids, service.clock())


def progress(service: Service) -> Upgrade | None:
    with service.database.read() as connection:
        return upgrades.progress(connection)
