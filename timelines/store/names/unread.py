"""Counts the articles that could not be read, for whatever claims to have read them all."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, func, select

from timelines.batching import chunks
from timelines.store.engine.schema import articles, failures, matches

# In a language that is not read, or failed.
_IS_UNREAD = (articles.c.state == "foreign") | articles.c.id.in_(select(failures.c.article))


def of_name(connection: Connection, entity: int) -> int:
    """Of the articles that name a followed entity."""
    named = select(matches.c.article).where(matches.c.entity == entity)
    return _count(connection, articles.c.id.in_(named))


def among(connection: Connection, ids: Collection[int]) -> int:
    return sum(_count(connection, articles.c.id.in_(chunk)) for chunk in chunks(ids))


def _count(connection: Connection, chosen: ColumnElement[bool]) -> int:
    return connection.scalar(select(func.count()).where(chosen, _IS_UNREAD)) or 0
