"""Why a listed page gave no article."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("links", sa.Column("cause", sa.Text(), nullable=False, server_default=""))
    op.execute(
        "UPDATE links SET cause = 'it gave no article' WHERE NOT whole AND host != '' "
        "AND url != '' AND (failures > 0 OR (due IS NULL AND digest = ''))"
    )
    unread = sa.text("cause != ''")
    op.create_index(
        "ix_links_unread", "links", ["source_id"], sqlite_where=unread, postgresql_where=unread
    )
