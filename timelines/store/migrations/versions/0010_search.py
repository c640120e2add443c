"""The index of the articles' words, and the outlets that are muted."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_index("ix_articles_published", "articles", ["published"])
    op.create_table(
        "mutes",
        sa.Column("id", Id, primary_key=True),
        sa.Column("entity", Id, sa.ForeignKey("entities.id", ondelete="CASCADE")),
        sa.Column("outlet", sa.Text(), nullable=False, index=True),
    )
    for statement in _sqlite() if op.get_bind().dialect.name == "sqlite" else _postgresql():
        op.get_bind().exec_driver_sql(statement)


def _sqlite() -> list[str]:
    """The text comes first, since each word of a later column costs two more bytes."""
    return [
        "CREATE VIRTUAL TABLE search_index USING fts5"
        "(text, title, content='', tokenize='porter unicode61 remove_diacritics 2')",
        "INSERT INTO search_index (rowid, title, text) "
        "SELECT id, title, text FROM articles JOIN texts ON article = id ORDER BY id",
    ]


def _postgresql() -> list[str]:
    """Words are split and stemmed as on SQLite: none is dropped, and "a.com" is two."""
    plain = "$1"
    if op.get_bind().scalar(sa.text("SHOW server_encoding")) == "UTF8":
        plain = r"regexp_replace(normalize($1, NFD), '[\u0300-\u036f]', '', 'g')"
    schema = op.get_bind().scalar(sa.text("SELECT quote_ident(current_schema())"))
    return [
        "CREATE TEXT SEARCH DICTIONARY search_stems (TEMPLATE = snowball, LANGUAGE = porter)",
        "CREATE TEXT SEARCH CONFIGURATION search_english (COPY = simple)",
        "ALTER TEXT SEARCH CONFIGURATION search_english "
        "ALTER MAPPING FOR asciiword, word WITH search_stems",
        "CREATE FUNCTION search_plain(text) RETURNS text IMMUTABLE PARALLEL SAFE LANGUAGE sql "
        f"AS $$ SELECT regexp_replace({plain}, '[./@:_<>&+~-]', ' ', 'g') $$",
        # The cost keeps the planner from ever reading the texts in place of the index.
        "CREATE FUNCTION search_words(text) RETURNS tsvector IMMUTABLE PARALLEL SAFE "
        "LANGUAGE plpgsql COST 100000 AS $$ BEGIN RETURN "
        f"to_tsvector('{schema}.search_english', {schema}.search_plain(left($1, 300000))); END $$",
        "CREATE INDEX search_texts ON texts USING gin (search_words(text))",
        "CREATE INDEX search_titles ON articles USING gin (search_words(title))",
    ]
