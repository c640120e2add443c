"""relevant -> changes: rewrites the timelines whose days have changed."""

from collections.abc import Sequence
from threading import Event

from timelines.messages import change_message, read_slug
from timelines.service import Service
from timelines.stages.loop import Stopping
from timelines.stages.refresh import refresh
from timelines.store import events
from timelines.stream import Record

# One refresh covers all of an entity's messages, so a large batch costs no more than a small one.
BATCH = 5000


def summarize_batch(service: Service, stop: Event, records: Sequence[Record]) -> None:
    for slug in sorted({read_slug(record) for record in records}):
        if stop.is_set():
            raise Stopping("stopped")
        update_timeline(service, slug)


def update_timeline(service: Service, slug: str) -> None:
    refresh(service, slug)
    with service.database.read() as connection:
        waiting = events.undelivered(connection, slug, limit=1)
    if waiting:
        service.stream.publish([change_message(slug)])
