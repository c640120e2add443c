"""Completes the drafts that migrations made from the first release's entries."""

from sqlalchemy import Connection, select, update

from summarize.english.terms import vector
from timelines.store.engine.schema import announcements, corrections, shown


def add_terms(connection: Connection) -> None:
    """By its terms, an old id or correction finds its event when that is told in other words."""
    for table in (shown, announcements, corrections):
        key = table.primary_key.columns
        for *ids, draft in connection.execute(select(*key, table.c.draft)).all():
            same = (column == id for column, id in zip(key, ids, strict=True))
            terms = vector(draft["sources"][0]["sentence"])
            connection.execute(update(table).where(*same).values(draft=draft | {"terms": terms}))
