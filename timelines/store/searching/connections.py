"""What was last worked out of a name's connections. It is a cache, and may be dropped."""

from typing import Any

from sqlalchemy import Column, Connection, ForeignKey, Table, Text, select

from timelines.store.engine.database import put
from timelines.store.engine.packing import PackedJson
from timelines.store.engine.schema import Id, metadata, required
from timelines.store.names import entities

connections = Table(
    "connections",
    metadata,
    Column("entity", Id, ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True),
    required("inputs", Text),
    required("found", PackedJson),
    required("readings", PackedJson),  # of single sentences, which outlast a change of `inputs`
)


def found_from(connection: Connection, entity: int, inputs: str) -> list[Any] | None:
    own = (connections.c.entity == entity) & (connections.c.inputs == inputs)
    found: list[Any] | None = connection.scalar(select(connections.c.found).where(own))
    return found


def readings_of(connection: Connection, entity: int) -> dict[str, Any]:
    query = select(connections.c.readings).where(connections.c.entity == entity)
    return connection.scalar(query) or {}


def save(
    connection: Connection, entity: int, inputs: str, found: list[Any], readings: dict[str, Any]
) -> None:
    if entities.hold(connection, [entity]):
        row = {"entity": entity, "inputs": inputs, "found": found, "readings": readings}
        put(connection, connections, [row])
