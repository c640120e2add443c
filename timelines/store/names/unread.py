"""Counts the articles that could not be read, for whatever claims to have read them all."""

from sqlalchemy import Connection, func, select

from timelines.store.engine.schema import articles, failures, matches

# In a language that is not read, or failed.
IS_UNREAD = (articles.c.state == "foreign") | articles.c.id.in_(select(failures.c.article))


def of_name(connection: Connection, entity: int) -> int:
    """Of the articles that name a followed entity."""
    named = articles.c.id.in_(select(matches.c.article).where(matches.c.entity == entity))
    return connection.scalar(select(func.count()).where(named, IS_UNREAD)) or 0
