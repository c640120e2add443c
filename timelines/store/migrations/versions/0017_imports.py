"""Imports that can be undone, stories that share an address, and each article's publisher."""

import re

import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0017"
down_revision = "0016"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

_AGENCIES = {
    "Reuters": "Reuters|REUTERS|Thomson Reuters Foundation",
    "Associated Press": "AP|Associated Press",
    "AFP": "AFP|Agence France-Presse",
    "Bloomberg": "Bloomberg(?: Opinion| News)?",
    "dpa": "dpa|DPA",
    **{name: name for name in ("EFE", "ANSA", "UPI", "PTI", "Xinhua", "Kyodo", "Yonhap")},
}
_DATELINE = re.compile(
    r"^(?:(?:[^\sa-z(]\S*|am|an|de|del|der|es|la) ){0,8}(?<!Press )(?<!Presse )"
    rf"\((?:({')|('.join(_AGENCIES.values())}))\) ?[-–—]",
    re.MULTILINE,
)


def upgrade() -> None:
    for column in (
        sa.Column("publisher", sa.Text(), nullable=False, server_default=""),
        sa.Column("edition", sa.Text(), nullable=False, server_default=""),
        sa.Column("address", sa.Text()),
        sa.Column("last_import", Id, nullable=False, server_default="0"),
        sa.Column("import_row", Id, nullable=False, server_default="0"),
        sa.Column("unnamed", sa.DateTime()),
    ):
        op.add_column("articles", column)
    op.create_index("ix_articles_address", "articles", ["address"])
    op.create_table(
        "imports",
        sa.Column("id", Id, primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("started", sa.DateTime(), nullable=False),
        sa.Column("articles", sa.Integer(), nullable=False),
        sa.Column("known", sa.Integer(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "fallbacks",
        sa.Column("article", Id, sa.ForeignKey("articles.id"), primary_key=True),
        sa.Column("last_import", Id, primary_key=True),
        sa.Column("import_row", Id, primary_key=True),
        sa.Column("seen", sa.DateTime(), primary_key=True),
        sa.Column("digest", sa.Text(), primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "spares",
        sa.Column("article", Id, sa.ForeignKey("articles.id"), primary_key=True),
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("version", sa.JSON(), nullable=False),
    )
    op.create_table(
        "clues",
        sa.Column("clue", sa.Text(), primary_key=True),
        sa.Column("article", Id, sa.ForeignKey("articles.id"), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_clues_article", "clues", ["article"])
    op.create_index("ix_versions_article", "versions", ["article"])
    _name_publishers()


def _name_publishers() -> None:
    connection, credited = op.get_bind(), []
    op.execute("UPDATE articles SET publisher = CASE source WHEN '' THEN outlet ELSE source END")
    texts = sa.text("SELECT article, text FROM texts").execution_options(yield_per=500)
    for article, stored in connection.execute(texts):
        text = stored if isinstance(stored, str) else zstandard.decompress(stored).decode()
        if (dateline := _DATELINE.search(text, 0, 400)) and dateline.lastindex:
            credited.append({"id": article, "agency": list(_AGENCIES)[dateline.lastindex - 1]})
    if credited:
        crediting = sa.text("UPDATE articles SET publisher = :agency WHERE id = :id")
        connection.execute(crediting, credited)
