"""The articles that name an entity: counted by day, and listed with their verdicts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Table, and_, func, select, true

from timelines.store.corrections import mutes
from timelines.store.engine.schema import articles, coverage, entities, labels, matches

Verdict = Literal["all", "accepted", "rejected", "marked"]

_LABELLED = matches.outerjoin(
    labels, and_(labels.c.article == matches.c.article, labels.c.entity == matches.c.entity)
)
_ACCEPTED = func.coalesce(labels.c.relevant, matches.c.accepted)
_VERDICTS: dict[Verdict, ColumnElement[bool]] = {
    "all": true(),
    "accepted": _ACCEPTED.is_(True),
    "rejected": _ACCEPTED.is_(False),
    "marked": labels.c.relevant.is_not(None),
}


class Count(NamedTuple):
    articles: int
    accepted: int


@dataclass(frozen=True)
class Judged:
    """An article that names an entity, with the verdict on it."""

    id: int
    """The article's number in the store."""
    url: str
    """Its address, if it has one."""
    title: str
    """Its headline."""
    outlet: str
    """The site that published it."""
    publisher: str
    """Who published it, as a source has it."""
    published: str
    """When it was published, in ISO 8601."""
    score: float
    """The filter's score, from 0 to 1."""
    accepted: bool
    """Whether it counts as relevant, by the user's mark or else by the score."""
    marked: bool | None
    """The user's own verdict, which overrules the score. It is null if there is none."""
    muted: bool
    """Whether its outlet is muted. It is then never quoted, whatever the verdict."""


def by_day(
    connection: Connection, wanted: Collection[int], since: date | None, until: date | None
) -> dict[int, dict[date, Count]]:
    query = select(coverage).where(coverage.c.entity.in_(wanted), _within(coverage, since, until))
    query = query.order_by(coverage.c.entity, coverage.c.day)
    counts: dict[int, dict[date, Count]] = {entity: {} for entity in wanted}
    for entity, day, named, accepted in connection.execute(query).all():
        counts[entity][day] = Count(named, accepted)
    return counts


def total(
    connection: Connection, entity: int, since: date | None = None, until: date | None = None
) -> Count:
    sums = (func.coalesce(func.sum(column), 0) for column in coverage.c["articles", "accepted"])
    query = select(*sums).where(coverage.c.entity == entity, _within(coverage, since, until))
    return Count(*connection.execute(query).one())


def span(connection: Connection, wanted: Collection[int], until: date) -> tuple[date, date] | None:
    """The first and last day on which any of the entities is named."""
    own = and_(matches.c.entity == entities.c.id, matches.c.day <= until)
    ends = (select(end(matches.c.day)).where(own).scalar_subquery() for end in (func.min, func.max))
    rows = connection.execute(select(*ends).select_from(entities).where(entities.c.id.in_(wanted)))
    days = [day for row in rows for day in row if day]
    return (min(days), max(days)) if days else None


def judged(
    connection: Connection,
    entity: int,
    verdict: Verdict,
    period: tuple[date | None, date | None],
    limit: int,
    offset: int = 0,
) -> tuple[list[Judged], int]:
    """One page, newest first, and how many there are in all."""
    where = and_(matches.c.entity == entity, _VERDICTS[verdict], _within(matches, *period))
    described = articles.c["id", "url", "title", "outlet", "publisher", "published"]
    verdicts = _ACCEPTED.label("accepted"), labels.c.relevant.label("marked")
    query = (
        select(*described, matches.c.score, *verdicts, mutes.silences(entity).label("muted"))
        .select_from(_LABELLED.join(articles, articles.c.id == matches.c.article))
        .where(where)
        .order_by(matches.c.day.desc(), matches.c.article.desc())
    )
    rows = connection.execute(query.limit(limit).offset(offset)).all()
    return [Judged(**row._asdict()) for row in rows], _count(connection, entity, verdict, period)


def quotable(connection: Connection, entity: int) -> Sequence[Row[Any]]:
    """The filter's verdict on each article that the user has neither muted nor ruled out."""
    query = (
        select(*matches.c["article", "score", "accepted"])
        .select_from(_LABELLED.join(articles, articles.c.id == matches.c.article))
        .where(matches.c.entity == entity, labels.c.relevant.is_not(False), ~mutes.silences(entity))
    )
    return connection.execute(query.order_by(matches.c.article)).all()


def _count(
    connection: Connection, entity: int, verdict: Verdict, period: tuple[date | None, date | None]
) -> int:
    if verdict == "marked":
        query = select(func.count()).select_from(_LABELLED)
        return (
            connection.scalar(query.where(labels.c.entity == entity, _within(matches, *period)))
            or 0
        )
    named, accepted = total(connection, entity, *period)
    return {"all": named, "accepted": accepted, "rejected": named - accepted}[verdict]


def _within(table: Table, since: date | None, until: date | None) -> ColumnElement[bool]:
    return table.c.day.between(since or date.min, until or date.max)
