"""The stored articles that may name an entity. The index proposes, and the matcher decides."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, func, select, update

from newstext import NameIndex
from newstext.query import Query, Term
from newstext.words import fold
from timelines.store.archive import search_index
from timelines.store.archive.articles import Stored
from timelines.store.archive.indexability import LETTERS, SIGNS, is_plain
from timelines.store.engine.schema import DOUBTED, articles
from timelines.store.names import matches
from timelines.store.names.entities import Tracked

_NOT_PLAIN = select(articles.c.id).where(DOUBTED)


def proposed(connection: Connection, tracked: Tracked) -> set[int] | None:
    """The plain articles that may name it, and all that did. None if the index cannot say."""
    clues = NameIndex([tracked.entity]).clues()
    if clues is None or not _reads_like_the_matcher(connection):
        return None
    found = set(matches.articles_of(connection, tracked.id))
    for clue in clues:
        query = Query(tuple(tuple(Term((word,)) for word in any_of) for any_of in clue))
        found.update(
            connection.scalars(select(search_index.matching(connection, query).subquery()))
        )
    return found


def unindexed(connection: Connection) -> Sequence[int]:
    """Those that must be read for every name."""
    return connection.scalars(_NOT_PLAIN).all()


def note_plain(connection: Connection, read: Collection[Stored]) -> None:
    """An article from before plainness was recorded is read for every name until this is done."""
    by_id = {stored.id: stored for stored in read}
    doubted = connection.scalars(_NOT_PLAIN.where(articles.c.id.in_(by_id)))
    rows = [
        {"article": id, "read": by_id[id].revision}
        for id in sorted(doubted)
        if is_plain(by_id[id].article)
    ]
    if rows:
        same = (articles.c.id == bindparam("article")) & (articles.c.revision == bindparam("read"))
        connection.execute(update(articles).where(same).values(plain=True), rows)


def _reads_like_the_matcher(connection: Connection) -> bool:
    """With the locale "C", PostgreSQL takes every sign beyond ASCII for a letter."""
    if connection.dialect.name == "sqlite":
        return True
    written = func.search_words("a".join(SIGNS) + LETTERS)
    plain = func.search_words("a".join(" " * len(SIGNS)) + fold(LETTERS))
    return bool(connection.scalar(select(written == plain)))
