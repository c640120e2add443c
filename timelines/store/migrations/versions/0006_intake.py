"""What the crawler knows of a source's pages and of a reused address; look-ups; uploads."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("links", sa.Column("edition", sa.Text(), nullable=False, server_default=""))
    op.add_column("sources", sa.Column("page_error", sa.Text(), nullable=False, server_default=""))
    op.add_column(
        "sources", sa.Column("page_failures", sa.Integer(), nullable=False, server_default="0")
    )
    op.create_table(
        "lookups",
        sa.Column("entity", Id, sa.ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("page", sa.Text(), nullable=False),
        sa.Column("guessed_kind", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("due", sa.DateTime()),
    )
    op.create_table(
        "uploads",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.Column("changed", sa.DateTime(), nullable=False),
    )
