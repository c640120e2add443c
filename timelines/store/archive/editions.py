"""Finds the stored article that an arrival is a version of, where several share an address."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, or_, select

from newstext import Article
from newstext.editions import clues, no_editions_yet
from newstext.urls import address_key
from timelines.batching import chunks
from timelines.store.archive.articles import load, short_key
from timelines.store.engine import schema
from timelines.store.engine.database import put
from timelines.store.engine.schema import articles, versions


def place(connection: Connection, arrivals: Sequence[Article]) -> list[Article]:
    """The arrivals with their `edition`. A version that came before goes where it went then."""
    earlier = select(versions.c.digest, articles.c.edition).join(articles)
    earlier = earlier.where(versions.c.digest.in_([one.digest for one in arrivals]))
    went_to = {row.digest: row.edition for row in connection.execute(earlier)}
    new = [a for a in arrivals if a.url and a.edition is None and a.digest not in went_to]
    with no_editions_yet() as editions:
        for stored in _neighbours(connection, new):
            editions.place(stored)
        return [
            editions.place(replace(one, edition=went_to.get(one.digest, one.edition)))
            for one in arrivals
        ]


def unlinked(connection: Connection, arrivals: Sequence[Article]) -> list[Article]:
    """Without its link, each that is stored without one: with it, it would be a second article."""
    bare = [replace(one, url="") for one in arrivals]
    keys = [short_key(one.key) for one in bare]
    query = select(articles.c.key, articles.c.source).where(articles.c.key.in_(keys))
    sources = {row.key: row.source for row in connection.execute(query)}
    return [
        twin if sources.get(key) == one.source else one
        for one, twin, key in zip(arrivals, bare, keys, strict=True)
    ]


def note_clues(connection: Connection, placed: Sequence[tuple[int, Article]]) -> None:
    """The first article at an address needs none, since every arrival is compared with it."""
    ids = {short_key(clue): id for id, one in placed if one.edition for clue in clues(one)}
    put(connection, schema.clues, [{"clue": clue, "article": ids[clue]} for clue in sorted(ids)])


def _neighbours(connection: Connection, new: Sequence[Article]) -> list[Article]:
    """The first stored article at each address, and the others there that share a clue."""
    addresses = [short_key(address_key(one.url)) for one in new]
    taken = set(connection.scalars(select(articles.c.key).where(articles.c.key.in_(addresses))))
    if not taken:
        return []
    crowded = (one for one, address in zip(new, addresses, strict=True) if address in taken)
    ids: set[int] = set()
    for some in chunks({short_key(clue) for one in crowded for clue in clues(one)}):
        holders = select(schema.clues.c.article).where(schema.clues.c.clue.in_(some))
        ids.update(connection.scalars(holders))
    wanted = or_(articles.c.key.in_(taken), articles.c.id.in_(ids))
    return [stored.article for stored in load(connection, wanted, even_pruned=True)]
