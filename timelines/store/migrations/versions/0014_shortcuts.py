"""What lets a new name be looked up in the index, and an unchanged timeline be served again."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column(
        "articles", sa.Column("plain", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    doubted = ~sa.column("plain", sa.Boolean()) & (sa.column("state") != "pruned")
    op.create_index(
        "ix_articles_doubted", "articles", ["id"], sqlite_where=doubted, postgresql_where=doubted
    )
    op.add_column(
        "standings", sa.Column("drafted", sa.Integer(), nullable=False, server_default="0")
    )
