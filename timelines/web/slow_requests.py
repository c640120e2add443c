"""Keeps costly requests, which parse and write, from crowding out cheap ones."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import HTTPException

AT_ONCE = 2
MOST_WAITING = 50


class RequestQueue:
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
