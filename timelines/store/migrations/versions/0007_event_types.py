"""Each standing entry has the type of its event."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("entries", sa.Column("type", sa.Text, nullable=False, server_default="other"))
