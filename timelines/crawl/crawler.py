"""The crawl stage: finds the work that is due, leases it, and runs hundreds of fetches at once."""

from __future__ import annotations

import asyncio
import logging
import time
import uuid
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from importlib.util import find_spec
from threading import Event
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from newstext import Problem
from timelines.crawl.searches import keep_searches
from timelines.crawl.thread import Thread
from timelines.store.crawl.links import Links
from timelines.store.crawl.sources import Sources
from timelines.store.crawl.turns import LEASE, Turns
from timelines.store.names import lookups

if TYPE_CHECKING:
    from ingest.http.addresses import Resolver
    from timelines.crawl.tools import Tools
    from timelines.service import Service

log = logging.getLogger(__name__)

BATCH = 10
# Then the host goes to the back of the queue.
BATCHES_A_TURN = 10
# So that a thousand feeds or searches at one host cannot take every place.
POLLS_A_HOST = 8
_SEARCHES_EVERY = 30
_LOOKUPS_EVERY = 10
_FORGET_EVERY = 3600
_FORGET_AFTER = 30 * 86400

Work = Callable[[], Coroutine[Any, Any, None]]


class Crawler:
    """Any number may share a store. `resolver` stands in for the system's name lookup."""

    def __init__(self, service: Service, resolver: Resolver | None = None) -> None:
        if service.settings.extractor == "newspaper" and not find_spec("newspaper"):
            raise Problem("the extractor `newspaper` needs entity-timelines[newspaper]")
        self._service = service
        self._resolver = resolver

    def once(self, stop: Event | None = None, *, only_due: bool = False) -> None:
        """Poll every source and read every waiting page, or only those whose time has come."""
        asyncio.run(_Run(self._service, self._resolver, stop or Event()).once(only_due))

    def run(self, stop: Event) -> None:
        """Crawl until `stop` is set, then hand over what has been fetched."""
        asyncio.run(_Run(self._service, self._resolver, stop).until_stopped())


class _Run:
    def __init__(self, service: Service, resolver: Resolver | None, stop: Event) -> None:
        self._service = service
        self._settings = service.settings
        self._resolver = resolver
        self._stop = stop
        self._name = uuid.uuid4().hex
        self._sources = Sources(service.database)
        self._links = Links(service.database)
        self._turns = Turns(service.database)
        self._in_store = Thread("crawl-store")
        self._in_parser = Thread("crawl-parser")
        self._tools: Tools | None = None
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._finished: list[str] = []
        self._wake = asyncio.Event()
        self._failure: Exception | None = None

    async def once(self, only_due: bool) -> None:
        start = self._now()
        await self._in_store(keep_searches, self._service, self._sources)
        await self._look_up()
        if not only_due:
            await self._in_store(self._sources.make_due)
            await self._in_store(self._links.make_failed_due)
        async with self._scheduled():
            # Work that another crawler has leased is waited for: that crawler may have died.
            while not self._stop.is_set() and await self._dispatch(start):
                await self._next_look()
                if self._failure:
                    raise self._failure

    async def until_stopped(self) -> None:
        await self._logged(keep_searches, self._service, self._sources)
        async with self._scheduled():
            while not self._stop.is_set():
                try:
                    await self._dispatch(self._now())
                except Exception as error:  # The store may be restarting.
                    log.warning("The crawler could not look for work: %s", error)
                await self._next_look()

    @asynccontextmanager
    async def _scheduled(self) -> AsyncIterator[None]:
        from apscheduler.schedulers.asyncio import AsyncIOScheduler

        logging.getLogger("apscheduler").setLevel(logging.CRITICAL)
        scheduler = AsyncIOScheduler(timezone="UTC", job_defaults={"misfire_grace_time": None})
        every = partial(scheduler.add_job, trigger="interval")
        every(self._tick, seconds=self._settings.crawl_tick)
        every(self._renew, seconds=LEASE.total_seconds() / 4)
        every(self._logged, args=[self._forget], seconds=_FORGET_EVERY)
        searches = [keep_searches, self._service, self._sources]
        every(self._logged, args=searches, seconds=_SEARCHES_EVERY)
        every(self._look_up, seconds=_LOOKUPS_EVERY)
        scheduler.start()
        try:
            yield
        finally:
            for task in self._tasks.values():
                task.cancel()
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)
            scheduler.shutdown(wait=False)
            if self._tools:
                await self._logged(self._turns.release_all, self._name)
                await self._tools.fetcher.aclose()
            await self._logged(self._forget)
            self._in_parser.shutdown(cancel_futures=True)
            self._in_store.shutdown()

    async def _look_up(self) -> None:
        """On a thread of its own, since Wikipedia may keep it waiting."""
        try:
            await asyncio.to_thread(self._finish_lookups)
        except Exception as error:  # They stay owed.
            log.warning("Names could not be looked up: %s", error)

    def _finish_lookups(self) -> None:
        with self._service.database.read() as connection:
            due = lookups.next_due(connection, self._service.clock())
        if due:
            from timelines.names.late_lookups import finish_due

            finish_due(self._service, self._stop)

    async def _tick(self) -> None:
        self._wake.set()

    async def _next_look(self) -> None:
        await self._wake.wait()
        await asyncio.sleep(min(0.2, self._settings.crawl_tick))  # Let other tasks finish too.
        self._wake.clear()

    async def _renew(self) -> None:
        if self._tasks:
            await self._logged(self._turns.renew, list(self._tasks), self._name)

    def _forget(self) -> None:
        self._links.forget(self._now() - _FORGET_AFTER)
        self._sources.forget(self._now() - _FORGET_AFTER)
        self._turns.forget(time.time() - 2 * 86400, self._now())

    async def _logged(self, function: Callable[..., object], *arguments: object) -> None:
        try:
            await self._in_store(function, *arguments)
        except Exception as error:  # It is done again soon.
            log.warning("The crawler could not reach the store: %s", error)

    async def _dispatch(self, due_by: float) -> bool:
        """Start what is due and not leased. Says whether any work is left."""
        running, finished, self._finished = set(self._tasks), self._finished, []
        if finished:
            await self._in_store(self._turns.release, finished, self._name)
        work = await self._in_store(self._claim, due_by, running)
        for name, job in (work or {}).items():
            self._tasks[name] = asyncio.create_task(self._leased(name, job))
        return bool(running) or work is not None

    def _claim(self, due_by: float, running: set[str]) -> dict[str, Work] | None:
        sources, hosts = self._sources.due(due_by), self._links.hosts_due(due_by)
        if not (sources or hosts):
            return None
        taken = running | self._turns.leased()
        polls: dict[str, Work] = {}
        at_host: Counter[str] = Counter()
        for source_id, url in sources:
            at_host[host := urlsplit(url).netloc] += 1
            if at_host[host] <= POLLS_A_HOST:
                polls[f"source {source_id}"] = partial(self._poll, source_id, due_by)
        visits: dict[str, Work] = {f"host {h}": partial(self._visit, h, due_by) for h in hosts}
        wanted: list[str] = []
        for kind, jobs in (("source", polls), ("host", visits)):
            room = self._settings.hosts_at_once - sum(name.startswith(kind) for name in running)
            wanted += [name for name in jobs if name not in taken][: max(room, 0)]
        if not wanted:
            return {}
        hosts_allowed = [*self._settings.allowed_hosts, *self._sources.trusted_hosts()]
        self._loaded().fetcher.guard.allow(hosts_allowed)
        return {n: polls.get(n) or visits[n] for n in self._turns.lease(wanted, self._name)}

    def _loaded(self) -> Tools:
        """The HTTP client and the parsers, which an idle crawler never imports."""
        if self._tools is None:
            from timelines.crawl.tools import Tools

            self._tools = Tools(self._service, self._resolver, self._in_store, self._in_parser)
        return self._tools

    async def _leased(self, name: str, job: Work) -> None:
        try:
            await job()
            self._finished.append(name)
        except Exception as error:  # The lease runs out, and the work is done again.
            log.warning("The crawler will try %s again: %s", name, error)
            self._failure = error
        finally:
            del self._tasks[name]
            self._wake.set()

    async def _poll(self, source_id: int, due_by: float) -> None:
        from timelines.crawl.polling import Poll

        # Read again under the lease: another crawler may just have polled it.
        source = await self._in_store(self._sources.get, source_id)
        if source and source.due is not None and source.due <= due_by:
            await Poll(self._loaded(), source).run()

    async def _visit(self, host: str, due_by: float) -> None:
        from timelines.crawl.visiting import visit_all

        for _ in range(BATCHES_A_TURN):
            links = await self._in_store(self._links.due, host, due_by, BATCH)
            if links:
                await visit_all(self._loaded(), links)
            if len(links) < BATCH:
                break

    def _now(self) -> float:
        return self._service.clock().timestamp()
