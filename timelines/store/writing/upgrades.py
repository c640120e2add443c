"""What made each entity's derived data, and how far its upgrade is.

An upgrade has two steps. If its matches are outdated, a backfill replaces them and leaves the
timeline alone. The entity is then *ready*, and one refresh writes all its days again.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, exists, select, update

from timelines.batching import chunks
from timelines.store.engine.schema import backfills, entities, standings

# Made before fingerprints were recorded, and not yet queued for a backfill.
UNKNOWN = "unknown"

READY = (
    standings.c.upgrading
    & (standings.c.matched_by != UNKNOWN)
    & ~exists().where(backfills.c.entity == standings.c.entity)
)


@dataclass(frozen=True)
class Upgrade:
    """How far the service is in writing its timelines again, after a new release or model."""

    timelines: int
    """How many timelines are yet to be written again."""
    share_read: float
    """The share of the stored articles that has been read again for them, from 0 to 1."""


def matched_otherwise(connection: Connection, fingerprint: str) -> list[int]:
    query = select(standings.c.entity).where(standings.c.matched_by.not_in(("", fingerprint)))
    return list(connection.scalars(query))


def written_otherwise(connection: Connection, fingerprint: str) -> list[int]:
    outdated = standings.c.written_by.not_in(("", fingerprint)) & ~standings.c.upgrading
    return list(connection.scalars(select(standings.c.entity).where(outdated)))


def begin(connection: Connection, ids: Collection[int], now: datetime, **stamps: str) -> None:
    for chunk in chunks(sorted(ids)):
        statement = update(standings).where(standings.c.entity.in_(chunk))
        connection.execute(statement.values(upgrading=True, upgraded=now, **stamps))


def stamp_new(connection: Connection, matched_by: str) -> None:
    """Record what the first backfill of new entities is made with."""
    new = update(standings).where(standings.c.matched_by == "")
    connection.execute(new.values(matched_by=matched_by))


def stamp_written(
    connection: Connection, entity: int, written_by: str, ended: datetime | None
) -> None:
    statement = update(standings).where(standings.c.entity == entity).values(written_by=written_by)
    connection.execute(statement.values(upgrading=False, upgraded=ended) if ended else statement)


def under_way(connection: Connection) -> set[int]:
    return set(connection.scalars(select(standings.c.entity).where(standings.c.upgrading)))


def is_ready(connection: Connection, entity: int) -> bool:
    query = select(standings.c.entity).where(standings.c.entity == entity, READY)
    return connection.scalar(query) is not None


def ready_slugs(connection: Connection) -> list[str]:
    return list(connection.scalars(select(entities.c.slug).join(standings).where(READY)))


def progress(connection: Connection) -> Upgrade | None:
    query = select(standings.c.matched_by, *backfills.c["reached", "goal"]).outerjoin(
        backfills, backfills.c.entity == standings.c.entity
    )
    shares = [
        reached / goal if goal else float(reached is None and made != UNKNOWN)
        for made, reached, goal in connection.execute(query.where(standings.c.upgrading))
    ]
    return Upgrade(len(shares), sum(shares) / len(shares)) if shares else None
