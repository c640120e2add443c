"""Spaces the requests to each host."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from weakref import WeakValueDictionary

from newstext import Problem

Clock = Callable[[], datetime]

# The next request is timed from the answer to this one, so that the server sees the whole delay.
# So that one silent address does not hold up its neighbours, an answer is awaited only this long.
PATIENCE = 1.0
# A turn that is never given back, because its process died, ends after this many seconds.
LONGEST_TURN = 20.0
LONGEST_WAIT = 60.0
LONGEST_PAUSE = timedelta(hours=24)


class NotYet(Problem):
    """The host must be left alone until a later time."""

    def __init__(self, message: str, until: datetime) -> None:
        super().__init__(message)
        self.until = until


@dataclass(frozen=True)
class Turn:
    """The answer to asking for a host: go ahead, `wait` so many seconds, or it is paused."""

    wait: float = 0.0
    paused_until: datetime | None = None


def utc_now() -> datetime:
    return datetime.now(UTC)


class Pace:
    """Keeps each host's rate within one process. Override the last three methods to share it."""

    def __init__(self, clock: Clock = utc_now) -> None:
        self.clock = clock
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._asked: dict[str, float] = {}
        self._paused: dict[str, datetime] = {}

    @asynccontextmanager
    async def turn(self, host: str, delay: float) -> AsyncIterator[asyncio.Event]:
        """Wait until `delay` seconds after the host's last request. Raises `NotYet`.

        Set the event once the request is sent, and leave once it is answered.
        """
        async with self._queues.setdefault(host, asyncio.Lock()):
            while True:
                turn = await self.take(host, delay, mark := time.time() + LONGEST_TURN)
                if turn.paused_until:
                    raise NotYet(f"{host} asked for a pause", turn.paused_until)
                if turn.wait > LONGEST_WAIT:
                    until = self.clock() + timedelta(seconds=turn.wait)
                    raise NotYet(f"{host} asks for {delay:.0f} seconds between requests", until)
                if not turn.wait:
                    break
                # A wait longer than the delay is for a request under way, which may end at once.
                await asyncio.sleep(turn.wait if turn.wait <= delay else max(delay, 0.05))
        sent = asyncio.Event()
        if not delay:
            yield sent
            return
        impatience = asyncio.create_task(self._release_unanswered(host, mark, sent))
        try:
            yield sent
        finally:
            impatience.cancel()
            await self.release(host, mark)

    async def _release_unanswered(self, host: str, mark: float, sent: asyncio.Event) -> None:
        await sent.wait()
        await asyncio.sleep(PATIENCE)
        await self.release(host, mark)

    async def take(self, host: str, delay: float, mark: float) -> Turn:
        """If it is the caller's turn, record `mark` as the time of the host's last request."""
        if (until := self._paused.get(host)) and until > self.clock():
            return Turn(paused_until=until)
        if delay and (wait := self._asked.get(host, 0) + delay - time.time()) > 0:
            return Turn(wait)
        self._asked[host] = mark if delay else time.time()
        return Turn()

    async def release(self, host: str, mark: float) -> None:
        """The host has answered: replace `mark` by the time, unless another request has begun."""
        if self._asked[host] == mark:
            self._asked[host] = time.time()

    async def pause(self, host: str, until: datetime) -> None:
        self._paused[host] = until
