"""What the editor is asked, what it answered, and what came of that."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _required(name: str, kind: Any, default: Any = None, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default, **options)


def _entity(**options: Any) -> sa.Column[int]:
    return sa.Column("entity", Id, sa.ForeignKey("entities.id", ondelete="CASCADE"), **options)


def upgrade() -> None:
    op.create_table(
        "editor_state",
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        _required("address", sa.Text(), ""),
        _required("model", sa.Text(), ""),
        sa.Column("in_use", sa.Text()),
        _required("language", sa.Text(), ""),
        _required("is_live", sa.Boolean(), sa.false()),
        _required("trouble", sa.Text(), ""),
        _required("troubles", sa.Integer(), "0"),
        sa.Column("paused_until", sa.DateTime()),
    )
    op.create_table(
        "editor_spending",
        sa.Column("day", sa.Date(), primary_key=True),
        _required("requests", sa.Integer()),
        _required("tokens", sa.BigInteger()),
    )
    op.create_table(
        "editor_answers",
        sa.Column("hash", sa.Text(), primary_key=True),
        sa.Column("model", sa.Text(), primary_key=True),
        _required("answer", sa.Text()),
        _required("at", sa.DateTime()),
    )
    op.create_table(
        "editor_requests",
        sa.Column("id", Id, primary_key=True),
        _required("hash", sa.Text(), index=True),
        _entity(index=True),
        _required("request", sa.JSON()),
        _required("tokens", sa.Integer()),
        _required("urgency", sa.Integer()),
        _required("due", sa.DateTime()),
        _required("sent", sa.Boolean(), sa.false()),
        _required("attempts", sa.Integer(), "0"),
        _required("failure", sa.Text(), ""),
        _required("given_up", sa.Boolean(), sa.false()),
    )
    op.create_table(
        "editor_pieces",
        _entity(primary_key=True),
        sa.Column("first", sa.Date(), primary_key=True),
        _required("last", sa.Date()),
        _required("inputs", sa.Text()),
        _required("waiting", sa.JSON()),
        sa.Column("rests_until", sa.DateTime()),
        _required("hurried", sa.JSON()),
        _required("news", sa.JSON()),
        sa.Column("held_until", sa.DateTime(), index=True),
        _required("faults", sa.JSON()),
        _required("edited", sa.JSON()),
        _required("asked", sa.JSON()),
    )
