"""How far each file from the dashboard has been imported, so that any web process can say."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Column, Connection, Table, Text, delete, select

from timelines.store.engine.database import put
from timelines.store.engine.schema import Moment, metadata, required

uploads = Table(
    "uploads",
    metadata,
    Column("id", Text, primary_key=True),
    required("name", Text),
    required("state", JSON),
    required("changed", Moment),
)


def save(connection: Connection, id: str, name: str, state: dict[str, Any], now: datetime) -> None:
    put(connection, uploads, [{"id": id, "name": name, "state": state, "changed": now}])


def latest(connection: Connection, count: int) -> list[tuple[str, str, dict[str, Any], datetime]]:
    query = select(uploads).order_by(uploads.c.id.desc()).limit(count)
    return [(row.id, row.name, row.state, row.changed) for row in connection.execute(query)]


def forget(connection: Connection, before: datetime) -> None:
    connection.execute(delete(uploads).where(uploads.c.changed < before))
