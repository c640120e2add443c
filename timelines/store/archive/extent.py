"""How much the archive holds."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, distinct, func, select

from timelines.store.engine.schema import articles


class Extent(NamedTuple):
    """A number of articles and of their outlets, with the first and last day of publication."""

    articles: int = 0
    outlets: int = 0
    first: date | None = None
    last: date | None = None


def of_all(connection: Connection) -> Extent:
    """It reads every article's row."""
    publishers = func.count(distinct(func.nullif(articles.c.publisher, "")))
    ends = func.min(articles.c.published), func.max(articles.c.published)
    count, outlets, *days = connection.execute(select(func.count(), publishers, *ends)).one()
    return Extent(count, outlets, *(date.fromisoformat(day[:10]) for day in days if day))
