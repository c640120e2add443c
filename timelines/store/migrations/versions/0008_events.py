"""Ids, corrections and announcements hold on to an event, where they named a day."""

import hashlib
from collections.abc import Iterator
from datetime import date
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Row = dict[str, Any]


def upgrade() -> None:
    op.add_column("corrections", sa.Column("draft", sa.JSON()))
    op.add_column("corrections", sa.Column("to", sa.Date()))
    op.add_column("corrections", sa.Column("own", sa.Text(), nullable=False, server_default=""))
    op.add_column("corrections", sa.Column("article", Id))
    op.add_column("entries", sa.Column("marks", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("entries", sa.Column("debut", sa.Text(), nullable=False, server_default=""))
    op.add_column("entries", sa.Column("news_since", sa.DateTime()))
    op.execute("UPDATE entries SET debut = id")
    op.add_column("events", sa.Column("tags", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("events", sa.Column("reached", sa.Double()))
    op.add_column("webhooks", sa.Column("label", sa.Text(), nullable=False, server_default=""))
    op.add_column("webhooks", sa.Column("delivered", sa.DateTime()))
    _remember_ids()
    _key_announcements_by_id()
    op.drop_table("retired_entries")


def _owner() -> sa.Column[int]:
    return sa.Column(
        "entity", Id, sa.ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True
    )


def _rows(name: str, entity: int | None = None) -> list[Any]:
    table = sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)
    query = table.select() if entity is None else table.select().where(table.c.entity == entity)
    return list(op.get_bind().execute(query))


def _draft(told: Row) -> Row:
    """Its terms depend on the summarizer of the day, so they are added after the last revision."""
    kind = told.get("type", "other")
    return {
        "text": told["text"],
        "sources": told["sources"],
        "terms": {},
        "edits": [],
        "type": kind,
    }


def _remember_ids() -> None:
    shown = op.create_table(
        "shown",
        _owner(),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("draft", sa.JSON(), nullable=False),
        sa.Column("importance", sa.Double(), nullable=False),
        sa.Column("own", sa.Boolean(), nullable=False),
        sa.Column("debut", sa.Text()),
        sa.Column("news_since", sa.DateTime()),
    )
    op.create_index("ix_shown_day", "shown", ["entity", "day"])
    for entity in _rows("entities"):
        rows = {
            id: {
                "entity": entity.id,
                "id": id,
                "day": day,
                "draft": _draft(told),
                "importance": told.get("importance", 0.0),
                "own": False,
                "debut": id if in_feeds else None,
            }
            for id, day, told, in_feeds in _old_ids(entity.id, entity.slug)
        }
        op.bulk_insert(shown, list(rows.values()))


def _old_ids(entity: int, slug: str) -> Iterator[tuple[str, date, Row, bool]]:
    """An id was a hash of slug, day and rank. Where it named several events, the last here wins."""
    for row in _rows("drafts", entity):
        for rank, draft in enumerate(row.drafts):
            id = hashlib.sha256(f"{slug}/{row.day}/{rank}".encode()).hexdigest()[:16]
            yield id, row.day, draft, False
    for row in _rows("retired_entries", entity):
        yield row.id, date.fromisoformat(row.entry["date"]), row.entry, True
    for row in _rows("announcements", entity):
        yield row.id, row.day, row.correction or row.entry, True
    for row in _rows("entries", entity):
        yield row.id, row.day, row._asdict(), True


def _key_announcements_by_id() -> None:
    old = _rows("announcements")
    wordings = {(row.entity, row.text) for row in _rows("corrections") if row.action == "reword"}
    op.drop_table("announcements")
    table = op.create_table(
        "announcements",
        _owner(),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("entry", sa.JSON(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False, index=True),
        sa.Column("corrected", sa.DateTime(), index=True),
        sa.Column("correction", sa.JSON(none_as_null=True)),
        sa.Column("draft", sa.JSON(), nullable=False),
        sa.Column("debut", sa.Text(), nullable=False),
        sa.Column("news_since", sa.DateTime(), nullable=False),
        sa.Column("reached", sa.Double(), nullable=False),
    )
    op.create_index("ix_announcements_day", "announcements", ["entity", "day"])
    op.create_index("ix_announcements_debut", "announcements", ["entity", "debut"])
    rows = []
    for row in old:
        told = row.correction or row.entry
        if (row.entity, told["text"]) in wordings:
            told["marks"] = ["reworded"]
        known = {"draft": _draft(told), "debut": row.id, "reached": row.entry["importance"]}
        rows.append({**row._asdict(), **known, "news_since": row.at})
    op.bulk_insert(table, rows)
