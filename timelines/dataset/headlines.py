"""Finds the page behind a headline in its outlet's sitemaps."""

import re
from collections import deque
from datetime import timedelta
from urllib.parse import unquote, urlsplit

from ingest.feeds.discovery import find_sitemaps
from ingest.feeds.reading import NotAFeed, read_listing
from ingest.feeds.sitemaps import within
from ingest.http.fetch import Fetcher
from ingest.http.replies import LISTING_BYTES, FetchError
from ingest.listing import Item, Listing
from ingest.wikipedia.aliases import name_words
from newstext import Problem
from newstext.words import STOP_WORDS
from timelines.dataset.folder import Folder
from timelines.dataset.searches import Candidate

SITEMAPS_FOR_A_HEADLINE = 8
_ITEMS_REMEMBERED = 200_000
_LEEWAY = timedelta(days=1)
_LEAST_LIKENESS = 0.6


def likeness(headline: str, other: str) -> float:
    """The share of their telling words that two headlines, or a headline and a slug, both have."""
    one, two = (
        {word for word in name_words(re.sub("['’]", "", text)) if word not in STOP_WORDS}
        for text in (headline, other)
    )
    return len(one & two) / max(len(one | two), 1)


def same_headline(headline: str, other: str) -> bool:
    return likeness(headline, other) >= _LEAST_LIKENESS


class Sitemaps:
    def __init__(self, fetcher: Fetcher, folder: Folder) -> None:
        self._fetcher = fetcher
        self._folder = folder
        self._listings: dict[str, Listing] = {}

    async def find(self, candidate: Candidate) -> str:
        """The address of the page that has the candidate's headline, or nothing."""
        key = f"{candidate.site} {candidate.day} {candidate.title}"
        url: str | None = self._folder.recall("headline", key)
        if url is None:
            try:
                url = await self._search(candidate)
            except Problem:
                return ""
            self._folder.keep("headline", key, url)
        return url

    async def _search(self, candidate: Candidate) -> str:
        waiting = deque(await find_sitemaps(self._fetcher, candidate.site))
        period = candidate.day - _LEEWAY, candidate.day + _LEEWAY
        for _ in range(SITEMAPS_FOR_A_HEADLINE):
            if not waiting:
                break
            listing = await self._listing(waiting.popleft())
            if listing.kind == "index":
                waiting.extendleft(item.url for item in reversed(within(listing, period)))
            elif url := _best_match(candidate.title, listing.items):
                return url
        return ""

    async def _listing(self, url: str) -> Listing:
        if url not in self._listings:
            try:
                reply = await self._fetcher.get(url, limit=LISTING_BYTES)
                listing = read_listing(reply.body, reply.url, charset=reply.charset)
            except (FetchError, NotAFeed) as error:
                if isinstance(error, FetchError) and not error.final and error.status != 404:
                    raise
                listing = Listing("sitemap", [])
            while sum(len(kept.items) for kept in self._listings.values()) > _ITEMS_REMEMBERED:
                del self._listings[next(iter(self._listings))]
            self._listings[url] = listing
        return self._listings[url]


def _best_match(headline: str, items: list[Item]) -> str:
    longest = sorted(name_words(headline), key=len)[-3:]
    rated = [
        (max(likeness(headline, item.title), likeness(headline, _slug(item.url))), item.url)
        for item in items
        if any(word in f"{item.url} {item.title}".lower() for word in longest)
    ]
    rating, url = max(rated, default=(0.0, ""))
    return url if rating >= _LEAST_LIKENESS else ""


def _slug(url: str) -> str:
    wordiest = max(unquote(urlsplit(url).path).split("/"), key=lambda part: len(name_words(part)))
    return re.sub(r"\.\w+$|\w*\d{5}\w*", "", wordiest)
