"""Messages that could not be handled, kept whole until someone replays or drops them."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, delete, func, select

from timelines.store.database import upsert
from timelines.store.schema import dead_letters
from timelines.stream import Message, Record


@dataclass(frozen=True)
class DeadLetter:
    id: int
    topic: str
    reason: str
    at: datetime


def add(connection: Connection, record: Record, reason: str, now: datetime) -> None:
    row = {
        "place": f"{record.topic}/{record.partition}/{record.offset}/{record.time.timestamp()}",
        "topic": record.topic,
        "key": record.key.replace("\0", ""),
        "value": record.value or b"",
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


def message(connection: Connection, letter: int) -> Message | None:
    row = connection.execute(select(dead_letters).where(dead_letters.c.id == letter)).first()
    return Message(row.topic, row.key, row.value) if row else None


def remove(connection: Connection, letter: int) -> None:
    connection.execute(delete(dead_letters).where(dead_letters.c.id == letter))
