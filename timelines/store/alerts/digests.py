"""The mail server, and who is sent a digest through it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import (
    Column,
    Connection,
    ForeignKey,
    Integer,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from timelines.store.engine.database import put, upsert
from timelines.store.engine.schema import Id, Moment, metadata, required

Security = Literal["starttls", "tls", "none"]
Every = Literal["day", "week"]

mail_server = Table(
    "mail_server",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    required("host", Text),
    required("port", Integer),
    required("security", Text),
    required("sender", Text),
    required("username", Text),
    required("password", Text),
)
digests = Table(
    "digests",
    metadata,
    Column("id", Id, primary_key=True),
    required("recipient", Text),
    required("tag", Text),
    required("every", Text),
    required("hour", Integer),
    required("covered", Moment),
    required("due", Moment),
    Column("sent", Moment),
    required("error", Text),
    sqlite_autoincrement=True,
)
mailed = Table(
    "mailed",  # the id of each event that a digest has told
    metadata,
    Column("digest", Id, ForeignKey("digests.id", ondelete="CASCADE"), primary_key=True),
    Column("event", Text, primary_key=True),
    sqlite_with_rowid=False,
)


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Security
    sender: str
    username: str = ""
    password: str = field(default="", repr=False)


@dataclass(frozen=True)
class Digest:
    """What was learned before `covered` has been sent. `hour` is in UTC."""

    id: int
    recipient: str
    tag: str
    every: Every
    hour: int
    covered: datetime
    due: datetime
    sent: datetime | None
    error: str


def server(connection: Connection) -> Server | None:
    row = connection.execute(select(mail_server)).first()
    return Server(*row[1:]) if row else None


def save_server(connection: Connection, chosen: Server) -> None:
    put(connection, mail_server, [{"id": 1, **vars(chosen)}])


def remove_server(connection: Connection) -> None:
    connection.execute(delete(mail_server))


def load(connection: Connection) -> list[Digest]:
    return [Digest(*row) for row in connection.execute(select(digests).order_by(digests.c.id))]


def add(connection: Connection, **fields: Any) -> int:
    row = {**fields, "error": ""}
    new: int = connection.execute(insert(digests).returning(digests.c.id), row).scalar_one()
    return new


def change(connection: Connection, digest: int, **fields: Any) -> None:
    connection.execute(update(digests).where(digests.c.id == digest), fields)


def told_by(connection: Connection, digest: int) -> set[str]:
    return set(connection.scalars(select(mailed.c.event).where(mailed.c.digest == digest)))


def note_told(connection: Connection, digest: int, events: Collection[str]) -> None:
    """The digest may have been removed while its mail was on the way."""
    held = select(digests.c.id).where(digests.c.id == digest).with_for_update(read=True)
    if events and connection.scalar(held):
        rows = [{"digest": digest, "event": event} for event in sorted(events)]
        connection.execute(upsert(connection, mailed).on_conflict_do_nothing(), rows)


def remove(connection: Connection, digest: int) -> None:
    connection.execute(delete(digests).where(digests.c.id == digest))
