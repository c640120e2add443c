"""Fetches one address as the crawler would, with no store."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from ingest.feeds.discovery import discover
from ingest.http.fetch import Fetcher
from ingest.listing import Listing, typed_link
from ingest.pages.following import fetch_article
from ingest.pages.reading import Extractor, Page
from timelines.crawl.network import make_fetcher
from timelines.settings.crawl import CrawlSettings

T = TypeVar("T")


def preview_listing(settings: CrawlSettings, typed: str) -> tuple[str, Listing]:
    return _with_fetcher(settings, typed, discover)


def preview_page(settings: CrawlSettings, typed: str, extractor: Extractor) -> Page:
    return _with_fetcher(settings, typed, partial(fetch_article, extractor=extractor))


def _with_fetcher(
    settings: CrawlSettings, typed: str, work: Callable[[Fetcher, str], Awaitable[T]]
) -> T:
    url = typed_link(typed)

    async def run() -> T:
        async with make_fetcher(settings, [urlsplit(url).hostname or ""], None) as fetcher:
            return await work(fetcher, url)

    return asyncio.run(run())
