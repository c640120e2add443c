"""The messages that could not be handled: listing, replaying and dropping them."""

from collections.abc import Collection

from timelines.errors import NotFound
from timelines.service import Service
from timelines.store.operations import dead_letters
from timelines.store.operations.dead_letters import DeadLetter
from timelines.stream import Message

__all__ = ["DeadLetter", "drop", "listed", "replay"]


def listed(service: Service) -> list[DeadLetter]:
    """The latest first."""
    with service.database.read() as connection:
        return dead_letters.latest(connection)


def replay(service: Service, ids: Collection[int] | None = None) -> int:
    """Put these, or all, back on their topics. Returns how many."""
    chosen = _chosen(service, ids)
    for letter in chosen:
        with service.database.read() as connection:
            kept = dead_letters.message(connection, letter)
        service.stream.publish([Message(*kept)] if kept else [])
        with service.database.write() as connection:
            dead_letters.remove(connection, letter)
    return len(chosen)


def drop(service: Service, ids: Collection[int] | None = None) -> int:
    """Delete these, or all, for good. Returns how many."""
    chosen = _chosen(service, ids)
    with service.database.write() as connection:
        for letter in chosen:
            dead_letters.remove(connection, letter)
    return len(chosen)


def _chosen(service: Service, ids: Collection[int] | None) -> list[int]:
    known = {letter.id for letter in listed(service)}
    if unknown := set(ids or ()) - known:
        raise NotFound(f"There is no dead letter {min(unknown)}.")
    return sorted(known if ids is None else set(ids))
