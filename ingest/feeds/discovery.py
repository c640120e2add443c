"""Finds a site's feed or sitemap from any of its pages."""

from collections.abc import AsyncIterator
from contextlib import suppress
from urllib.parse import urljoin

from ingest.feeds.reading import NotAFeed, read_listing
from ingest.http.fetch import Fetcher
from ingest.http.pace import NotYet
from ingest.http.replies import LISTING_BYTES, Reply, to_text
from ingest.listing import Listing, web_link
from ingest.markup import attributes_of
from newstext import Problem

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json",
               "application/rdf+xml", "application/json")  # fmt: skip
_USUAL_PATHS = ("feed/", "rss/", "feed.xml", "rss.xml", "atom.xml", "index.xml")
_TRIED_OF_A_KIND = 4


async def discover(fetcher: Fetcher, url: str) -> tuple[str, Listing]:
    """The address itself if it is a feed or sitemap, else the best that the site offers."""
    reply = await fetcher.get(url, limit=LISTING_BYTES)
    with suppress(NotAFeed):
        return url, _read(reply)
    return await find_in_site(fetcher, reply)


async def find_in_site(fetcher: Fetcher, page: Reply) -> tuple[str, Listing]:
    """Try the feeds that a page names, news sitemaps, the usual paths, then other sitemaps."""
    tried = {page.url}
    async for candidate in _candidates(fetcher, page):
        if not candidate or candidate in tried:
            continue
        tried.add(candidate)
        try:
            return candidate, _read(await fetcher.get(candidate, limit=LISTING_BYTES))
        except NotYet:
            raise
        except Problem:
            continue
    raise NotAFeed("it is not a feed, and no feed or sitemap was found on its site")


async def find_sitemaps(fetcher: Fetcher, url: str) -> list[str]:
    """The sitemaps that a site's robots.txt names, else the usual address."""
    named = [link for stated in await fetcher.sitemaps(url) if (link := web_link(stated, url))]
    return list(dict.fromkeys(named)) or [urljoin(url, "/sitemap.xml")]


def named_feeds(markup: str, url: str) -> list[str]:
    """The feeds that a page links to, best first. Feeds of comments are left out."""
    bases = attributes_of(markup, "base")
    base = web_link(bases[0].get("href", ""), url) if bases else ""
    links = [
        link
        for link in attributes_of(markup, "link")
        if "alternate" in link.get("rel", "").lower().split()
        and link.get("type", "").lower() in _FEED_TYPES
        and "/comments/" not in link.get("href", "")
        and not link.get("title", "").lower().endswith(("comments", "comments feed"))
    ]
    links.sort(key=lambda link: link["type"].lower() == "application/json")
    return [web_link(link.get("href", ""), base or url) for link in links]


async def _candidates(fetcher: Fetcher, page: Reply) -> AsyncIterator[str]:
    for feed in named_feeds(to_text(page.body, page.charset), page.url)[:_TRIED_OF_A_KIND]:
        yield feed
    sitemaps = await find_sitemaps(fetcher, page.url)
    news = [url for url in sitemaps if "news" in url.split("/", 3)[-1].lower()]
    nearby = urljoin(page.url, _USUAL_PATHS[0])
    usual = [urljoin(page.url, f"/{path}") for path in _USUAL_PATHS]
    for candidate in (*news[:_TRIED_OF_A_KIND], nearby, *usual, *sitemaps[:_TRIED_OF_A_KIND]):
        yield candidate


def _read(reply: Reply) -> Listing:
    return read_listing(reply.body, reply.url, charset=reply.charset)
