"""What each site's robots.txt allows, as RFC 9309 reads it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from cachetools import LRUCache
from protego import Protego

from ingest.http.pace import Clock
from ingest.http.replies import FetchError, Reply

ROBOTS_BYTES = 512 * 1024
LIFETIME = timedelta(hours=24)
FAILURE_LIFETIME = timedelta(minutes=1)
ORIGINS_KEPT = 2000


@dataclass
class _Known:
    rules: Protego | None = None
    failure: str = ""
    expires: datetime | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Robots:
    """Fetches each origin's rules once a day."""

    def __init__(self, fetch: Callable[[str], Awaitable[Reply]], clock: Clock) -> None:
        self._fetch = fetch
        self._clock = clock
        self._known: LRUCache[str, _Known] = LRUCache(ORIGINS_KEPT)

    async def rules(self, origin: str) -> Protego:
        """Raises `FetchError` while they are unreachable, since all is then disallowed."""
        known = self._known.setdefault(origin, _Known())
        async with known.lock:
            if known.expires is None or known.expires <= self._clock():
                await self._refresh(origin, known)
        if known.rules is None:
            raise FetchError(known.failure)
        return known.rules

    async def _refresh(self, origin: str, known: _Known) -> None:
        try:
            body = (await self._fetch(f"{origin}/robots.txt")).body
        except FetchError as error:
            if not (400 <= error.status < 500 or error.final):
                known.failure = f"{error} (when asked for robots.txt)"
                known.expires = self._clock() + FAILURE_LIFETIME
                return
            body = b""
        known.rules = Protego.parse(body[:ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))
        known.expires = self._clock() + LIFETIME
