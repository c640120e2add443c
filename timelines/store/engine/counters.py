"""Named totals that all processes share."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from timelines.store.engine.database import add_up
from timelines.store.engine.schema import counters


def add(connection: Connection, amounts: Mapping[str, int]) -> None:
    rows = [{"name": name, "value": amount} for name, amount in sorted(amounts.items())]
    add_up(connection, counters, rows)


def read(connection: Connection) -> dict[str, int]:
    return {row.name: row.value for row in connection.execute(select(counters))}
