"""Kepts that could not be handled, kept whole until someone replays or drops them."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select

from timelines.store.engine.database import upsert
from timelines.store.engine.schema import dead_letters


class Kept(NamedTuple):
    topic: str
    key: str
    value: bytes


@dataclass(frozen=True)
class DeadLetter:
    """A message that a stage could not handle."""

    id: int
    """Its number, as `timelines dead-letters` lists it."""
    topic: str
    """The topic that it came from."""
    reason: str
    """Why it could not be handled."""
    at: datetime
    """When it was set aside."""


def add(connection: Connection, place: str, message: Kept, reason: str, now: datetime) -> None:
    """A message from a `place` that is known already is kept once."""
    row = {
        "place": place,
        "topic": message.topic,
        "key": message.key.replace("\0", ""),
        "value": message.value,
        "reason": reason.replace("\0", ""),
        "at": now,
    }
    connection.execute(upsert(connection, dead_letters).on_conflict_do_nothing(), row)


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(dead_letters)) or 0


def latest(connection: Connection, limit: int | None = None) -> list[DeadLetter]:
    columns = dead_letters.c["id", "topic", "reason", "at"]
    rows = connection.execute(select(*columns).order_by(dead_letters.c.id.desc()).limit(limit))
    return [DeadLetter(*row) for row in rows]


def message(connection: Connection, letter: int) -> Kept | None:
    row = connection.execute(select(dead_letters).where(dead_letters.c.id == letter)).first()
    return Kept(row.topic, row.key, row.value) if row else None


def remove(connection: Connection, letter: int) -> None:
    connection.execute(delete(dead_letters).where(dead_letters.c.id == letter))
