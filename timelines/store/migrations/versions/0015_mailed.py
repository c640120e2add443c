"""The events that each digest has told."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "mailed",
        sa.Column("digest", Id, sa.ForeignKey("digests.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("event", sa.Text(), primary_key=True),
        sqlite_with_rowid=False,
    )
    # What was announced before a digest's last mail may have been in one, and so is corrected.
    op.execute(
        "INSERT INTO mailed (digest, event) SELECT DISTINCT digests.id, announcements.debut"
        " FROM digests JOIN announcements ON announcements.at < digests.covered"
        " WHERE digests.sent IS NOT NULL"
    )
