"""The outlets and publishers that are not listened to, for one entity or for all."""

from collections import defaultdict
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, literal, select

from timelines.store.engine.schema import articles, mutes, reports

_NAMES = [*articles.c["outlet", "publisher", "source"]]


def of(connection: Connection, entity: int | None) -> list[tuple[str, bool]]:
    """Each outlet that is muted for the entity, with whether it is so for all."""
    rows = connection.execute(select(mutes).where(_applies(entity)))
    return sorted({(row.outlet, row.entity is None) for row in rows})


def silences(entity: Any) -> ColumnElement[bool]:
    """A condition on the articles' table. `entity` is an id, a column of ids, or None."""
    return exists().where(mutes.c.outlet.in_(_NAMES), _applies(entity))


def is_silenced(connection: Connection, article: int, entity: int) -> bool:
    silenced = select(articles.c.id).where(articles.c.id == article, silences(entity))
    return connection.scalar(silenced) is not None


def add(connection: Connection, outlet: str, entity: int | None) -> None:
    remove(connection, outlet, entity)
    connection.execute(insert(mutes).values(outlet=outlet, entity=entity))


def remove(connection: Connection, outlet: str, entity: int | None) -> None:
    connection.execute(delete(mutes).where(mutes.c.outlet == outlet, mutes.c.entity == entity))


def outlets(connection: Connection) -> list[str]:
    return sorted(
        {name for row in connection.execute(select(*_NAMES).distinct()) for name in row if name}
    )


def days_reported(connection: Connection, outlet: str, entity: int | None) -> dict[int, set[date]]:
    """By entity, the days on which the outlet reports."""
    query = select(*reports.c["entity", "day"]).join(articles).where(literal(outlet).in_(_NAMES))
    days = defaultdict(set)
    for row in connection.execute(query.where(reports.c.entity == entity) if entity else query):
        days[row.entity].add(row.day)
    return dict(days)


def _applies(entity: Any) -> ColumnElement[bool]:
    applies: ColumnElement[bool] = mutes.c.entity.is_(None) | (mutes.c.entity == entity)
    return applies
