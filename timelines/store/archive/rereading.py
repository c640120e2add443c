"""Works out again what the store derives from each article's text alone."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select, update

from newstext import Document
from timelines.store.archive import articles, search_index
from timelines.store.archive.articles import Stored
from timelines.store.archive.spellings import other_spellings
from timelines.store.engine import schema

BATCH = 500


def reread_all(connection: Connection) -> None:
    reached = 0
    while batch := articles.load(connection, schema.articles.c.id > reached, BATCH):
        _respell(connection, batch)
        _admit_readable(connection, batch)
        reached = batch[-1].id


def _admit_readable(connection: Connection, batch: Sequence[Stored]) -> None:
    """What they report is read for each name by the upgrade that a new method starts."""
    columns = schema.articles.c
    among = columns.id.between(batch[0].id, batch[-1].id)
    foreign = set(connection.scalars(select(columns.id).where(among, columns.state == "foreign")))
    judged = [(one, Document(one.article).is_readable) for one in batch if one.id in foreign]
    articles.mark_judged(connection, judged)


def _respell(connection: Connection, batch: Sequence[Stored]) -> None:
    spelt = {one.id: other_spellings(one.article.title, one.article.text) for one in batch}
    rows = [{"id": id, "spellings": spellings} for id, spellings in spelt.items() if spellings]
    if rows:
        ids = [id for id in spelt if spelt[id]]
        search_index.forget(connection, ids)
        own = schema.texts.c.article == bindparam("id")
        connection.execute(update(schema.texts).where(own), rows)
        search_index.add(connection, ids)
