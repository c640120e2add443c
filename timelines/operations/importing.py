"""Puts articles from files on the stream, lists the imports, and undoes one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from newstext import Article
from newstext.cleaning import clean_line
from newstext.editions import no_editions_yet
from newstext.plurals import counted
from timelines.batching import chunks
from timelines.errors import NotFound
from timelines.service import Service
from timelines.store.archive import articles, imports, merging
from timelines.store.archive.editions import unlinked
from timelines.store.archive.imports import Import
from timelines.store.engine import schema
from timelines.store.names import entities, matches
from timelines.stream import Message
from timelines.stream.messages import relevant_message

__all__ = ["Import", "Undone", "import_articles", "listed", "undo"]

BATCH = 250


class Undone(NamedTuple):
    """How many articles were removed, and how many are as another arrival had them."""

    removed: int
    restored: int

    def __str__(self) -> str:
        if not any(self):
            return "No stored article came from it, and none will."
        restored = f", and gave {self.restored:,} their earlier version" * bool(self.restored)
        return f"Removed {counted(self.removed, 'article')}{restored}."


def import_articles(
    service: Service, arrivals: Iterable[Article], name: str = "Python"
) -> tuple[int, int]:
    """Returns how many articles were queued, and how many were known already.

    Rows that are versions of one article count once, and the last of them wins.
    """
    seen, number = service.clock(), 0
    outcomes: dict[str, bool] = {}  # by article, whether its last row was known
    known = 0
    with no_editions_yet() as editions:
        for batch in chunks(enumerate(arrivals, 1), BATCH):
            with service.database.write() as connection:
                number = number or imports.begin(connection, clean_line(name)[:500], seen)
                rows = [replace(one, seen=seen, imported=(number, row)) for row, one in batch]
                rows = unlinked(connection, rows)
                current = articles.current_versions(connection, [one.digest for one in rows])
                # What is known needs no queue, but must outrank older imports that still wait.
                merging.merge(connection, [one for one in rows if one.digest in current])
                for one in rows:
                    key, is_known = editions.place(one).key, one.digest in current
                    known += is_known - outcomes.get(key, False)
                    outcomes[key] = is_known
                imports.change(connection, number, articles=len(outcomes) - known, known=known)
            service.submit(one for one in rows if one.digest not in current)
    return len(outcomes) - known, known


def listed(service: Service, most: int | None = None) -> list[Import]:
    """The latest first."""
    with service.database.read() as connection:
        return imports.latest(connection, most)


def undo(service: Service, number: int) -> Undone:
    """Leave the articles as if this import had never been made. To repeat it does no harm."""
    with service.database.write() as connection:
        imports.change(connection, number, undone=True)
        if not imports.numbered(connection, [number]):
            raise NotFound(f"There is no import {number}. `timelines imports list` shows them.")
        merging.forget_fallbacks(connection, number)
        supplied = merging.supplied_by(connection, number)
    removed = 0
    for ids in chunks(supplied, BATCH):
        with service.database.write() as connection:
            restored, orphans = merging.fall_back(connection, number, ids)
            retractions = _remove(connection, orphans)
        service.submit(stored.article for stored in restored)
        service.stream.publish(retractions)
        removed += len(orphans)
    return Undone(removed, len(supplied) - removed)


def _remove(connection: Connection, ids: Sequence[int]) -> list[Message]:
    gone = {one.id: one for one in articles.load(connection, schema.articles.c.id.in_(ids))}
    names = {one.id: one for one in entities.load(connection)}
    revisions = {id: one.revision for id, one in names.items()}
    lost = matches.replace(connection, [*gone.values()], revisions, [], live=False)
    articles.remove(connection, ids)
    return [relevant_message(names[e].slug, gone[a].article) for a, e in sorted(lost)]
