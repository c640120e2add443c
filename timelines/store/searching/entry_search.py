"""Finds entities and entries by their words, a page at a time."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select, true

from newstext import slugify
from newstext.query import Query, opening
from summarize import Entry
from timelines.store.engine.schema import entities, entries, tags
from timelines.store.names import entities as tracked
from timelines.store.names.entities import Tracked, fold
from timelines.store.updates.learned import Learned
from timelines.store.writing.standings import as_entry

_PUNCTUATION = "\"'“”‘’,;?"


def entities_matching(text: str = "", tag: str = "") -> ColumnElement[bool]:
    """Every word is in the name, accents aside, or in an alias; or it is a tag."""
    aliases = entities.c.definition["aliases"].as_string()
    found = (
        entities.c.folded_name.contains(fold(word), autoescape=True)
        | entities.c.slug.contains(slugify(word))
        | aliases.icontains(word, autoescape=True)
        | tracked.tagged(word)
        for word in _words(text)
    )
    return and_(tracked.tagged(tag) if tag else true(), *found)


def entity_page(
    connection: Connection, where: ColumnElement[bool], limit: int, offset: int = 0
) -> tuple[list[Tracked], int]:
    """One page, by name, and how many there are in all."""
    query = select(entities.c.id).where(where).order_by(entities.c.folded_name, entities.c.id)
    ids = connection.scalars(query.limit(limit).offset(offset)).all()
    total = connection.scalar(select(func.count()).select_from(entities).where(where))
    return tracked.load(connection, entities.c.id.in_(ids)), total or 0


def entries_with(connection: Connection, query: Query, whose: ColumnElement[bool]) -> list[Learned]:
    """The standing entries whose text, with their entity's name, meets a query. Latest first."""
    # The store cannot fold accents, so it only rules out plain lines that lack a word's start.
    has_accents = entries.c.text.regexp_match("[À-ɏḀ-ỿ]")
    likely = (
        or_(*(_may_have(opening(max(one.words, key=len))) for t in group for one in t.spellings))
        for group in query.wanted
    )
    rows = select(*entities.c["slug", "name"], entries).join_from(entries, entities)
    rows = rows.where(whose, and_(true(), *likely) | has_accents)
    return [
        Learned(row.slug, row.name, as_entry(row), row.learned, row.updated)
        for row in connection.execute(rows.order_by(entries.c.day.desc(), entries.c.id))
        if query.matches(f"{row.name}. {row.text}")
    ]


def _may_have(letters: str) -> ColumnElement[bool]:
    return entries.c.text.icontains(letters) | entities.c.slug.contains(letters)


def last_entries(connection: Connection, wanted: Collection[int]) -> dict[int, Entry]:
    """The entry with which each standing timeline ends."""
    rows = select(entries).where(entries.c.entity.in_(wanted))
    ordered = connection.execute(rows.order_by(entries.c.day, entries.c.importance))
    return {entity: as_entry(row) for entity, row in {row.entity: row for row in ordered}.items()}


def common_tags(connection: Connection, limit: int) -> list[str]:
    query = select(tags.c.tag).group_by(tags.c.tag).order_by(func.count().desc(), tags.c.tag)
    return sorted(connection.scalars(query.limit(limit)))


def _words(text: str) -> list[str]:
    return [word.strip(_PUNCTUATION) or word for word in text.split()]
