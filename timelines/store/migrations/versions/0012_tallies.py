"""Running totals of articles, by outcome and by entity and day."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_COVERAGE = """
    INSERT INTO coverage (entity, day, articles, accepted)
    SELECT entity, day, count(*), count(CASE WHEN coalesce(relevant, accepted) THEN 1 END)
    FROM matches LEFT JOIN labels USING (article, entity) GROUP BY entity, day
"""
_OUTCOMES = """
    INSERT INTO counters (name, value)
    SELECT 'outcome.' || outcome, count(*) FROM (
        SELECT CASE
            WHEN state = 'stored' THEN 'waiting'
            WHEN state <> 'read' THEN state
            WHEN EXISTS (SELECT 1 FROM matches WHERE article = id AND accepted) THEN 'accepted'
            WHEN EXISTS (SELECT 1 FROM matches WHERE article = id) THEN 'rejected'
            ELSE 'unrelated'
        END AS outcome FROM articles
    ) AS judged GROUP BY outcome
"""


def upgrade() -> None:
    owner = sa.ForeignKey("entities.id", ondelete="CASCADE")
    entity = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "coverage",
        sa.Column("entity", entity, owner, primary_key=True),
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("articles", sa.Integer(), nullable=False),
        sa.Column("accepted", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_labels_entity", "labels", ["entity"])
    op.execute(_COVERAGE)
    op.execute(_OUTCOMES)
