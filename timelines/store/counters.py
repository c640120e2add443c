"""Named totals that all processes share."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from timelines.store.database import upsert
from timelines.store.schema import counters


def add(connection: Connection, amounts: Mapping[str, int]) -> None:
    if rows := [{"name": name, "value": amount} for name, amount in sorted(amounts.items())]:
        insert = upsert(connection, counters)
        total = {"value": counters.c.value + insert.excluded.value}
        connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=total), rows)


def read(connection: Connection) -> dict[str, int]:
    return {row.name: row.value for row in connection.execute(select(counters))}
