"""How much the archive holds."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, distinct, func, select, true

from timelines.store.engine.schema import articles, matches


class Extent(NamedTuple):
    """A number of articles and of their outlets, with the first and last day of publication."""

    articles: int = 0
    outlets: int = 0
    first: date | None = None
    last: date | None = None


def of_all(connection: Connection) -> Extent:
    return _measure(connection, true())


def of_name(connection: Connection, entity: int) -> Extent:
    named = select(matches.c.article).where(matches.c.entity == entity)
    return _measure(connection, articles.c.id.in_(named))


def _measure(connection: Connection, chosen: ColumnElement[bool]) -> Extent:
    outlets = func.count(distinct(func.nullif(articles.c.publisher, "")))
    ends = func.min(articles.c.published), func.max(articles.c.published)
    count, outlets, *days = connection.execute(
        select(func.count(), outlets, *ends).select_from(articles).where(chosen)
    ).one()
    return Extent(count, outlets, *(date.fromisoformat(day[:10]) for day in days if day))
