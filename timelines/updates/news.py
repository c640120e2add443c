"""Reads across the standing timelines: what was learned last, and entries by their words."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime

from summarize import Entry
from timelines.names import catalog
from timelines.reading.narrowing import read_query
from timelines.service import Service
from timelines.store.engine import schema
from timelines.store.names.entities import Tracked
from timelines.store.searching import entry_search
from timelines.store.updates import learned
from timelines.store.updates.learned import Learned
from timelines.store.writing import standings


def latest(service: Service, limit: int | None, tag: str = "") -> list[Learned]:
    with service.database.read() as connection:
        return learned.latest(connection, entry_search.entities_matching(tag=tag), limit=limit)


def latest_of(service: Service, tracked: Tracked, limit: int) -> list[Learned]:
    with service.database.read() as connection:
        return learned.latest(connection, schema.entities.c.id == tracked.id, limit=limit)


def is_new(news_since: datetime | None, seen: datetime | None) -> bool:
    """To one who has `seen` the news up to then. Nothing is new at a first look."""
    return bool(seen and news_since and news_since > seen)


def novelty(
    service: Service, tag: str, seen: Callable[[Tracked], datetime | None]
) -> Callable[[Learned], bool]:
    """Tells what is new to one who has `seen` each name's news up to some time."""
    marks = {one.slug: seen(one) for one in catalog.followed(service, tag)}
    return lambda one: is_new(one.news_since, marks.get(one.slug))


def by_name(events: Iterable[Learned]) -> list[list[Learned]]:
    """In their order, each name's together."""
    groups: dict[str, list[Learned]] = {}
    for one in events:
        groups.setdefault(one.slug, []).append(one)
    return list(groups.values())


def search(
    service: Service, words: str, tag: str, limit: int, offset: int = 0
) -> tuple[list[Learned], int]:
    """One page of the entries that meet a query, latest first; and how many there are."""
    with service.database.read() as connection:
        whose = entry_search.entities_matching(tag=tag)
        found = entry_search.entries_with(connection, read_query(words), whose)
    return found[offset : offset + limit], len(found)


def endings(service: Service, names: Collection[Tracked]) -> dict[int, Entry]:
    """By entity id, the day and text with which each timeline ends."""
    with service.database.read() as connection:
        return entry_search.last_entries(connection, [one.id for one in names])


def lengths(service: Service) -> dict[int, int]:
    """By entity id, how many entries each timeline has, if any."""
    with service.database.read() as connection:
        return standings.lengths(connection)
