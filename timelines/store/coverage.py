"""The articles that name an entity: counted by day, and listed with their verdicts."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, case, func, select, true

from timelines.store.schema import articles, entities, labels, matches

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
    """An article with the verdict on it. `marked` is the user's own, which overrules the score."""

    id: int
    url: str
    title: str
    outlet: str
    published: str
    score: float
    accepted: bool
    marked: bool | None


def by_day(
    connection: Connection, wanted: Collection[int], since: date | None, until: date | None
) -> dict[int, dict[date, Count]]:
    query = (
        select(matches.c.entity, matches.c.day, func.count(), func.count(case((_ACCEPTED, 1))))
        .select_from(_LABELLED)
        .where(matches.c.entity.in_(wanted), _within(since, until))
        .group_by(matches.c.entity, matches.c.day)
        .order_by(matches.c.entity, matches.c.day)
    )
    counts: dict[int, dict[date, Count]] = {entity: {} for entity in wanted}
    for entity, day, named, accepted in connection.execute(query):
        counts[entity][day] = Count(named, accepted)
    return counts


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
    where = and_(matches.c.entity == entity, _VERDICTS[verdict], _within(*period))
    described = articles.c["id", "url", "title", "outlet", "published"]
    verdicts = _ACCEPTED.label("accepted"), labels.c.relevant.label("marked")
    query = (
        select(*described, matches.c.score, *verdicts)
        .select_from(_LABELLED.join(articles, articles.c.id == matches.c.article))
        .where(where)
        .order_by(matches.c.day.desc(), matches.c.article.desc())
    )
    rows = connection.execute(query.limit(limit).offset(offset)).all()
    total = connection.scalar(select(func.count()).select_from(_LABELLED).where(where))
    return [Judged(**row._asdict()) for row in rows], total or 0


def _within(since: date | None, until: date | None) -> ColumnElement[bool]:
    return matches.c.day.between(since or date.min, until or date.max)
