"""Reports move into bundles, a SQLite file packs its long values, and sizes are recorded."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0013"
down_revision = "0012"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
BUNDLE_CHARACTERS = 16_000
PACKED = {
    "texts": "text",
    "bundles": "payloads",
    "drafts": "drafts",
    "shown": "draft",
    "entries": "sources",
    "events": "entry",
    "log_messages": "value",
}
# Each stage, and the topic that only it reads.
INPUTS = {"filter": "articles", "summarize": "relevant", "deliver": "changes"}


def upgrade() -> None:
    op.create_table(
        "sizes",
        sa.Column("at", sa.DateTime(), primary_key=True),
        sa.Column("bytes", sa.BigInteger(), nullable=False),
    )
    # First, so that the rest can use the space.
    _drop_handled_messages()
    _bundle_reports()
    if op.get_bind().dialect.name == "sqlite":
        _pack()
        for table in ("matches", "versions"):
            _keep_in_key_order(table)


def _drop_handled_messages() -> None:
    statement = sa.text(
        "DELETE FROM log_messages WHERE topic = :topic AND position < ("
        "SELECT done.position FROM log_offsets AS done WHERE done.reader = :stage "
        "AND done.topic = log_messages.topic AND done.part = log_messages.part)"
    )
    for stage, topic in INPUTS.items():
        op.get_bind().execute(statement, {"stage": stage, "topic": topic})


def _bundle_reports() -> None:
    op.drop_index("ix_reports_entity", "reports")
    op.rename_table("reports", "loose_reports")
    bundles = op.create_table(
        "bundles",
        sa.Column("id", Id, primary_key=True),
        sa.Column("article", Id, sa.ForeignKey("articles.id"), nullable=False, index=True),
        sa.Column("payloads", sa.Text(), nullable=False),
    )
    reports = op.create_table(
        "reports",
        sa.Column("article", Id, sa.ForeignKey("articles.id"), primary_key=True),
        sa.Column("entity", Id, sa.ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("bundle", Id, nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    connection = op.get_bind()
    adding = sa.insert(bundles).returning(bundles.c.id, sort_by_parameter_order=True)
    for loose in _loose_reports():
        groups = list(_bundled(loose))
        joined = [
            {"article": group[0].article, "payloads": "".join(row.payload for row in group)}
            for group in groups
        ]
        rows = []
        for bundle, group in zip(connection.scalars(adding, joined), groups, strict=True):
            start = 1
            for article, entity, day, payload in group:
                place = {"bundle": bundle, "start": start, "length": len(payload)}
                rows.append({"article": article, "entity": entity, "day": day, **place})
                start += len(payload)
        connection.execute(sa.insert(reports), rows)
    op.drop_table("loose_reports")
    op.create_index("ix_reports_entity", "reports", ["entity", "day"])


def _loose_reports() -> Iterator[Sequence[sa.Row[*tuple[Any, ...]]]]:
    key = (sa.column("article", Id), sa.column("entity", Id), sa.column("day", sa.Date()))
    query = sa.select(sa.table("loose_reports", *key, sa.column("payload")))
    query = remaining = query.order_by(*key).limit(2000)
    while rows := op.get_bind().execute(remaining).all():
        yield rows
        remaining = query.where(sa.tuple_(*key) > tuple(rows[-1][:3]))


def _bundled(rows: Sequence[Any]) -> Iterator[list[Any]]:
    for _, of_article in groupby(rows, key=lambda row: row.article):
        group: list[Any] = []
        size = 0
        for row in of_article:
            if size >= BUNDLE_CHARACTERS:
                yield group
                group, size = [], 0
            group.append(row)
            size += len(row.payload)
        yield group


def _pack() -> None:
    connection: Any = op.get_bind().connection.driver_connection
    connection.create_function("pack", 1, zstandard.compress)
    for table, column in PACKED.items():
        op.execute(
            f"UPDATE {table} SET {column} = pack(CAST({column} AS BLOB)) WHERE length({column}) > 0"
        )


def _keep_in_key_order(table: str) -> None:
    """Without row ids, SQLite needs no second copy of the primary key."""
    with op.batch_alter_table(table, recreate="always", table_kwargs={"sqlite_with_rowid": False}):
        pass
