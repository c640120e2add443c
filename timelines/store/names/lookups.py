"""Look-ups on Wikipedia that failed, and are owed to their names."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, Connection, ForeignKey, Integer, Table, Text, delete, select

from timelines.store.engine.database import put
from timelines.store.engine.schema import Id, Moment, metadata, required

lookups = Table(
    "lookups",
    metadata,
    Column("entity", Id, ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True),
    required("page", Text),
    required("guessed_kind", Text),
    required("note", Text),
    required("attempts", Integer),
    Column("due", Moment),
)


@dataclass(frozen=True)
class Deferred:
    """`page` is the one that the user named, if any. A kind that was stated is not `guessed_kind`.

    With no `due`, Wikipedia has answered, and `note` says what is left for the user to settle.
    """

    entity: int
    page: str
    guessed_kind: str
    note: str
    attempts: int
    due: datetime | None


def save(connection: Connection, owed: Deferred) -> None:
    put(connection, lookups, [vars(owed)])


def remove(connection: Connection, entity: int) -> None:
    connection.execute(delete(lookups).where(lookups.c.entity == entity))


def of(connection: Connection, entity: int) -> Deferred | None:
    row = connection.execute(select(lookups).where(lookups.c.entity == entity)).first()
    return Deferred(*row) if row else None


def next_due(connection: Connection, now: datetime, *, locked: bool = False) -> Deferred | None:
    query = select(lookups).where(lookups.c.due <= now).order_by(lookups.c.due, lookups.c.entity)
    if locked:
        query = query.with_for_update(skip_locked=True)
    row = connection.execute(query.limit(1)).first()
    return Deferred(*row) if row else None
