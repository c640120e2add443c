"""The names whose timelines wait to be written, as any worker may take them up."""

from sqlalchemy import ColumnElement, Connection, Text, cast, exists, func, select

from timelines.store.engine.schema import backfills, entities, failures, stale_days, standings
from timelines.store.writing.upgrades import READY

# More than there are workers, so that some are free.
ENOUGH = 100


def oldest(connection: Connection) -> list[str]:
    """Not those for which the stored articles are still being read."""
    is_read = ~exists().where(backfills.c.entity == stale_days.c.entity)
    upgraded = select(entities.c.slug).join(standings).where(READY, _is_sound(entities.c.id))
    return _stale(connection, is_read) or list(connection.scalars(upgraded.limit(ENOUGH)))


def with_news(connection: Connection) -> list[str]:
    return _stale(connection, cast(stale_days.c.news, Text) != "[]")


def _stale(connection: Connection, where: ColumnElement[bool]) -> list[str]:
    query = select(entities.c.slug).join(stale_days).where(where, _is_sound(stale_days.c.entity))
    query = query.group_by(entities.c.slug).order_by(func.min(stale_days.c.id))
    return list(connection.scalars(query.limit(ENOUGH)))


def _is_sound(entity: ColumnElement[int]) -> ColumnElement[bool]:
    """One that failed stays stale, and is tried again only when a message asks for it."""
    return ~exists().where(failures.c.entity == entity)
