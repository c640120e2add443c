"""Drops the user and password from articles' addresses, wherever they were copied to."""

import re
from typing import Any

import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0018"
down_revision = "0017"

_COPIED_TO = (
    *("articles", "bundles", "corrections", "drafts", "entries", "shown", "announcements"),
    *("events", "dead_letters", "log_messages"),
)
_IN_JSON = re.compile(rb'(?<!\\)("https?://)([^/?#"\s]*@)', re.IGNORECASE)
_ALONE = re.compile(rb"^(https?://)[^/?#]*@", re.IGNORECASE)
_SUSPECTS = (
    "SELECT url FROM articles WHERE url LIKE '%@%'",
    "SELECT CAST(draft AS TEXT) FROM corrections WHERE CAST(draft AS TEXT) LIKE '%@%'",
)


def upgrade() -> None:
    connection = op.get_bind()
    suspects = (value for query in _SUSPECTS for value in connection.scalars(sa.text(query)).all())
    if all(_cleaned(value) == value for value in suspects):
        return
    if connection.dialect.name == "sqlite":
        op.execute("PRAGMA secure_delete = ON")
    inspector = sa.inspect(connection)
    for table in _COPIED_TO:
        keys = inspector.get_pk_constraint(table)["constrained_columns"]
        for column in inspector.get_columns(table):
            if isinstance(column["type"], sa.String | sa.JSON | sa.LargeBinary):
                _clean_column(table, keys, column["name"], column["type"])


def _clean_column(name: str, keys: list[str], column: str, kind: sa.types.TypeEngine[Any]) -> None:
    connection = op.get_bind()
    table = sa.table(name, *map(sa.column, {*keys, column}))
    is_cast = isinstance(kind, sa.JSON) and connection.dialect.name != "sqlite"
    value = sa.cast(table.c[column], sa.Text) if is_cast else table.c[column]
    query = sa.select(value, *(table.c[key] for key in keys)).execution_options(yield_per=500)
    rows = connection.execute(query)
    for new, place in [(new, place) for old, *place in rows if (new := _cleaned(old)) != old]:
        where = (table.c[key] == part for key, part in zip(keys, place, strict=True))
        written = sa.cast(sa.literal(new), kind) if is_cast else new
        connection.execute(sa.update(table).where(*where).values({column: written}))


def _cleaned(value: object) -> object:
    if isinstance(value, str):
        return _without_passwords(value.encode()).decode()
    if not isinstance(value, bytes):
        return value
    if not value.startswith(zstandard.FRAME_HEADER):
        return _without_passwords(value)
    try:
        plain = zstandard.decompress(value)
    except zstandard.ZstdError:  # a dead letter may hold anything
        return value
    return value if (new := _without_passwords(plain)) == plain else zstandard.compress(new)


def _without_passwords(text: bytes) -> bytes:
    """JSON keeps its length in characters, since reports are found by their place in a bundle."""
    padded = _IN_JSON.sub(lambda m: b" " * len(m[2].decode(errors="replace")) + m[1], text)
    return _ALONE.sub(rb"\1", padded)
