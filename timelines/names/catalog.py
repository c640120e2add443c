"""Reads the list of followed names. `tracking` changes it."""

from collections.abc import Collection

from newstext import slugify
from timelines.errors import NotFound
from timelines.service import Service
from timelines.settings import did_you_mean
from timelines.store.engine import schema
from timelines.store.names import backfills, entities
from timelines.store.names.entities import Tracked
from timelines.store.searching import entry_search
from timelines.store.writing import daybook, failures, standings


def followed(service: Service, tag: str | None = None) -> list[Tracked]:
    """Every followed name, or those with a tag, in the order of the alphabet."""
    with service.database.read() as connection:
        return entities.load(connection, entities.tagged(tag) if tag else None)


def page(
    service: Service, words: str, tag: str, limit: int, offset: int = 0
) -> tuple[list[Tracked], int]:
    """One page of those with these words in a name, alias or tag; and how many there are."""
    with service.database.read() as connection:
        whose = entry_search.entities_matching(words, tag)
        return entry_search.entity_page(connection, whose, limit, offset)


def by_slug(service: Service, slug: str) -> Tracked:
    with service.database.read() as connection:
        found = entities.by_slug(connection, slug) or entities.by_slug(connection, slugify(slug))
    if not found:
        raise NotFound(f"No name is followed as '{slug[:100]}'.")
    return found


def by_slugs(service: Service, slugs: Collection[str]) -> list[Tracked]:
    with service.database.read() as connection:
        return entities.load(connection, schema.entities.c.slug.in_(slugs))


def bearers(service: Service, name: str) -> list[Tracked]:
    """Those that have this as their name, slug or alias, however it is typed."""
    with service.database.read() as connection:
        return entities.bearing(connection, name)


def common_tags(service: Service, limit: int) -> list[str]:
    with service.database.read() as connection:
        return entry_search.common_tags(connection, limit)


def known_tag(service: Service, tag: str) -> str:
    """As it is stored, or NotFound if no name has it."""
    with service.database.read() as connection:
        tags = entities.all_tags(connection)
    if entities.fold(tag) not in tags:
        raise NotFound(f"No name has the tag '{tag}'.{did_you_mean(tag, tags)}")
    return entities.fold(tag)


def is_building(service: Service, tracked: Tracked) -> bool:
    """Whether the stored articles are yet to be read for it, or its first entries written."""
    with service.database.read() as connection:
        if backfills.is_waiting(connection, tracked.id):
            return True
        if standings.debuts_of(connection, tracked.id) or failures.days_of(connection, tracked.id):
            return False
        return bool(daybook.stale(connection, tracked.id).days)
