"""Reads RSS, Atom, JSON Feed and sitemaps, telling them apart by their content."""

import html
import io
import json
import re
from dataclasses import replace
from datetime import datetime
from typing import Any

import feedparser

from ingest.dates.published import read_time
from ingest.feeds.sitemaps import read_address_list, read_sitemap
from ingest.http.pace import utc_now
from ingest.http.replies import LISTING_BYTES, MEGABYTE, decompress, to_text, too_large
from ingest.listing import Item, Listing, web_link
from ingest.markup import Outline, check_xml, escape_bare_ampersands, one_line, unescape
from newstext import Problem

FEED_BYTES = 15 * MEGABYTE
FEED_ITEMS = 10_000

_FEEDS = ("rss", "feed", "rdf", "channel")
_SITEMAPS = ("urlset", "sitemapindex")
_DECLARATION = re.compile(r"<\?xml[^<>]*+>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*+>")
_PERMALINK = re.compile(rb"<(?:guid|id)\b[^<>]*+>\s*+(?:<!\[CDATA\[)?(https?://[^\s<\]]++)")
_UNUSED = re.compile(
    rb"<(/?)(?:\w++:)?(?:author|creator|contributor|publisher|managingEditor|webMaster|owner"
    rb"|name|email|category|subject|keywords|tags)(?=[\s/>])",
    re.IGNORECASE,
)
_BLANK_LINES = re.compile(rb"\n\s{50,}+")
_CUT_OFF = "is cut off before its end"


class NotAFeed(Problem):
    """A document of another kind, such as a web page."""


def read_listing(
    body: bytes, url: str = "", *, charset: str | None = None, now: datetime | None = None
) -> Listing:
    """Read a feed or sitemap that came from `url`. Dates well after `now` count as absent."""
    now = now or utc_now()
    body = decompress(body, LISTING_BYTES)
    text = to_text(body.lstrip(), charset).lstrip("\ufeff \t\r\n")
    if not text:
        raise NotAFeed("it is empty")
    if text.startswith("{"):
        _check_size(len(body), 0)
        return _read_json_feed(text, url, now)
    if text.startswith("http") and (addresses := read_address_list(text)):
        return addresses
    outline = check_xml(text, _FEEDS + _SITEMAPS)
    # The text is decoded now, so the encoding that it declares no longer holds.
    xml = _DECLARATION.sub("", text, count=1).lstrip().encode(errors="replace")
    xml = escape_bare_ampersands(xml)
    if outline.root in _SITEMAPS:
        listing = read_sitemap(xml, outline, url, now)
    elif outline.root in _FEEDS:
        _check_size(len(body), outline.closed["item"] + outline.closed["entry"])
        listing = _read_xml_feed(xml, outline, url, now)
    elif outline.root == "opml":
        raise Problem("it is an OPML list of feeds: save it, and give the file to `sources add`")
    else:
        page = outline.root in ("html", "head", "body", "meta", "title")
        raise NotAFeed("it is a web page, not a feed" if page else "it is not a feed or sitemap")
    if not outline.unclosed:
        return listing
    if not listing.items:
        raise Problem(f"the {listing.kind} {_CUT_OFF}, and has no whole item")
    warning = f"the {listing.kind} {_CUT_OFF}; only its whole items were read"
    return Listing(listing.kind, listing.items, listing.title, listing.ttl_seconds, warning)


def _check_size(size: int, items: int) -> None:
    if size > FEED_BYTES:
        raise too_large(FEED_BYTES)
    if items > FEED_ITEMS:
        raise Problem(f"the feed has more than {FEED_ITEMS:,} items")


def _read_xml_feed(xml: bytes, outline: Outline, url: str, now: datetime) -> Listing:
    if outline.unclosed:
        xml = xml[: max(xml.rfind(b"</item>") + 7, xml.rfind(b"</entry>") + 8)]
    # On long runs of these and of blank lines, feedparser's time grows with the square.
    xml = _BLANK_LINES.sub(b"\n\n", _UNUSED.sub(rb"<\1unused", xml))
    headers = {"content-type": "application/xml; charset=utf-8", "content-location": url}
    try:
        parsed = feedparser.parse(
            io.BytesIO(xml),
            response_headers=headers,
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception as error:  # Its forgiving parser fails in many ways on what it cannot forgive.
        raise Problem(f"the feed is too malformed to read ({one_line(str(error), 100)})") from error
    feed = parsed.feed
    own = [link.get("href", "") for link in feed.get("links", []) if link.get("rel") == "self"]
    bases = (url, *own, feed.get("link", ""))
    # feedparser makes an address of any GUID, even a bare number.
    permalinks = {unescape(guid.decode()) for guid in _PERMALINK.findall(xml)}
    items = [_item(entry, bases, permalinks, now) for entry in parsed.entries if entry]
    if len(items) > 2 and len({item.updated for item in items}) == 1:  # when the feed was built
        items = [replace(item, guessed=True) for item in items]
    ttl = feed.get("ttl", "")[:6]
    return Listing("feed", items, _title(feed), int(ttl) * 60 if ttl.isdecimal() else 0)


def _item(entry: Any, bases: tuple[str, ...], permalinks: set[str], now: datetime) -> Item:
    fields = dict(entry)  # A plain dict, which does not answer for one date with another.
    links = [link.get("href") for link in fields.get("links", []) if link.get("rel") == "alternate"]
    link = fields.get("feedburner_origlink") or (fields.get("link") if links else "")
    if not link and fields.get("guidislink") and fields.get("id") in permalinks:
        link = fields["id"]
    texts = [fields.get("summary_detail"), *fields.get("content", [])]
    item = Item(
        url=web_link(link or "", *bases),
        title=_title(fields),
        published=read_time(fields.get("published") or fields.get("created") or "", now),
        updated=read_time(fields.get("updated", ""), now),
        summary=max((_as_html(text) for text in texts if text), key=len, default=""),
    )
    return _as_relayed(item, _title(fields.get("source") or {}))


def _as_relayed(item: Item, outlet: str) -> Item:
    """An aggregator writes "Headline - Outlet", and as a summary repeats the two."""
    headline = re.sub(rf" [-–—|] {re.escape(outlet)}$", "", item.title) if outlet else item.title
    if headline == item.title:
        return item
    repeats = one_line(html.unescape(_TAG.sub(" ", item.summary[:4000]))).startswith(headline)
    return replace(item, title=headline, source=outlet, summary="" if repeats else item.summary)


def _as_html(detail: Any) -> str:
    value: str = detail.get("value", "")
    return _escaped(value) if detail.get("type") == "text/plain" else value


def _escaped(text: str) -> str:
    return html.escape(text).replace("\n\n", "<p>")


def _title(fields: Any) -> str:
    title = fields.get("title", "")[:4000]
    if "html" in fields.get("title_detail", {}).get("type", ""):
        title = _TAG.sub("", title)
    return one_line(html.unescape(title))


def _read_json_feed(text: str, url: str, now: datetime) -> Listing:
    try:
        feed = json.loads(text, strict=False)
    except RecursionError:
        raise Problem("its JSON is nested too deeply") from None
    except ValueError as error:
        cut = not text.rstrip().endswith("}") or getattr(error, "pos", 0) >= len(text.rstrip())
        cause = _CUT_OFF if cut else "is not valid JSON"
        raise Problem(f"the JSON Feed {cause} ({one_line(str(error), 100)})") from None
    if not isinstance(feed.get("items"), list):
        raise NotAFeed("it is JSON, but not a JSON Feed: it has no list of items")
    _check_size(0, len(feed["items"]))
    bases = (url, _string(feed, "feed_url"), _string(feed, "home_page_url"))
    items = [
        Item(
            url=web_link(_string(entry, "url", "external_url"), *bases)
            or web_link(_string(entry, "id")),
            title=one_line(_string(entry, "title")),
            published=read_time(_string(entry, "date_published"), now),
            updated=read_time(_string(entry, "date_modified"), now),
            summary=_string(entry, "content_html")
            or _escaped(_string(entry, "content_text", "summary")),
        )
        for entry in feed["items"]
        if isinstance(entry, dict)
    ]
    return Listing("feed", items, one_line(_string(feed, "title")))


def _string(fields: dict[str, Any], *names: str) -> str:
    values = (fields.get(name) for name in names)
    return next((value for value in values if value and isinstance(value, str)), "")
