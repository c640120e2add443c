"""One cheap query whose answer changes whenever anything changes that a name's timeline shows."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, bindparam, func, select

from timelines.store.crawl.tables import sources
from timelines.store.engine.schema import (
    backfills,
    counters,
    entities,
    failures,
    stale_days,
    standings,
)
from timelines.store.names.entities import CATALOG
from timelines.store.names.lookups import lookups

Stamp = tuple[Any, ...]


def _own(table: Table, value: ColumnElement[Any]) -> ColumnElement[Any]:
    owner = entities.c.slug if table is sources else entities.c.id
    return select(value).select_from(table).where(table.c.entity == owner).scalar_subquery()


_STAMP = (
    select(
        # Any name's definition, and the muted outlets.
        select(counters.c.value).where(counters.c.name == CATALOG).scalar_subquery(),
        # Articles, labels and corrections leave a note, and only a new turn takes notes away.
        _own(stale_days, func.count()),
        standings.c.turn,
        standings.c.drafted,
        _own(backfills, backfills.c.reached),
        _own(failures, func.count()),
        # What its page says that it is waiting for.
        _own(lookups, func.count()),
        _own(sources, func.max(sources.c.id)),
        _own(sources, func.count(sources.c.due)),
    )
    .join_from(entities, standings)
    .where(entities.c.slug == bindparam("slug"))
)


def of(connection: Connection, slug: str) -> Stamp | None:
    row = connection.execute(_STAMP, {"slug": slug}).first()
    return tuple(row) if row else None
