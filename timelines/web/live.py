"""Server-sent events. Each reader has its own place in the store, so a slow one delays nobody."""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool

from timelines.errors import Unavailable
from timelines.service import Service
from timelines.stream.messages import change_json
from timelines.updates import changes
from timelines.updates.changes import Interest

POLL_SECONDS = 0.5
KEEP_ALIVE_SECONDS = 15

Admission = Callable[[], Awaitable[bool]]


class Broadcast:
    """However many streams are open, the store is asked for news once in each `POLL_SECONDS`."""

    def __init__(self, service: Service, stop: threading.Event) -> None:
        self._service = service
        self.stop = stop
        self._open = 0
        self._newest = 0
        self._asked = 0.0

    async def subscribe(
        self, interest: Interest, last: int | None, is_admitted: Admission
    ) -> AsyncIterator[str]:
        """The stream from after the event `last`, or else from now, while its reader may read."""
        if self._open >= (most := self._service.settings.max_event_streams):
            message = f"The limit of {most:,} open event streams is reached."
            raise HTTPException(429, message, {"Retry-After": "30"})
        place, gap = await run_in_threadpool(changes.resume, self._service, last)
        return self._stream(interest, place, gap, is_admitted)

    async def _stream(
        self, interest: Interest, place: int, gap: bool, is_admitted: Admission
    ) -> AsyncIterator[str]:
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
                    if not await is_admitted():
                        return
                    yield text or f": still here\nid: {place}\n\n"
                    spoke = time.monotonic()
        except Unavailable:
            return  # the client comes back with its last id
        finally:
            self._open -= 1

    async def _newest_id(self) -> int:
        if time.monotonic() - self._asked >= POLL_SECONDS:
            self._asked = time.monotonic()
            self._newest = await run_in_threadpool(changes.last_id, self._service)
        return self._newest

    def _next(self, interest: Interest, place: int) -> tuple[str, int]:
        found, place = changes.after(self._service, place, interest)
        text = "".join(
            f"id: {change.id}\nevent: {change.type}\ndata: {json.dumps(change_json(change))}\n\n"
            for change in found
        )
        return text, place
