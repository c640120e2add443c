"""Each text's other spellings, for the search index. `migrate` fills them in afterwards."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("texts", sa.Column("spellings", sa.Text()))
    if op.get_bind().dialect.name == "postgresql":
        op.execute("CREATE INDEX search_spellings ON texts USING gin (search_words(spellings))")
