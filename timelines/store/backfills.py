"""How far the stored articles have been read for new and changed entities."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, bindparam, delete, func, select, update

from timelines.store import articles
from timelines.store.database import put
from timelines.store.entities import Tracked
from timelines.store.schema import backfills


def queue(connection: Connection, revised: Iterable[Tracked]) -> None:
    rows = [
        {"entity": one.id, "revision": one.revision, "reached": 0, "goal": None}
        for one in sorted(revised, key=lambda one: one.id)
    ]
    put(connection, backfills, rows)


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(backfills)) or 0


def is_waiting(connection: Connection, entity: int) -> bool:
    query = select(backfills.c.entity).where(backfills.c.entity == entity)
    return connection.scalar(query) is not None


def start(connection: Connection) -> tuple[int, int]:
    """Fix the goal of new scans. Returns the span of article ids that is still to be read.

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
    span = select(func.min(backfills.c.reached), func.max(backfills.c.goal))
    reached, goal = connection.execute(span).one()
    return reached or 0, goal or 0


def covered(connection: Connection, reached: int, end: int) -> dict[int, int]:
    """The revisions of the entities whose scan a batch from `reached` to `end` carries on."""
    query = select(backfills.c.entity, backfills.c.revision).where(
        backfills.c.goal.is_not(None), backfills.c.reached.between(reached, end)
    )
    return {row.entity: row.revision for row in connection.execute(query)}


def advance(connection: Connection, revisions: Mapping[int, int], reached: int) -> None:
    same = (backfills.c.entity == bindparam("e")) & (backfills.c.revision == bindparam("r"))
    if keys := [{"e": entity, "r": revision} for entity, revision in sorted(revisions.items())]:
        connection.execute(update(backfills).where(same).values(reached=reached), keys)
    connection.execute(delete(backfills).where(backfills.c.reached >= backfills.c.goal))
