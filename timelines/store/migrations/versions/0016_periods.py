"""A month and a year are periods of their own, and every correction holds on to a draft."""

import json
from typing import Any

import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0016"
down_revision = "0015"

BATCH = 2000


def upgrade() -> None:
    op.execute("DELETE FROM drafts")  # they lack their evidence, and are written again
    for table in ("reports", "days", "drafts"):
        _key_by_precision(table)
    for name, kind, default in (
        ("precision", sa.Text(), "day"),
        ("wording", sa.Text(), "quoted"),
        ("rests_on", sa.Integer(), "1"),
    ):
        op.add_column("entries", sa.Column(name, kind, nullable=False, server_default=default))
    _give_corrections_drafts()
    _drop_edits("corrections", "id")
    _drop_edits("announcements", "entity", "id")
    _drop_edits("shown", "entity", "id", packed=_is_sqlite())


def _is_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"


def _key_by_precision(table: str) -> None:
    old = sa.inspect(op.get_bind()).get_pk_constraint(table)
    key = [*old["constrained_columns"], "precision"]
    op.add_column(table, sa.Column("precision", sa.Text(), nullable=False, server_default="day"))
    if not _is_sqlite():
        op.drop_constraint(str(old["name"]), table)
        op.create_primary_key(None, table, key)
        return
    options = {"sqlite_with_rowid": table != "reports"}
    named = {"pk": "pk_%(table_name)s"}
    if table == "days":  # a copied table loses the direction of an index
        op.drop_index("ix_days_weight", table)
    # SQLite 3.40 calls a table without rowids damaged unless its key's columns come first.
    others = [one["name"] for one in sa.inspect(op.get_bind()).get_columns(table)]
    order = (*key, *(name for name in others if name not in key))
    with op.batch_alter_table(
        table,
        recreate="always",
        partial_reordering=[order],
        table_kwargs=options,
        naming_convention=named,
    ) as batch:
        batch.drop_constraint(f"pk_{table}", type_="primary")
        batch.create_primary_key(f"pk_{table}", key)
    if table == "days":
        op.create_index("ix_days_weight", table, ["entity", sa.text("weight DESC"), "day"])


def _decoded(stored: Any) -> Any:
    if isinstance(stored, bytes):
        stored = zstandard.decompress(stored).decode()
    return json.loads(stored) if isinstance(stored, str) else stored


def _give_corrections_drafts() -> None:
    """Those of the first release knew only a sentence. The entry that showed it has the rest."""
    connection = op.get_bind()
    fields = ("id", "entity", "day", "sentence")
    table = sa.table("corrections", *map(sa.column, fields), sa.column("draft", sa.JSON()))
    shown = sa.table("shown", *map(sa.column, ("entity", "day", "id", "draft")))
    for row in connection.execute(sa.select(table)).all():
        if row.draft:
            continue
        of_day = sa.select(shown.c.draft).where(
            shown.c.entity == row.entity, shown.c.day == row.day
        )
        drafts = map(_decoded, connection.scalars(of_day.order_by(shown.c.id)).all())
        source = {"url": "", "outlet": "", "title": "", "published": str(row.day)}
        bare = {"text": row.sentence, "sources": [source | {"sentence": row.sentence}], "terms": {}}
        draft = next((d for d in drafts if d["sources"][0]["sentence"] == row.sentence), bare)
        connection.execute(table.update().where(table.c.id == row.id).values(draft=draft))
    options = {"sqlite_autoincrement": True}
    with op.batch_alter_table("corrections", table_kwargs=options) as batch:
        batch.drop_column("sentence")
        batch.alter_column("draft", existing_type=sa.JSON(), nullable=False)


def _drop_edits(name: str, *key: str, packed: bool = False) -> None:
    connection = op.get_bind()
    columns: list[sa.ColumnClause[Any]] = [sa.column(one) for one in key]
    table = sa.table(name, *columns, sa.column("draft", None if packed else sa.JSON()))
    query = remaining = sa.select(table).order_by(*columns).limit(BATCH)
    saving = table.update().where(*(one == sa.bindparam(f"old_{one.name}") for one in columns))
    while rows := connection.execute(remaining).all():
        changed = []
        for *found, stored in rows:
            draft: Any = {k: value for k, value in _decoded(stored).items() if k != "edits"}
            if packed:
                draft = zstandard.compress(json.dumps(draft).encode())
            changed.append(
                {"draft": draft, **{f"old_{k}": v for k, v in zip(key, found, strict=True)}}
            )
        connection.execute(saving, changed)
        remaining = query.where(sa.tuple_(*columns) > tuple(rows[-1][:-1]))
