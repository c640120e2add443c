"""Reads across the standing timelines: what was learned last, and entries by their words."""

from collections.abc import Collection
from datetime import date

from timelines.reading.narrowing import read_query
from timelines.service import Service
from timelines.store.engine import schema
from timelines.store.names.entities import Tracked
from timelines.store.searching import entry_search
from timelines.store.updates import learned
from timelines.store.updates.learned import Learned
from timelines.store.writing import standings


def latest(service: Service, limit: int, tag: str = "") -> list[Learned]:
    with service.database.read() as connection:
        return learned.latest(connection, entry_search.entities_matching(tag=tag), limit=limit)


def latest_of(service: Service, tracked: Tracked, limit: int) -> list[Learned]:
    with service.database.read() as connection:
        return learned.latest(connection, schema.entities.c.id == tracked.id, limit=limit)


def search(
    service: Service, words: str, tag: str, limit: int, offset: int = 0
) -> tuple[list[Learned], int]:
    """One page of the entries that meet a query, latest first; and how many there are."""
    with service.database.read() as connection:
        whose = entry_search.entities_matching(tag=tag)
        found = entry_search.entries_with(connection, read_query(words), whose)
    return found[offset : offset + limit], len(found)


def endings(service: Service, names: Collection[Tracked]) -> dict[int, tuple[date, str]]:
    """By entity id, the day and text with which each timeline ends."""
    with service.database.read() as connection:
        return entry_search.last_entries(connection, [one.id for one in names])


def lengths(service: Service) -> dict[int, int]:
    """By entity id, how many entries each timeline has, if any."""
    with service.database.read() as connection:
        return standings.lengths(connection)
