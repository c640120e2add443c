"""changes -> subscribers' topics: publishes the events that the store holds, in order."""

from collections.abc import Sequence

from sqlalchemy import Connection

from timelines.messages import encode, event_json, latest_message, read_slug
from timelines.service import Service
from timelines.store import entities, events, standings
from timelines.stream import EVENTS, LATEST, Message, Record, entity_topic

BATCH = 100


def deliver_batch(service: Service, records: Sequence[Record]) -> None:
    for slug in sorted({read_slug(record) for record in records}):
        _deliver(service, slug)


def _deliver(service: Service, slug: str) -> None:
    topics = [EVENTS, entity_topic(slug)] if service.settings.entity_topics else [EVENTS]
    sent = None
    while True:
        with service.database.read() as connection:
            waiting = events.undelivered(connection, slug)
            if not (waiting or sent):
                return
            latest = latest_timeline(connection, slug)
        # Looking again after sending means that a stalled worker cannot have the last word.
        if not waiting and latest == sent:
            return
        messages = [encode(topic, slug, event_json(event)) for event in waiting for topic in topics]
        service.stream.publish(messages if latest == sent else [*messages, latest])
        sent = latest
        with service.database.write() as connection:
            events.mark_delivered(connection, waiting)


def latest_timeline(connection: Connection, slug: str) -> Message:
    """The message for the compacted topic. It clears an entity that is not tracked."""
    tracked = entities.by_slug(connection, slug)
    if not tracked or not (standing := standings.of(connection, tracked.id)):
        return Message(LATEST, slug, None)
    entries = standings.entries_of(connection, tracked.id)
    return latest_message(slug, tracked.name, standing.version, entries)
