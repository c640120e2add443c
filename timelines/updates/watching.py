"""Follows the events of timelines as a subscriber does: from the stream, without repeats."""

from collections.abc import Collection, Iterator
from typing import Any

from timelines.errors import BadMessage
from timelines.service import Service
from timelines.stream import EVENTS, Record
from timelines.stream.messages import decode


def watch(service: Service, slugs: Collection[str] = ()) -> Iterator[dict[str, Any]]:
    """The events that are delivered after this call, of these entities or else of all."""
    return _new_events(service.stream.follow(EVENTS), slugs)


def _new_events(
    batches: Iterator[list[Record]], slugs: Collection[str]
) -> Iterator[dict[str, Any]]:
    last_ids: dict[str, int] = {}
    for record in (record for batch in batches for record in batch):
        if slugs and record.key not in slugs:
            continue
        try:
            event = decode(record)
        except BadMessage:
            continue
        if isinstance(event.get("id"), int) and event["id"] > last_ids.get(record.key, 0):
            last_ids[record.key] = event["id"]
            yield event
