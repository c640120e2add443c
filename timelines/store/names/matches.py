"""The filter's verdict on each pair of article and entity, with what the article reports."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, bindparam, delete, insert, select

from summarize import Period
from timelines.store.archive import articles, bundles, tallies
from timelines.store.archive.articles import Stored
from timelines.store.engine.schema import matches, reports
from timelines.store.names import entities
from timelines.store.writing import daybook

Pair = tuple[int, int]


@dataclass(frozen=True)
class Match:
    """An article that names an entity. `reports` are serialized, by period."""

    article: Stored
    tracked: entities.Tracked
    score: float
    accepted: bool
    reports: dict[Period, str]


def replace(
    connection: Connection,
    judged: Sequence[Stored],
    revisions: dict[int, int],
    found: Sequence[Match],
    *,
    live: bool,
    upgrading: Collection[int] = (),
) -> set[Pair]:
    """Make `found` all that is known of these articles and the entities in `revisions`.

    An article or entity that has changed meanwhile is left to whoever judges its new form.
    Only `live` judging can lead to an announcement. The days of `upgrading` entities are not noted
    as stale, since all are written later. Returns the (article, entity) pairs that no longer match.
    """
    current = articles.hold(connection, judged)
    earlier = select(matches.c.article, matches.c.entity).where(matches.c.article.in_(current))
    old = {(row.article, row.entity) for row in connection.execute(earlier)}
    involved = {entity for _, entity in old} | {match.tracked.id for match in found}
    held = entities.hold(connection, involved & revisions.keys())
    valid = {entity for entity, revision in held.items() if revisions[entity] == revision}
    old = {pair for pair in old if pair[1] in valid}
    found = [match for match in found if match.article.id in current and match.tracked.id in valid]

    touched: dict[int, set[date]] = defaultdict(set, {entity: set() for _, entity in old})
    news: dict[int, set[date]] = defaultdict(set)
    changed = {article for article, _ in old} | {match.article.id for match in found}
    with tallies.recounting(connection, changed):
        for entity, day in _forget(connection, old):
            touched[entity].add(day)
        _insert(connection, found)
    for match in found:
        days = [period.day for period in match.reports]
        touched[match.tracked.id].update(days)
        if live and match.article.fresh:
            news[match.tracked.id].update(days)
    noted = {entity: days for entity, days in touched.items() if entity not in upgrading}
    daybook.mark_stale(connection, noted, news)
    return old - {(match.article.id, match.tracked.id) for match in found}


def articles_of(connection: Connection, entity: int) -> Sequence[int]:
    return connection.scalars(select(matches.c.article).where(matches.c.entity == entity)).all()


def remove(connection: Connection, entity: int) -> None:
    """All of an entity that is locked."""
    with tallies.recounting(connection, articles_of(connection, entity)):
        connection.execute(delete(matches).where(matches.c.entity == entity))


def days_of(connection: Connection, article: int, entity: int) -> set[date]:
    """The days on which an article reports."""
    pair = (reports.c.article == article) & (reports.c.entity == entity)
    return set(connection.scalars(select(reports.c.day).where(pair)))


def verdict(connection: Connection, article: int, entity: int) -> tuple[float, bool] | None:
    """The score, and whether the model accepted the article."""
    pair = (matches.c.article == article) & (matches.c.entity == entity)
    row = connection.execute(select(matches.c.score, matches.c.accepted).where(pair)).first()
    return (row.score, row.accepted) if row else None


def _forget(connection: Connection, pairs: Collection[Pair]) -> list[tuple[int, date]]:
    if not pairs:
        return []
    query = select(reports.c.article, reports.c.entity, reports.c.day)
    rows = connection.execute(query.where(reports.c.article.in_({pair[0] for pair in pairs})))
    touched = [(entity, day) for article, entity, day in rows if (article, entity) in pairs]
    keys = [{"a": article, "e": entity} for article, entity in pairs]
    for table in (matches, reports):
        pair = (table.c.article == bindparam("a")) & (table.c.entity == bindparam("e"))
        connection.execute(delete(table).where(pair), keys)
    bundles.drop_unused(connection, {article for article, _ in pairs})
    return touched


def _insert(connection: Connection, found: Sequence[Match]) -> None:
    verdicts, payloads = [], []
    for match in found:
        pair = {"article": match.article.id, "entity": match.tracked.id}
        outcome = {"score": match.score, "accepted": match.accepted}
        verdicts.append({**pair, **outcome, "day": match.article.article.day})
        payloads += [
            pair | period._asdict() | {"payload": text} for period, text in match.reports.items()
        ]
    if verdicts:
        connection.execute(insert(matches), verdicts)
    bundles.add(connection, payloads)
