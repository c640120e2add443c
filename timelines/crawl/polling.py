"""Polls one source: a feed, a sitemap or a search. What it lists is queued as links."""

import logging
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from urllib.parse import urlsplit

from ingest.dates.published import read_time
from ingest.feeds import search, sitemaps
from ingest.feeds.discovery import find_in_site, find_sitemaps
from ingest.feeds.reading import NotAFeed, read_listing
from ingest.http.pace import NotYet
from ingest.http.replies import LISTING_BYTES, FetchError, Reply
from ingest.listing import Item, Listing, web_link
from ingest.markup import one_line
from newstext import Entity, Problem
from timelines.crawl import schedule
from timelines.crawl.links import identify, links_to_read
from timelines.crawl.searches import past_search
from timelines.crawl.tools import Tools
from timelines.errors import Unavailable
from timelines.store.crawl.sources import PolledSource

log = logging.getLogger(__name__)

INDEX_DEPTH = 3
SITEMAPS_A_POLL = 20
SITEMAPS_A_PERIOD = 1000
_THROTTLE_PAUSE = timedelta(minutes=1)
_SHORTEST_SEARCH = 6 * schedule.HOUR
_LAG = search.GDELT_LAG.total_seconds()


class Poll:
    """One poll. `source` gathers what is learnt, and is stored at the end."""

    def __init__(self, tools: Tools, source: PolledSource) -> None:
        self._tools = tools
        self._before = source
        self._source = replace(source, error="")
        self._new_items = 0
        self._asked_interval = 0
        self._sitemaps_read: set[str] = set()

    async def run(self) -> None:
        tools, before = self._tools, self._before
        try:
            await self._read()
        except NotYet as pause:
            until = pause.until.timestamp()
            source = replace(before, due=until, error=str(pause), failures=before.failures or 1)
        except Unavailable:
            raise
        except Problem as problem:
            source = self._failed(problem)
        except (ValueError, RecursionError, OverflowError) as error:
            source = self._failed(Problem(f"it could not be read: {error}"))
        else:
            source = schedule.after_success(
                self._source, self._new_items, self._asked_interval, tools.now(), tools.settings
            )
        await tools.in_store(tools.sources.record_poll, before, source)

    def _failed(self, problem: Problem) -> PolledSource:
        cause = one_line(str(problem))
        if cause != self._before.error:
            log.warning("%s: %s", self._before.name, cause)
        source = schedule.after_failure(
            self._before, cause, self._tools.now(), self._tools.settings
        )
        if isinstance(problem, FetchError) and problem.status == 410:
            return replace(source, due=None, error=f"{cause}; add it again to resume")
        return source

    async def _read(self) -> None:
        if self._source.kind == "feed":
            await self._read_feed()
        elif self._source.kind == "period":
            await self._read_period()
        elif self._source.kind == "google_news":
            await self._search_google_news()
        elif self._source.kind == "gdelt":
            await self._search_gdelt()

    async def _read_feed(self) -> None:
        source, now = self._source, self._tools.now()
        recent = now - source.read_whole < schedule.FULL_READ_EVERY
        reply = await self._tools.fetcher.get(
            source.url,
            etag=source.etag if recent else "",
            last_modified=source.last_modified if recent else "",
            limit=LISTING_BYTES,
        )
        self._asked_interval = max(reply.max_age, source.ttl)
        if reply.unchanged:
            return
        body_hash = sha256(reply.body).hexdigest()[:32]
        if body_hash != source.body_hash:
            listing = await self._listing_or_site(reply)
            await self._follow(listing)
            title = source.title or listing.title
            self._source = replace(self._source, title=title, ttl=listing.ttl_seconds)
            self._asked_interval = max(reply.max_age, listing.ttl_seconds)
            # An index stays the same while its sitemaps change, and a faulty feed may yet mend.
            if listing.kind == "index" or self._source.error or self._source.url != source.url:
                self._source = replace(self._source, etag="", last_modified="", body_hash="")
                return
        etag, modified = validators(reply, self._tools.clock())
        self._source = replace(
            self._source, etag=etag, last_modified=modified, body_hash=body_hash, read_whole=now
        )

    async def _listing_or_site(self, reply: Reply) -> Listing:
        """Read the answer. Only an answer that proves to be a feed may change the address."""
        source = self._source
        try:
            listing = await self._parse(reply)
        except NotAFeed:
            if source.succeeded or _path(reply.url) != _path(source.url):
                raise
            url, listing = await find_in_site(self._tools.fetcher, reply)
            self._source = replace(source, url=url)
        else:
            if reply.moved and "@" not in urlsplit(source.url).netloc:
                self._source = replace(source, url=reply.url)
        return listing

    async def _read_period(self) -> None:
        url = self._source.url
        with suppress(NotAFeed):
            reply = await self._tools.fetcher.get(url, limit=LISTING_BYTES)
            if (listing := await self._parse(reply)).kind != "feed":
                await self._follow(listing)
                url = ""
        if url:
            named = [Item(sitemap) for sitemap in await find_sitemaps(self._tools.fetcher, url)]
            await self._follow(Listing("index", named), depth=0)
        if self._source.error:
            raise Problem(self._source.error)

    async def _follow(self, listing: Listing, depth: int = 1) -> None:
        source = self._source
        self._source = replace(source, error=listing.warning or source.error)
        period = (_time(source.since).date(), _time(source.until).date())
        is_period = source.kind == "period"
        items = sitemaps.within(listing, period) if is_period else sitemaps.newest(listing)
        if listing.kind != "index":
            await self._queue(items)
            return
        if depth > INDEX_DEPTH:
            raise Problem(f"sitemap indexes are nested more than {INDEX_DEPTH} deep")
        limit = SITEMAPS_A_PERIOD if is_period else SITEMAPS_A_POLL
        for item in items:
            if item.url in self._sitemaps_read or self._is_stale(item):
                continue
            try:
                if len(self._sitemaps_read) >= limit:
                    raise Problem(f"only the first {limit:,} sitemaps were read")
                self._sitemaps_read.add(item.url)
                reply = await self._tools.fetcher.get(item.url, limit=LISTING_BYTES)
                await self._follow(await self._parse(reply), depth + 1)
            except (NotYet, Unavailable):
                raise
            except Problem as problem:
                self._source = replace(self._source, error=one_line(f"{item.url}: {problem}"))

    def _is_stale(self, sitemap: Item) -> bool:
        """Whether a sitemap was last changed well before a poll that read it."""
        before = self._before
        if before.error or not sitemap.updated or "news" in urlsplit(sitemap.url).path:
            return False
        return sitemap.updated.timestamp() < before.succeeded - 2 * schedule.DAY

    async def _search_gdelt(self) -> None:
        source, tools = self._source, self._tools
        since, until = source.since, source.until
        new_since = since
        if not source.is_one_off:
            until = tools.now()
            reach = until - search.GDELT_REACH.total_seconds()
            last = source.succeeded or until - schedule.DAY
            since, new_since = max(last - _LAG, reach), max(last - schedule.HOUR, reach)
        entity = await tools.in_store(tools.entity, source.entity)
        try:
            hits = await self._ask_gdelt(entity, since, until, bare=True)
        except search.TooShort:
            hits = await self._ask_gdelt(entity, since, until, bare=False)
        # GDELT knows when it saw a page; the page itself knows better when it was published.
        links = ((web_link(hit.url), hit) for hit in hits if hit.is_readable)
        await self._queue(
            [Item(url, hit.title, updated=hit.published, guessed=True) for url, hit in links if url]
        )
        if len(hits) >= search.GDELT_MAX_HITS:
            oldest = min(hit.published for hit in hits).timestamp()
            parts = _halves(new_since, until) if oldest >= new_since else []
            if not source.is_one_off:
                parts += _settled(since, until - _LAG)
            await tools.in_store(tools.sources.add, [past_search(source, *part) for part in parts])

    async def _ask_gdelt(
        self, entity: Entity, since: float, until: float, *, bare: bool
    ) -> list[search.Hit]:
        fetcher = self._tools.fetcher
        url = search.gdelt_url(entity, _time(since), _time(until), self._source.url, bare=bare)
        reply = await fetcher.get(
            url, robots=False, delay=search.GDELT_DELAY, patience=search.GDELT_PATIENCE
        )
        try:
            return search.parse_gdelt(reply.body)
        except search.Throttled as refusal:
            raise await fetcher.pause(url, _THROTTLE_PAUSE, str(refusal)) from None

    async def _search_google_news(self) -> None:
        source, tools = self._source, self._tools
        entity = await tools.in_store(tools.entity, source.entity)
        url = search.google_news_url(entity, base=source.url)
        delay = search.GOOGLE_NEWS_DELAY
        hits = search.parse_google_news(
            (await tools.fetcher.get(url, robots=False, delay=delay)).body
        )
        await self._queue([Item("", hit.title, hit.published, source=hit.outlet) for hit in hits])

    async def _parse(self, reply: Reply) -> Listing:
        now = self._tools.clock()
        return await self._tools.in_parser(
            read_listing, reply.body, reply.url, charset=reply.charset, now=now
        )

    async def _queue(self, items: list[Item]) -> None:
        tools, source = self._tools, self._source
        by_key = await tools.in_parser(identify, items, source)
        known = await tools.in_store(tools.links.find, list(by_key))
        if others := [key for key, link in known.items() if link.source_id != source.id]:
            await tools.in_store(tools.links.adopt, others, source.id)
            known |= await tools.in_store(tools.links.find, others)
        links = await tools.in_parser(links_to_read, by_key, known, source, tools.now())
        self._new_items += len(by_key) - len(known)
        if links:
            await tools.in_store(tools.links.queue, links)


def _halves(since: float, until: float) -> list[tuple[float, float]]:
    middle = (since + until) // 2
    return [(since, middle), (middle, until)] if until - since > _SHORTEST_SEARCH else []


def _settled(since: float, until: float) -> list[tuple[float, float]]:
    """A full answer hides late arrivals, so each part of a day is asked for once it is complete."""
    first, last = (time - time % _SHORTEST_SEARCH for time in (since, until))
    return [(first, last)] if first < last else []


def validators(reply: Reply, now: datetime) -> tuple[str, str]:
    """The ETag and Last-Modified, unless the server's clock would make all look unchanged."""
    modified = read_time(reply.last_modified, datetime.max.replace(year=9000, tzinfo=UTC))
    if reply.last_modified and (modified is None or modified > now + timedelta(minutes=5)):
        return "", ""
    return one_line(reply.etag), one_line(reply.last_modified)


def _path(url: str) -> str:
    return urlsplit(url).path.rstrip("/")


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
