"""An entity's days: their reports, their weights, and the text written for them."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection, Text, and_, bindparam, cast, delete, func, insert, select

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


def _same_pair(table: Any) -> Any:
    return and_(table.c.article == reports.c.article, table.c.entity == reports.c.entity)


_REPORTS = (
    select(
        reports.c.day,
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
    .order_by(reports.c.day)
)


def filed(
    connection: Connection, entity: int, wanted: Iterable[date]
) -> Iterator[tuple[date, list[Filed]]]:
    """Each wanted day that has reports, a few at a time. The irrelevant and muted are left out."""
    for chunk in chunks(sorted(wanted), 50):
        rows = connection.execute(_REPORTS, {"entity": entity, "days": chunk})
        for day, group in groupby(map(Filed._make, rows), key=lambda report: report.day):
            yield day, list(group)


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
) -> dict[date, tuple[float, str]]:
    query = select(days).where(days.c.entity == entity)
    return {
        row.day: (row.weight, row.digest)
        for chunk in chunks(wanted)
        for row in connection.execute(query.where(days.c.day.in_(chunk)))
    }


def save_weights(
    connection: Connection,
    entity: int,
    counted: Collection[date],
    weights: Mapping[date, tuple[float, str]],
) -> None:
    """Store the weight and digest of the `counted` days. Those without one are forgotten."""
    for gone in chunks(day for day in counted if day not in weights):
        for table in (days, drafts):
            connection.execute(delete(table).where(table.c.entity == entity, table.c.day.in_(gone)))
    rows = [
        {"entity": entity, "day": day, "weight": weight, "digest": of_reports}
        for day, (weight, of_reports) in weights.items()
    ]
    put(connection, days, rows)


def heaviest(
    connection: Connection, entity: int, since: date | None, until: date | None
) -> Iterator[tuple[date, float]]:
    """The days of a period, heaviest first, read only as far as they are consumed."""
    return _weighed(connection, entity, since, until, days.c.weight.desc(), days.c.day)


def newest(connection: Connection, entity: int, since: date | None) -> Iterator[tuple[date, float]]:
    return _weighed(connection, entity, since, None, days.c.day.desc())


def _weighed(
    connection: Connection, entity: int, since: date | None, until: date | None, *order: Any
) -> Iterator[tuple[date, float]]:
    query = select(days.c.day, days.c.weight).where(days.c.entity == entity).order_by(*order)
    if since:
        query = query.where(days.c.day >= since)
    if until:
        query = query.where(days.c.day <= until)
    read = 0
    while rows := connection.execute(query.offset(read).limit(64 + read)).all():
        yield from ((day, weight) for day, weight in rows)
        read += len(rows)


_BETWEEN = select(days.c.day, days.c.weight).where(
    days.c.entity == bindparam("entity"), days.c.day.between(bindparam("first"), bindparam("last"))
)


def weights_between(
    connection: Connection, entity: int, first: date, last: date
) -> dict[date, float]:
    rows = connection.execute(_BETWEEN, {"entity": entity, "first": first, "last": last})
    return {row[0]: row[1] for row in rows}


_WRITTEN = (
    select(days.c.day, cast(Unpacked(drafts.c.drafts), Text))
    .join(drafts, and_(drafts.c.entity == days.c.entity, drafts.c.day == days.c.day))
    .where(days.c.entity == bindparam("entity"), days.c.day.in_(bindparam("days", expanding=True)))
    .where(drafts.c.inputs == bindparam("method", type_=Text) + days.c.digest)
)


def cached_drafts(
    connection: Connection, entity: int, wanted: Sequence[date], method: str
) -> dict[date, str]:
    """What was written, as JSON, for the days whose reports and method have not changed since."""
    rows = connection.execute(_WRITTEN, {"entity": entity, "days": wanted, "method": method})
    return {row[0]: row[1] for row in rows}


def written(connection: Connection, entity: int, method: str) -> set[date]:
    """The days that have `cached_drafts`."""
    same = and_(drafts.c.entity == days.c.entity, drafts.c.day == days.c.day)
    query = select(days.c.day).join(drafts, same).where(days.c.entity == entity)
    return set(connection.scalars(query.where(drafts.c.inputs == method + days.c.digest)))


def last_drafts(connection: Connection, entity: int, day: date) -> list[Any]:
    """What was last written for a day, however outdated."""
    query = select(drafts.c.drafts).where(drafts.c.entity == entity, drafts.c.day == day)
    return connection.scalar(query) or []


def save_drafts(
    connection: Connection,
    entity: int,
    method: str,
    written: Mapping[date, tuple[str, Sequence[Any]]],
) -> None:
    rows = [
        {"entity": entity, "day": day, "inputs": method + of_reports, "drafts": texts}
        for day, (of_reports, texts) in sorted(written.items())
    ]
    put(connection, drafts, rows)


def of_article(connection: Connection, entity: int, article: int) -> list[Filed]:
    """What one article reports, unless it is marked irrelevant."""
    own = reports.c.article == article
    wanted = list(connection.scalars(select(reports.c.day).where(own, reports.c.entity == entity)))
    return filed_by(connection, entity, wanted, [article])


def marked_relevant(connection: Connection, entity: int) -> set[date]:
    """The days on which articles report that a user marked as relevant."""
    query = select(reports.c.day).join_from(labels, reports, _same_pair(labels))
    return set(connection.scalars(query.where(labels.c.entity == entity, labels.c.relevant)))
