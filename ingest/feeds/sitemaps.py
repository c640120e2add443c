"""Reads sitemaps and their indexes, and chooses which of their entries to fetch."""

import calendar
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from urllib.parse import urlsplit

from lxml import etree

from ingest.dates.published import day_in_address, read_time
from ingest.listing import Item, Listing, web_link
from ingest.markup import Outline, one_line
from newstext import Problem

SITEMAP_ITEMS = 50_000
NEWEST_PAGES = 200
NEWEST_SITEMAPS = 5

Period = tuple[date, date]

_YEAR_AND_MONTH = re.compile(r"(?<!\d)(199\d|20\d\d)(?:[-/_]?(0[1-9]|1[0-2])(?:[0-3]\d)?)?(?!\d)")
_NOT_ARTICLES = re.compile(r"\b(?:tags?|categor(?:y|ies)|authors?|topics?|videos?|images?|users)\b")
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


def read_sitemap(xml: bytes, outline: Outline, url: str, now: datetime) -> Listing:
    entry = "sitemap" if outline.root == "sitemapindex" else "url"
    whole = outline.closed[entry]
    if whole > SITEMAP_ITEMS:
        raise Problem(f"the sitemap has more than {SITEMAP_ITEMS:,} entries")
    items = [item for _, item in zip(range(whole), _entries(xml, entry, url, now), strict=False)]
    return Listing("index" if entry == "sitemap" else "sitemap", [i for i in items if i.url])


def read_address_list(text: str) -> Listing | None:
    """A sitemap in the protocol's text form, an address a line, if that is what the text is."""
    lines = text.split(None, SITEMAP_ITEMS)
    if not all(line.startswith(("http://", "https://")) for line in lines):
        return None
    if len(lines) > SITEMAP_ITEMS:
        raise Problem(f"the sitemap has more than {SITEMAP_ITEMS:,} entries")
    return Listing("sitemap", [Item(url) for url in map(web_link, lines) if url])


def _entries(xml: bytes, tag: str, url: str, now: datetime) -> Iterator[Item]:
    events = etree.iterparse(
        io.BytesIO(xml[xml.find(b"<") :]), tag="{*}" + tag, recover=True, resolve_entities=False
    )
    with suppress(etree.XMLSyntaxError):
        for _, element in events:
            published = element.findtext("{*}news/{*}publication_date", "")
            yield Item(
                url=web_link(element.findtext("{*}loc", ""), url),
                title=one_line(element.findtext("{*}news/{*}title", "")),
                published=read_time(published, now),
                updated=read_time(element.findtext("{*}lastmod", ""), now),
                guessed=True,
            )
            element.clear()


def newest(listing: Listing) -> list[Item]:
    """The entries that a routine poll follows: news, else the most recently changed."""
    if listing.kind == "index":
        sitemaps = _of_articles(listing.items)
        news = [item for item in sitemaps if "news" in urlsplit(item.url).path.lower()]
        return sorted(news or sitemaps, key=_recency, reverse=True)[:NEWEST_SITEMAPS]
    if listing.kind == "feed":
        return listing.items
    pages = [item for item in listing.items if urlsplit(item.url)[2:4] != ("/", "")]
    news = [item for item in pages if item.published]
    return sorted(news or pages, key=_recency, reverse=True)[: 1000 if news else NEWEST_PAGES]


def within(listing: Listing, period: Period) -> list[Item]:
    """The entries that may belong to a period. A sitemap with no dates at all is taken whole."""
    since, until = period
    if listing.kind == "index":
        return [
            item
            for item in _of_articles(listing.items)
            if not (item.updated and item.updated.date() < since)
            and not ((span := _span_in_address(item.url)) and (span[0] > until or span[1] < since))
        ]
    times = [item.published or day_in_address(item.url) or item.updated for item in listing.items]
    if not any(times):
        return listing.items
    dated = zip(listing.items, times, strict=True)
    return [item for item, time in dated if time and since <= time.date() <= until]


def _of_articles(sitemaps: list[Item]) -> list[Item]:
    paths = (urlsplit(item.url).path.lower().replace("_", "-") for item in sitemaps)
    named = zip(sitemaps, paths, strict=True)
    return [item for item, path in named if not _NOT_ARTICLES.search(path)] or sitemaps


def _recency(item: Item) -> tuple[datetime, Period]:
    time = item.time or day_in_address(item.url) or _LONG_AGO
    return time, _span_in_address(item.url) or (date.min, date.min)


def _span_in_address(url: str) -> Period | None:
    """The month or year that a name such as `sitemap-2024-03.xml` stands for."""
    found = _YEAR_AND_MONTH.search("?".join(urlsplit(url)[2:4]))
    if not found:
        return None
    year, first, last = int(found[1]), int(found[2] or 1), int(found[2] or 12)
    return date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1])
