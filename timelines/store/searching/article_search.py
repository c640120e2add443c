"""Finds stored articles by their words, name, period and outlet."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select

from newstext import Article
from newstext.query import Query
from timelines.store.archive import bundles, search_index
from timelines.store.archive.articles import load
from timelines.store.corrections import mutes
from timelines.store.engine.schema import articles, labels, matches, reports

Order = Literal["best", "newest"]
Conditions = list[ColumnElement[bool]]

# Ranking costs far more than finding, so only the newest so many are ranked. The rest follow.
RANKED = 500
# With more matches than this, it is quicker to walk the articles from the newest than to sort.
SORTED = 2000
# A phrase is counted exactly if no more articles than this have its words.
READ_AT_LEAST = 2000

_NEWEST = select(articles.c.id).order_by(articles.c.published.desc(), articles.c.id.desc())


@dataclass(frozen=True)
class Scope:
    """Which articles are searched. `entity` is an id."""

    entity: int | None = None
    since: date | None = None
    until: date | None = None
    outlet: str = ""


class Listing(NamedTuple):
    """Some articles' ids, and how many there are in all."""

    ids: list[int]
    total: int
    is_estimate: bool = False


def find(connection: Connection, query: Query, scope: Scope, order: Order, count: int) -> Listing:
    """The first `count` articles."""
    if not query:
        return Listing([], 0)
    lister = _newest_on_sqlite if connection.dialect.name == "sqlite" else _newest_on_postgresql
    wanted = max(count, RANKED * (order == "best"))
    ids, total, is_estimate = lister(connection, query, _within(connection, scope), wanted)
    if order == "best":
        scores = search_index.scores(connection, query, ids[:RANKED])
        ids[:RANKED] = sorted(ids[:RANKED], key=lambda id: -scores.get(id, 0.0))
    return Listing(ids[:count], total, is_estimate)


def _newest_on_sqlite(
    connection: Connection, query: Query, within: Conditions, count: int
) -> Listing:
    found = search_index.matching(connection, query)
    counting = select(func.count()).select_from(found.subquery())
    if within:
        counting = select(func.count()).where(articles.c.id.in_(found), *within)
    if not (total := connection.scalar(counting) or 0):
        return Listing([], 0)
    id = articles.c.id + 0 if total > SORTED else articles.c.id
    newest = _NEWEST.where(id.in_(found), *within).limit(count)
    return Listing(list(connection.scalars(newest)), total)


def _newest_on_postgresql(
    connection: Connection, query: Query, within: Conditions, count: int
) -> Listing:
    """Its index has no positions, so texts are read for a phrase, but only until enough have it."""
    having_words = articles.c.id.in_(search_index.matching(connection, query, read=[]))
    # Given a limit, its planner would compare the newest articles with every match in turn.
    possible = list(connection.scalars(_NEWEST.where(having_words, *within)))
    if all(len(term.words) == 1 for term in (*query.terms, *query.unwanted)):
        return Listing(possible, len(possible))
    ids: list[int] = []
    read = 0
    while read < len(possible) and len(ids) <= count:
        batch = possible[read : read + max(READ_AT_LEAST, read)]
        found = search_index.matching(connection, query, batch).subquery()
        kept = set(connection.scalars(select(found).where(search_index.among(found.c.id, batch))))
        ids += filter(kept.__contains__, batch)
        read += len(batch)
    if read == len(possible):
        return Listing(ids, len(ids))
    return Listing(ids, len(ids) * len(possible) // read, is_estimate=True)


def dated(connection: Connection, query: Query, scope: Scope) -> dict[int, str]:
    """When each article that meets a query was published, by id. No words is no condition."""
    rows = select(articles.c.id, articles.c.published).where(*_within(connection, scope))
    if query:
        rows = rows.where(articles.c.id.in_(search_index.matching(connection, query)))
    return {row.id: row.published for row in connection.execute(rows)}


def cited(connection: Connection, url: str, published: str, title: str) -> Article | None:
    """A source's article. It may have no address, or share one, and its title may be cut."""
    same = (articles.c.published == published) & (articles.c.url == url)
    found = (stored.article for stored in load(connection, same))
    return next((article for article in found if article.title.startswith(title)), None)


def reports_in(
    connection: Connection, ids: Sequence[int], entity: int | None
) -> list[tuple[int, date, str]]:
    """What these articles report: the entity's id, the day and the serialized report."""
    query = select(*reports.c["entity", "day"], bundles.PAYLOAD).where(reports.c.article.in_(ids))
    rows = connection.execute(query.where(reports.c.entity == entity) if entity else query)
    return [(row.entity, row.day, row.payload) for row in rows]


def _within(connection: Connection, scope: Scope) -> Conditions:
    """`published` begins with the publisher's own day."""
    conditions = []
    if scope.since:
        conditions.append(func.substr(articles.c.published, 1, 10) >= scope.since.isoformat())
    if scope.until:
        conditions.append(func.substr(articles.c.published, 1, 10) <= scope.until.isoformat())
    if scope.outlet:
        dotted = "." + articles.c.outlet + ".." + articles.c.publisher + "."
        conditions.append(dotted.icontains(f".{scope.outlet}.", autoescape=True))
    elif mutes.of(connection, scope.entity):
        conditions.append(~mutes.silences(scope.entity))
    if scope.entity:
        named = (matches.c.article == articles.c.id) & (matches.c.entity == scope.entity)
        marked = (labels.c.article == articles.c.id) & (labels.c.entity == scope.entity)
        conditions += [exists().where(named), ~exists().where(marked, ~labels.c.relevant)]
    return conditions
