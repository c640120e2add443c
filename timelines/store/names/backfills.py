"""How far the stored articles have been read for new and changed entities."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, select, update

from timelines.store.archive import articles
from timelines.store.engine.database import put
from timelines.store.engine.schema import backfills
from timelines.store.names.entities import Tracked


class Scan(NamedTuple):
    """The articles after the id `reached` and up to `goal` are still to be read for an entity."""

    entity: int
    revision: int
    reached: int
    goal: int


def queue(connection: Connection, revised: Iterable[Tracked]) -> None:
    rows = [
        {"entity": one.id, "revision": one.revision, "reached": 0, "goal": None}
        for one in sorted(revised, key=lambda one: one.id)
    ]
    put(connection, backfills, rows)


_COUNT = select(func.count()).select_from(backfills)


def count(connection: Connection) -> int:
    return connection.scalar(_COUNT) or 0


def is_waiting(connection: Connection, entity: int) -> bool:
    query = select(backfills.c.entity).where(backfills.c.entity == entity)
    return connection.scalar(query) is not None


def start(connection: Connection) -> list[Scan]:
    """Fix the goal of new scans, and return all that are under way.

    Any later article reaches the filter after the entity was committed, and needs no scan.
    """
    new = connection.scalars(
        select(backfills.c.entity).where(backfills.c.goal.is_(None)).with_for_update()
    ).all()
    if new:
        goal = articles.last_id(connection)
        statement = (
            update(backfills).where(backfills.c.entity == bindparam("new")).values(goal=goal)
        )
        connection.execute(statement, [{"new": entity} for entity in new])
    started = select(*backfills.c[Scan._fields]).where(backfills.c.goal.is_not(None))
    return list(map(Scan._make, connection.execute(started)))


def advance(connection: Connection, scans: Iterable[Scan], reached: int) -> None:
    same = (backfills.c.entity == bindparam("e")) & (backfills.c.revision == bindparam("r"))
    if keys := [{"e": scan.entity, "r": scan.revision} for scan in sorted(scans)]:
        connection.execute(update(backfills).where(same).values(reached=reached), keys)
    connection.execute(delete(backfills).where(backfills.c.reached >= backfills.c.goal))
