"""relevant -> changes: rewrites the timelines whose days have changed."""

import logging
from collections.abc import Sequence
from threading import Event

from timelines.desk.refresh import update_timeline
from timelines.errors import CannotWrite
from timelines.names import kinds
from timelines.service import Service
from timelines.stages.loop import Stopping
from timelines.stream import Record
from timelines.stream.messages import read_slug

# One refresh covers all of an entity's messages, so a large batch costs no more than a small one.
BATCH = 5000

log = logging.getLogger(__name__)


def summarize_batch(service: Service, stop: Event, records: Sequence[Record]) -> None:
    for slug in sorted({read_slug(record) for record in records}):
        if stop.is_set():
            raise Stopping("stopped")
        if kinds.reconsider(service, slug):
            continue  # the articles are read again, and that asks for the timeline afresh
        try:
            update_timeline(service, slug)
        except CannotWrite as failure:  # the store has it as owed, so its message can go
            log.warning("The timeline of %s stays as it was: %s", slug, failure)
