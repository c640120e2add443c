"""Sessions that were ended before their time."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "sign_outs",
        sa.Column("session", sa.Text(), primary_key=True),
        sa.Column("until", sa.DateTime(), nullable=False),
    )
