"""Keeps costly requests, which parse and write, from crowding out cheap ones."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import HTTPException

from timelines.errors import Unavailable
from timelines.service import Service

AT_ONCE = 2
MOST_WAITING = 50


class Lane:
    """Those who wait for a turn hold no thread and no connection to the store."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._inside = 0

    @asynccontextmanager
    async def turn(self, *, needed: bool = True) -> AsyncIterator[None]:
        if not needed:
            yield
            return
        if self._inside >= AT_ONCE + MOST_WAITING:
            message = f"{MOST_WAITING} costly requests are waiting already. Try again shortly."
            raise HTTPException(429, message, {"Retry-After": "10"})
        self._inside += 1
        try:
            async with self._turns:
                yield
        finally:
            self._inside -= 1


class Interruptible:
    """Stands in for the service, but lends no writer once `stop` is set.

    A long view asks for the writer once a day, so it cannot hold up a shutdown.
    """

    def __init__(self, service: Service, stop: threading.Event) -> None:
        self._service = service
        self._stop = stop

    def __getattr__(self, name: str) -> Any:
        if name == "writer" and self._stop.is_set():
            raise Unavailable("A request was cut short, since the service is stopping.")
        return getattr(self._service, name)
