"""A fetcher set up from the settings, keeping each host's rate together with other processes."""

import time
from datetime import UTC, datetime

from ingest.http.addresses import Guard, Resolver, resolve
from ingest.http.fetch import Fetcher
from ingest.http.pace import Clock, Pace, Turn
from timelines.crawl.thread import Thread
from timelines.settings.crawl import CrawlSettings
from timelines.store.crawl.turns import Turns


def make_fetcher(
    settings: CrawlSettings, hosts: list[str], resolver: Resolver | None, pace: Pace | None = None
) -> Fetcher:
    """`hosts` are those that the operator named, and so may be private."""
    guard = Guard([*settings.allowed_hosts, *hosts], resolver or resolve, settings.proxy)
    delay, deadline = settings.host_delay, settings.fetch_deadline
    return Fetcher(settings.user_agent, guard, pace=pace, delay=delay, deadline=deadline)


class SharedPace(Pace):
    """Takes its turns in the store."""

    def __init__(self, turns: Turns, clock: Clock, thread: Thread) -> None:
        super().__init__(clock)
        self._turns = turns
        self._thread = thread

    async def take(self, host: str, delay: float, mark: float) -> Turn:
        # What this process knows already saves asking the store.
        if (wait := self._asked.get(host, 0) + delay - time.time()) > 0:
            return Turn(wait)
        self._asked.pop(host, None)
        now = self.clock().timestamp()
        wait, paused = await self._thread(self._turns.take_host, host, delay, mark, now)
        return Turn(wait, datetime.fromtimestamp(paused, UTC) if paused > now else None)

    async def release(self, host: str, mark: float) -> None:
        await self._thread(self._turns.release_host, host, mark)
        self._asked[host] = time.time()

    async def pause(self, host: str, until: datetime) -> None:
        await self._thread(self._turns.pause_host, host, until.timestamp())
