"""Reads the changes to timelines from the store, for a subscriber that keeps its own place."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import func, select

from timelines.service import Service
from timelines.store.engine import schema
from timelines.store.names import entities
from timelines.store.updates import change_log
from timelines.store.updates.change_log import Type

__all__ = ["Interest", "Type", "after", "last_id", "resume"]

BATCH = 200


@dataclass(frozen=True)
class Interest:
    """A change must be of one of the slugs or tags, if any are given, and meet the rest."""

    slugs: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()
    types: frozenset[str] = frozenset()
    importance: float = 0

    def covers(self, change: change_log.Change) -> bool:
        matters = change.concerns(self.importance)
        return matters and (not self.types or change.type in self.types)


def last_id(service: Service) -> int:
    with service.database.read() as connection:
        return change_log.last_id(connection)


def resume(service: Service, last: int | None) -> tuple[int, bool]:
    """Where to go on from, and whether changes after `last` may have been forgotten."""
    with service.database.read() as connection:
        newest = change_log.last_id(connection)
        if last is None or last >= newest:
            return newest, last not in (None, newest)
        stored = schema.events.c
        later = connection.scalar(select(func.count()).where(stored.id > last)) or 0
        sent = connection.scalar(select(stored.at).where(stored.id == last))
    kept_from = service.clock() - timedelta(days=service.settings.event_days)
    return last, later < newest - last and (sent is None or sent < kept_from)


def after(service: Service, place: int, interest: Interest) -> tuple[list[change_log.Change], int]:
    """The next changes of interest, and the place to go on from."""
    with service.database.read() as connection:
        newest, slugs = change_log.last_id(connection), set(interest.slugs)
        for tag in interest.tags:
            tagged = select(schema.entities.c.slug).where(entities.tagged(tag))
            slugs.update(connection.scalars(tagged))
        nobody = interest.tags and not slugs
        batch = [] if nobody else change_log.after(connection, place, slugs, BATCH, growth=True)
    reached = batch[-1].id if len(batch) == BATCH else max(newest, place)
    return [change for change in batch if interest.covers(change)], reached
