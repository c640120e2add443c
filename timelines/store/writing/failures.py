"""Work that failed and is still owed. Workers try it again at each start and upkeep."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import Connection, delete, func, select

from timelines.store.engine.database import put
from timelines.store.engine.schema import articles, entities, failures

MAX_REASON_LENGTH = 500


@dataclass(frozen=True)
class Owed:
    """Work that failed, and will be tried again."""

    what: str
    """The timeline, the day or the article that failed."""
    reason: str
    """Why it failed."""
    at: datetime
    """When it failed."""


def add_days(
    connection: Connection, entity: int, reasons: Mapping[date | None, str], now: datetime
) -> None:
    """The day None stands for the whole timeline."""
    rows = [
        {"subject": f"{entity}/{day}", "entity": entity, "day": day, **_why(reason, now)}
        for day, reason in sorted(reasons.items(), key=str)
    ]
    put(connection, failures, rows)


def days_of(connection: Connection, entity: int) -> set[date | None]:
    return set(connection.scalars(select(failures.c.day).where(failures.c.entity == entity)))


def clear_days(connection: Connection, entity: int) -> None:
    connection.execute(delete(failures).where(failures.c.entity == entity))


def slugs(connection: Connection) -> list[str]:
    query = select(entities.c.slug).where(entities.c.id.in_(select(failures.c.entity)))
    return list(connection.scalars(query))


def settle_articles(
    connection: Connection, done: Collection[int], reasons: Mapping[int, str], now: datetime
) -> None:
    """Forget the failures of those that are `done`, and record the new ones."""
    if done:
        connection.execute(delete(failures).where(failures.c.article.in_(done)))
    rows = [
        {"subject": str(article), "article": article, **_why(reason, now)}
        for article, reason in sorted(reasons.items())
    ]
    put(connection, failures, rows)


def article_ids(connection: Connection) -> list[int]:
    query = select(failures.c.article).where(failures.c.article.is_not(None))
    return sorted(connection.scalars(query))


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(failures)) or 0


def latest(connection: Connection, limit: int, entity: int | None = None) -> list[Owed]:
    query = (
        select(failures, entities.c.name, articles.c.url)
        .select_from(failures.outerjoin(entities).outerjoin(articles))
        .order_by(failures.c.at.desc(), failures.c.subject)
    )
    rows = connection.execute(
        (query.where(failures.c.entity == entity) if entity else query).limit(limit)
    )
    return [
        Owed(
            f"The article {row.url or row.article}"
            if row.article
            else f"{row.name}, {row.day or 'the whole timeline'}",
            row.reason,
            row.at,
        )
        for row in rows
    ]


def _why(reason: str, now: datetime) -> dict[str, object]:
    storable = reason.replace("\0", "").encode(errors="replace").decode()
    return {"reason": storable[:MAX_REASON_LENGTH], "at": now}
