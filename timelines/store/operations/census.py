"""Counts what the store holds, and the space that it takes."""

from collections import Counter
from pathlib import Path

from sqlalchemy import Connection, func, select, text

from timelines.store.engine.schema import backfills, entities, entries

_SQLITE_SIZES = """
    SELECT coalesce(tbl_name, name), pgsize FROM dbstat LEFT JOIN sqlite_master USING (name)
    WHERE aggregate = TRUE
"""
_POSTGRESQL_SIZES = """
    SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables
    WHERE schemaname = current_schema()
"""


def entities_and_entries(connection: Connection) -> tuple[int, int]:
    counts = (select(func.count()).select_from(t).scalar_subquery() for t in (entities, entries))
    row = connection.execute(select(*counts)).one()
    return row[0], row[1]


def awaiting_backfill(connection: Connection) -> list[str]:
    query = select(entities.c.name).join(backfills).order_by(entities.c.folded_name)
    return list(connection.scalars(query))


def total_bytes(connection: Connection) -> int:
    if connection.dialect.name == "postgresql":
        return int(connection.scalar(text("SELECT pg_database_size(current_database())")))
    files = (Path(f"{connection.engine.url.database}{suffix}") for suffix in ("", "-wal"))
    return sum(file.stat().st_size for file in files if file.exists())


def table_bytes(connection: Connection) -> Counter[str]:
    """Each table with its indexes. On SQLite this reads the whole file, if its build can tell."""
    sizes: Counter[str] = Counter()
    on_sqlite = connection.dialect.name == "sqlite"
    if not on_sqlite or connection.scalar(func.sqlite_compileoption_used("ENABLE_DBSTAT_VTAB")):
        for table, size in connection.execute(
            text(_SQLITE_SIZES if on_sqlite else _POSTGRESQL_SIZES)
        ):
            sizes[table] += size
    return sizes
