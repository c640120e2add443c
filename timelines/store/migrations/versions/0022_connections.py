"""What was last worked out of each name's connections."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "connections",
        sa.Column("entity", Id, sa.ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("inputs", sa.Text(), nullable=False),
        sa.Column("found", sa.JSON(), nullable=False),
        sa.Column("readings", sa.JSON(), nullable=False),
    )
