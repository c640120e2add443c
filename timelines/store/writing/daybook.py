"""An entity's periods: their reports, their weights, and the text written for them.

A month or a year is stored under its first day, so what is noted or asked of a day covers it too.
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection, Text, and_, bindparam, cast, delete, func, insert, select, tuple_

from summarize.timeline import Period, Precision
from timelines.batching import chunks
from timelines.store.archive import bundles
from timelines.store.corrections import mutes
from timelines.store.engine.database import put
from timelines.store.engine.packing import Unpacked
from timelines.store.engine.schema import (
    articles,
    days,
    drafts,
    entities,
    labels,
    matches,
    reports,
    stale_days,
)


class Filed(NamedTuple):
    """A serialized report, with the verdict on its article and when that was first seen."""

    day: date
    precision: Precision
    payload: str
    accepted: bool
    first_seen: datetime


@dataclass(frozen=True)
class Stale:
    """The days whose reports have changed, and the notes that say so."""

    notes: list[int]
    days: set[date]
    news: set[date]


def mark_stale(
    connection: Connection,
    touched: Mapping[int, Collection[date]],
    news: Mapping[int, Collection[date]] | None = None,
) -> None:
    """Note days to count again. Notes are only added and removed, so writers never race."""
    notes = [
        {
            "entity": entity,
            "days": [day.isoformat() for day in changed],
            "news": [day.isoformat() for day in (news or {}).get(entity, ())],
        }
        for entity, changed in touched.items()
    ]
    if notes:
        connection.execute(insert(stale_days), notes)


def stale(connection: Connection, entity: int, only: Collection[date] | None = None) -> Stale:
    """With `only`, the notes that name no other day."""
    notes = connection.execute(select(stale_days).where(stale_days.c.entity == entity)).all()
    if only is not None:
        allowed = {day.isoformat() for day in only}
        notes = [note for note in notes if allowed.issuperset(note.days)]
    return Stale(
        [note.id for note in notes],
        {*map(date.fromisoformat, {day for note in notes for day in note.days})},
        {*map(date.fromisoformat, {day for note in notes for day in note.news})},
    )


def every_day(connection: Connection, entity: int) -> set[date]:
    """Those that have reports, or still have a weight."""
    reported, weighed = (select(t.c.day).where(t.c.entity == entity) for t in (reports, days))
    return set(connection.scalars(reported.union(weighed)))


def stale_slugs(connection: Connection) -> list[str]:
    query = select(entities.c.slug).where(entities.c.id.in_(select(stale_days.c.entity)))
    return list(connection.scalars(query))


def clear_stale(connection: Connection, handled: Stale) -> None:
    for notes in chunks(handled.notes):
        connection.execute(delete(stale_days).where(stale_days.c.id.in_(notes)))


def _period(row: Any) -> Period:
    return Period(row.day, row.precision)


def _same_pair(table: Any) -> Any:
    return and_(table.c.article == reports.c.article, table.c.entity == reports.c.entity)


_REPORTS = (
    select(
        reports.c.day,
        reports.c.precision,
        bundles.PAYLOAD,
        func.coalesce(labels.c.relevant, matches.c.accepted),
        articles.c.first_seen,
    )
    .select_from(reports)
    .join(matches, _same_pair(matches))
    .join(articles, articles.c.id == reports.c.article)
    .outerjoin(labels, _same_pair(labels))
    .where(reports.c.entity == bindparam("entity"), labels.c.relevant.is_not(False))
    .where(~mutes.silences(reports.c.entity))
    .where(reports.c.day.in_(bindparam("days", expanding=True)))
    .order_by(reports.c.day, reports.c.precision)
)


def filed(
    connection: Connection, entity: int, wanted: Iterable[date]
) -> Iterator[tuple[Period, list[Filed]]]:
    """Each period of these days that has reports. The irrelevant and muted are left out."""
    for chunk in chunks(sorted(wanted), 50):
        rows = connection.execute(_REPORTS, {"entity": entity, "days": chunk})
        for period, group in groupby(map(Filed._make, rows), key=_period):
            yield period, list(group)


_OF_ARTICLES = _REPORTS.where(reports.c.article.in_(bindparam("ids", expanding=True)))
_EARLIEST = (
    _REPORTS.with_only_columns(reports.c.article)
    .order_by(articles.c.published, articles.c.key)
    .limit(bindparam("most"))
)


def filed_by(
    connection: Connection, entity: int, wanted: Sequence[date], ids: Sequence[int]
) -> list[Filed]:
    """What these articles report on these days."""
    rows = connection.execute(_OF_ARTICLES, {"entity": entity, "days": wanted, "ids": ids})
    return list(map(Filed._make, rows))


def first_filed(connection: Connection, entity: int, day: date, most: int) -> list[Filed]:
    """The reports of a day that were published first."""
    ids = connection.scalars(_EARLIEST, {"entity": entity, "days": [day], "most": most}).all()
    return filed_by(connection, entity, [day], ids)


def digest(of_day: Iterable[Filed]) -> str:
    lines = sorted(f"{report.accepted:d}{report.payload}" for report in of_day)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:32]


def saved_weights(
    connection: Connection, entity: int, wanted: Iterable[date]
) -> dict[Period, tuple[float, str]]:
    query = select(days).where(days.c.entity == entity)
    return {
        _period(row): (row.weight, row.digest)
        for chunk in chunks(wanted)
        for row in connection.execute(query.where(days.c.day.in_(chunk)))
    }


def digests(connection: Connection, entity: int) -> dict[Period, str]:
    rows = connection.execute(select(days).where(days.c.entity == entity))
    return {_period(row): row.digest for row in rows}


def articles_heeded(connection: Connection, entity: int, most: int) -> Sequence[int]:
    """Some of those that name the entity, and are neither muted nor marked as irrelevant."""
    same = and_(labels.c.article == matches.c.article, labels.c.entity == matches.c.entity)
    query = (
        select(matches.c.article)
        .select_from(matches.join(articles).outerjoin(labels, same))
        .where(matches.c.entity == entity, labels.c.relevant.is_not(False), ~mutes.silences(entity))
    )
    return connection.scalars(query.limit(most)).all()


def save_weights(
    connection: Connection,
    entity: int,
    counted: Collection[date],
    weights: Mapping[Period, tuple[float, str]],
) -> None:
    """Store the weight and digest of the `counted` days. Those without one are forgotten."""
    for gone in chunks(saved_weights(connection, entity, counted).keys() - weights.keys()):
        for table in (days, drafts):
            is_gone = tuple_(table.c.day, table.c.precision).in_(gone)
            connection.execute(delete(table).where(table.c.entity == entity, is_gone))
    rows = [
        {"entity": entity, **period._asdict(), "weight": weight, "digest": of_reports}
        for period, (weight, of_reports) in weights.items()
    ]
    put(connection, days, rows)


def heaviest(
    connection: Connection, entity: int, since: date | None, until: date | None
) -> Iterator[tuple[Period, float]]:
    """The days of a period, heaviest first, read only as far as they are consumed."""
    return _weighed(
        connection, entity, since, until, days.c.weight.desc(), days.c.day, days.c.precision
    )


def newest(
    connection: Connection, entity: int, since: date | None
) -> Iterator[tuple[Period, float]]:
    return _weighed(connection, entity, since, None, days.c.day.desc(), days.c.precision.desc())


def _weighed(
    connection: Connection, entity: int, since: date | None, until: date | None, *order: Any
) -> Iterator[tuple[Period, float]]:
    query = select(days).where(days.c.entity == entity).order_by(*order)
    if since:
        query = query.where(days.c.day >= since)
    if until:
        query = query.where(days.c.day <= until)
    read = 0
    while rows := connection.execute(query.offset(read).limit(64 + read)).all():
        yield from ((_period(row), row.weight) for row in rows)
        read += len(rows)


_BETWEEN = select(days).where(
    days.c.entity == bindparam("entity"), days.c.day.between(bindparam("first"), bindparam("last"))
)


def weights_between(
    connection: Connection, entity: int, first: date, last: date
) -> dict[Period, float]:
    rows = connection.execute(_BETWEEN, {"entity": entity, "first": first, "last": last})
    return {_period(row): row.weight for row in rows}


_SAME_PERIOD = and_(*(drafts.c[name] == days.c[name] for name in ("entity", "day", "precision")))
_WRITTEN = (
    select(days.c.day, days.c.precision, cast(Unpacked(drafts.c.drafts), Text))
    .join(drafts, _SAME_PERIOD)
    .where(days.c.entity == bindparam("entity"), days.c.day.in_(bindparam("days", expanding=True)))
    .where(drafts.c.inputs == bindparam("method", type_=Text) + days.c.digest)
)


def cached_drafts(
    connection: Connection, entity: int, wanted: Sequence[date], method: str
) -> dict[Period, str]:
    """What was written, as JSON, for the days whose reports and method have not changed since."""
    rows = connection.execute(_WRITTEN, {"entity": entity, "days": wanted, "method": method})
    return {_period(row): row[2] for row in rows}


def written(connection: Connection, entity: int, method: str) -> set[Period]:
    """The periods that have `cached_drafts`."""
    query = select(days.c.day, days.c.precision).join(drafts, _SAME_PERIOD)
    query = query.where(days.c.entity == entity, drafts.c.inputs == method + days.c.digest)
    return set(map(_period, connection.execute(query)))


def last_drafts(connection: Connection, entity: int, period: Period) -> list[Any]:
    """What was last written for a period, however outdated."""
    query = select(drafts.c.drafts).filter_by(entity=entity, **period._asdict())
    return connection.scalar(query) or []


def save_drafts(
    connection: Connection,
    entity: int,
    method: str,
    written: Mapping[Period, tuple[str, Sequence[Any]]],
) -> None:
    rows = [
        {"entity": entity, **period._asdict(), "inputs": method + of_reports, "drafts": texts}
        for period, (of_reports, texts) in sorted(written.items())
    ]
    put(connection, drafts, rows)


def of_article(connection: Connection, entity: int, article: int) -> list[Filed]:
    """What one article reports, unless it is marked irrelevant."""
    own = reports.c.article == article
    wanted = list(connection.scalars(select(reports.c.day).where(own, reports.c.entity == entity)))
    return filed_by(connection, entity, wanted, [article])


def marked_relevant(connection: Connection, entity: int) -> set[Period]:
    """The periods on which articles report that a user marked as relevant."""
    query = select(*reports.c["day", "precision"]).join_from(labels, reports, _same_pair(labels))
    rows = connection.execute(query.where(labels.c.entity == entity, labels.c.relevant))
    return set(map(_period, rows))
