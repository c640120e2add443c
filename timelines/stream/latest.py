"""The compacted topic's message for an entity, from what the store holds now."""

from sqlalchemy import Connection

from timelines.store.names import entities
from timelines.store.writing import standings
from timelines.stream import LATEST, Message
from timelines.stream.messages import latest_message


def latest_timeline(connection: Connection, slug: str) -> Message:
    """The message for the compacted topic. It clears an entity that is not tracked."""
    tracked = entities.by_slug(connection, slug)
    if not tracked or not (standing := standings.of(connection, tracked.id)):
        return Message(LATEST, slug, None)
    entries = standings.entries_of(connection, tracked.id)
    return latest_message(slug, tracked.name, standing.version, entries)
