"""Server-sent events. Each reader has its own place in the store, so a slow one delays nobody."""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import timedelta

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import func, select

from timelines.errors import Unavailable
from timelines.service import Service
from timelines.store import entities, events, schema
from timelines.stream.messages import event_json

POLL_SECONDS = 0.5
KEEP_ALIVE_SECONDS = 15
BATCH = 200


@dataclass(frozen=True)
class Interest:
    """An event must be of one of the slugs or tags, if any are given, and meet the rest."""

    slugs: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()
    types: frozenset[str] = frozenset()
    importance: float = 0

    def covers(self, event: events.Event) -> bool:
        matters = not event.entry or event.entry.importance >= self.importance
        return matters and (not self.types or event.type in self.types)


class Broadcast:
    """However many streams are open, the store is asked for news once in each `POLL_SECONDS`."""

    def __init__(self, service: Service, stop: threading.Event) -> None:
        self._service = service
        self.stop = stop
        self._open = 0
        self._newest = 0
        self._asked = 0.0

    async def subscribe(self, interest: Interest, last: int | None) -> AsyncIterator[str]:
        """The stream from after the event `last`, or else from now."""
        if self._open >= (most := self._service.settings.max_event_streams):
            message = f"The limit of {most:,} open event streams is reached."
            raise HTTPException(429, message, {"Retry-After": "30"})
        return self._stream(interest, *await run_in_threadpool(self._start, last))

    async def _stream(self, interest: Interest, place: int, gap: bool) -> AsyncIterator[str]:
        self._open += 1
        try:
            # The id lets a client that loses the connection before any event resume from here.
            yield f"retry: 2000\nid: {place}\n\n" + "event: reset\ndata: {}\n\n" * gap
            spoke = time.monotonic()
            while not self.stop.is_set():
                text = ""
                if await self._newest_id() > place:
                    text, place = await run_in_threadpool(self._next, interest, place)
                else:
                    await asyncio.sleep(POLL_SECONDS)
                if text or time.monotonic() - spoke > KEEP_ALIVE_SECONDS:
                    yield text or f": still here\nid: {place}\n\n"
                    spoke = time.monotonic()
        except Unavailable:
            return  # the client comes back with its last id
        finally:
            self._open -= 1

    async def _newest_id(self) -> int:
        if time.monotonic() - self._asked >= POLL_SECONDS:
            self._asked = time.monotonic()
            self._newest, _ = await run_in_threadpool(self._start, None)
        return self._newest

    def _start(self, last: int | None) -> tuple[int, bool]:
        """Where to go on from, and whether events after `last` may have been forgotten."""
        with self._service.database.read() as connection:
            newest = events.last_id(connection)
            if last is None or last >= newest:
                return newest, last not in (None, newest)
            stored = schema.events.c
            later = connection.scalar(select(func.count()).where(stored.id > last)) or 0
            sent = connection.scalar(select(stored.at).where(stored.id == last))
        kept_from = self._service.clock() - timedelta(days=self._service.settings.event_days)
        return last, later < newest - last and (sent is None or sent < kept_from)

    def _next(self, interest: Interest, place: int) -> tuple[str, int]:
        with self._service.database.read() as connection:
            newest, slugs = events.last_id(connection), set(interest.slugs)
            for tag in interest.tags:
                tagged = select(schema.entities.c.slug).where(entities.tagged(tag))
                slugs.update(connection.scalars(tagged))
            nobody = interest.tags and not slugs
            batch = [] if nobody else events.after(connection, place, slugs, BATCH)
        text = "".join(
            f"id: {event.id}\nevent: {event.type}\ndata: {json.dumps(event_json(event))}\n\n"
            for event in batch
            if interest.covers(event)
        )
        return text, batch[-1].id if len(batch) == BATCH else max(newest, place)
