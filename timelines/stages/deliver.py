"""changes -> subscribers' topics: publishes the events that the store holds, in order."""

from collections.abc import Sequence

from timelines.service import Service
from timelines.store.updates import change_log
from timelines.stream import EVENTS, Record, entity_topic
from timelines.stream.latest import latest_timeline
from timelines.stream.messages import change_json, encode, read_slug

BATCH = 100


def deliver_batch(service: Service, records: Sequence[Record]) -> None:
    for slug in sorted({read_slug(record) for record in records}):
        _deliver(service, slug)


def _deliver(service: Service, slug: str) -> None:
    topics = [EVENTS, entity_topic(slug)] if service.settings.entity_topics else [EVENTS]
    sent = None
    while True:
        with service.database.read() as connection:
            waiting = change_log.undelivered(connection, slug)
            if not (waiting or sent):
                return
            latest = latest_timeline(connection, slug)
        # Looking again after sending means that a stalled worker cannot have the last word.
        if not waiting and latest == sent:
            return
        messages = [
            encode(topic, slug, change_json(change)) for change in waiting for topic in topics
        ]
        service.stream.publish(messages if latest == sent else [*messages, latest])
        sent = latest
        with service.database.write() as connection:
            change_log.mark_delivered(connection, waiting)
