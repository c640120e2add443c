"""The store's size, noted about once a day."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from timelines.store.engine import shrinking
from timelines.store.engine.database import put
from timelines.store.engine.schema import sizes
from timelines.store.operations import census

# A little under a day, so that a daily `run --once` that starts early still counts.
EVERY = timedelta(hours=23)
KEPT = 29


class Size(NamedTuple):
    at: datetime
    bytes: int


def note(connection: Connection, now: datetime) -> None:
    # A size from the future was noted by a wrong clock.
    known = [size for size in noted(connection) if size.at <= now]
    if known and now - known[-1].at < EVERY:
        return
    kept = [*known, Size(now, _used_bytes(connection))][-KEPT:]
    connection.execute(delete(sizes).where(~sizes.c.at.between(kept[0].at, now)))
    put(connection, sizes, [kept[-1]._asdict()])


def noted(connection: Connection) -> list[Size]:
    """Oldest first."""
    return list(map(Size._make, connection.execute(select(sizes).order_by(sizes.c.at))))


def _used_bytes(connection: Connection) -> int:
    if connection.dialect.name == "sqlite":
        return shrinking.used_and_unused(connection)[0]
    return census.total_bytes(connection)
