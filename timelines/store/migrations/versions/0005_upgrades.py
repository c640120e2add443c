"""Fingerprints, retired entries and failures. All that was derived before is of unknown make."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    columns: list[sa.Column[Any]] = [
        sa.Column("matched_by", sa.Text(), nullable=False, server_default=""),
        sa.Column("written_by", sa.Text(), nullable=False, server_default=""),
        sa.Column("upgrading", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("upgraded", sa.DateTime()),
    ]
    for column in columns:
        op.add_column("standings", column)
    op.execute(
        "UPDATE standings SET matched_by = 'unknown', written_by = 'unknown', upgrading = TRUE"
    )
    op.create_table(
        "retired_entries",
        sa.Column("entity", Id, sa.ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("entry", sa.JSON(), nullable=False),
    )
    op.create_table(
        "failures",
        sa.Column("subject", sa.Text(), primary_key=True),
        sa.Column("entity", Id, sa.ForeignKey("entities.id", ondelete="CASCADE"), index=True),
        sa.Column("day", sa.Date()),
        sa.Column("article", Id, sa.ForeignKey("articles.id")),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
    )
