"""Copies all tables between a SQLite file and another store, of either kind."""

from collections.abc import Collection

from sqlalchemy import JSON, Connection, MetaData, Table, func, insert, select, text

from newstext import Problem
from timelines.store.archive import search_index
from timelines.store.engine import schema
from timelines.store.engine.database import take_turn
from timelines.store.engine.packing import Packed

_BATCH = 500
# The target has its own revision, and no process of the source holds anything there.
_NOT_COPIED = ("alembic_version", "leases")
# Reflection cannot tell these from plain columns.
_PACKED = {
    (table.name, column.name): column.type
    for table in schema.metadata.tables.values()
    for column in table.columns
    if isinstance(column.type, Packed)
}


def transfer(source: Connection, target: Connection, leave_out: Collection[str] = ()) -> int:
    """Fill an empty store that has the same schema. Returns the number of rows."""
    take_turn(target, "transfer")
    if target.dialect.name == "postgresql":
        # The caller may have long work to do elsewhere before it commits.
        target.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
    # A PostgreSQL database may also hold other programs' tables.
    ours = reflect(source if source.dialect.name == "sqlite" else target).sorted_tables
    names = [table.name for table in ours if table.name not in _NOT_COPIED]
    sources, targets = reflect(source, names).tables, reflect(target, names).tables
    for name in names:
        if target.execute(select(targets[name]).limit(1)).first():
            raise Problem(f"The target is not empty: its table '{name}' has rows.")
    copied = 0
    for name in (name for name in names if name not in leave_out):
        rows = source.execute(select(sources[name]).execution_options(yield_per=_BATCH))
        for batch in rows.mappings().partitions():
            target.execute(insert(targets[name]), [dict(row) for row in batch])
            copied += len(batch)
        if last := _last_id(source, sources[name]):
            _set_last_id(target, targets[name], last)
    search_index.add(target)
    return copied


def reflect(connection: Connection, names: list[str] | None = None) -> MetaData:
    metadata = MetaData()
    metadata.reflect(
        connection, only=names or (lambda name, _: not name.startswith(search_index.PREFIX))
    )
    for table in metadata.tables.values():
        for column in table.columns:
            if packed := _PACKED.get((table.name, column.name)):
                column.type = packed
            elif isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
    return metadata


def _last_id(connection: Connection, table: Table) -> int | None:
    """The last id ever given, which may be a deleted row's and must not be given again."""
    last: int | None = None
    if connection.dialect.name == "sqlite":
        query = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
        last = connection.scalar(query, {"name": table.name})
        # SQLite keeps no count for a table without AUTOINCREMENT, but PostgreSQL needs one.
        if (column := table.autoincrement_column) is not None:
            last = max(last or 0, connection.scalar(func.max(column)) or 0)
    elif (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        last = connection.scalar(func.pg_sequence_last_value(sequence))
    return last


def _set_last_id(connection: Connection, table: Table, last: int) -> None:
    if connection.dialect.name == "sqlite":
        row = {"name": table.name, "last": last}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), row)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), row)
    elif (column := table.autoincrement_column) is not None:
        connection.execute(func.setval(func.pg_get_serial_sequence(table.name, column.name), last))
