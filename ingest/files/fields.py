"""Makes an article of a row or message, whatever its supplier calls the fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from ingest.dates.times import parse_time
from ingest.files.rows import field_key, filled_fields
from ingest.listing import Item
from ingest.pages.truncated import without_stump
from newstext import Article, Problem
from newstext.cleaning import clean_line, clean_text

MAX_TEXT_BYTES = 900_000  # with the other fields, under the 1 MiB of a Kafka message
MAX_URL_LENGTH = 4_000
MAX_TITLE_LENGTH = 2_000

# Other names of each field, as `field_key` spells them, the most trusted first.
_TEXT = (
    *("text", "body", "content", "articletext", "fulltext", "bodytext", "articlebody"),
    *("maintext", "contenttext", "articlecontent", "article", "story", "storytext", "plaintext"),
)
_PUBLISHED = (
    *("published", "publishedat", "publishedon", "datepublished", "publisheddate", "publishdate"),
    *("publicationdate", "pubdate", "publishedtime", "datepublish", "webpublicationdate"),
    *("publishingdate", "publicationdatetime", "datetimepub", "datetime", "timestamp"),
)
_URL = ("url", "link", "articleurl", "weburl", "permalink", "canonicalurl", "uri", "href")
_TITLE = ("title", "headline", "articletitle", "heading", "webtitle")
_SOURCE = (
    *("publication", "publicationtitle", "publicationname", "newspaper", "source", "outlet"),
    *("sourcename", "publisher", "site", "medianame", "sourcedomain"),
)
_DATES = (*_PUBLISHED, "date", "time")
_OTHERS = ("description", "fields", "type", "snippet", "an")
_KNOWN = frozenset([*_TEXT, *_DATES, *_URL, *_TITLE, *_SOURCE, *_OTHERS])

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d[^/]{0,30}")
_BARE_ADDRESS = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:[/?:]|$)", re.IGNORECASE)
_HTML = re.compile(r"</(?:p|div|a|b|i|em|strong|span|li|h[1-6])>|<br ?/?>|^\s*<p[ >]", re.I)
_FETCH = "`timelines import --fetch` reads the pages at its addresses"
_PLACEHOLDERS = frozenset({"", "-", "n/a", "#n/a", "na", "nan", "null", "none", "\\n"})


@dataclass(frozen=True)
class Columns:
    """What a table needs: a text and a date or, with `links`, an address."""

    links: bool = False

    def rate(self, keys: Sequence[str]) -> int:
        """Zero if these are not the keys of such a header, else how many of them are known."""
        known = _KNOWN.intersection(keys)
        is_whole = not known.isdisjoint(_TEXT) and not known.isdisjoint(_DATES)
        return len(known) if is_whole or (self.links and not known.isdisjoint(_URL)) else 0

    def lacking(self, rows: Iterable[Sequence[str]]) -> str:
        """What the row that is most like a header has and lacks; empty if none is like one."""
        best = max(rows, key=lambda row: len(_KNOWN.intersection(map(field_key, row))), default=[])
        keys = _KNOWN.intersection(map(field_key, best))
        if len(keys) < 2:
            return ""
        needed = {"the articles' text ('text')": _TEXT, "their date ('published')": _DATES}
        lacks = " or ".join(what for what, names in needed.items() if keys.isdisjoint(names))
        hint = "" if keys.isdisjoint(_URL) else f". {_FETCH}"
        return f"it has the columns {_listing(best)}, but none for {lacks}{hint}"

    def absent(self, beginning: str) -> str:
        return (
            "it has no header with the columns 'text' and 'published' (or 'date'); "
            f"it begins {beginning[:80]!r}"
        )


def is_known(key: str) -> bool:
    return key in _KNOWN


def read_row(row: Any, day_first: bool | None, links: bool) -> Sequence[Article | Item]:
    """A file's row, whose text may be HTML: its article, a live blog's posts, or a link."""
    filled = _filled(row)
    if not any(key in filled for key in _TEXT):
        url = _label(filled, _URL, MAX_URL_LENGTH)
        if links and _address(url):
            published = _published(filled, day_first) if _date_text(filled) else None
            return [Item(_address(url), _label(filled, _TITLE, MAX_TITLE_LENGTH), published)]
        hint = f". {_FETCH}" if url else ""
        raise Problem(f"'text' is missing or empty: the row has {_listing(filled)}{hint}")
    text = _string(filled, _TEXT)
    if len(text) > 4 * MAX_TEXT_BYTES or not ("<" in text and _HTML.search(text)):
        return [_article(filled, text, day_first)]
    from ingest.markup import check_attributes
    from ingest.pages.live_blogs import posts_in_fragment
    from ingest.pages.text import plain_text, tidy

    check_attributes(text)
    article = _article(filled, tidy(plain_text(text), limit=len(text)), day_first)
    posts = posts_in_fragment(text, datetime.now(UTC)) if filled.get("type") == "liveblog" else ()
    return [post.article(article.url, article.source) for post in posts] or [article]


def article_from_fields(fields: Mapping[str, Any], *, day_first: bool | None = None) -> Article:
    """Make an article of one row or message, or raise a Problem that says what is wrong."""
    filled = _filled(fields)
    return _article(filled, _string(filled, _TEXT), day_first)


def date_text(row: Mapping[str, Any]) -> str:
    return _date_text(_filled(row))


def _filled(row: Any) -> dict[str, Any]:
    if not isinstance(row, Mapping):
        raise Problem("the row is not an object with the fields 'text' and 'published'")
    filled = filled_fields(row)
    if isinstance(filled.get("body"), Mapping) and "plaintext" in filled:  # Fundus has both
        del filled["body"]
    if "an" in filled and isinstance(lead := filled.get("snippet"), str):
        # Factiva's API, known by its accession number, gives the lead apart from the rest.
        body = _string(filled, _TEXT)
        filled["text"] = body if lead in body else f"{lead}\n\n{body}"
    inner = filled.get("fields")  # the Guardian's API keeps the text there
    return filled_fields(inner) | filled if isinstance(inner, Mapping) else filled


def _article(filled: Mapping[str, Any], text: str, day_first: bool | None) -> Article:
    text = clean_text(text)
    if not text:
        raise Problem("'text' is missing or empty")
    if len(text) * 4 > MAX_TEXT_BYTES and len(text.encode()) > MAX_TEXT_BYTES:
        raise Problem(f"'text' is longer than the limit of {MAX_TEXT_BYTES:,} bytes")
    article = Article(
        text=without_stump(text),
        published=_published(filled, day_first),
        url=_address(_label(filled, _URL, MAX_URL_LENGTH)),
        title=_label(filled, _TITLE, MAX_TITLE_LENGTH),
        source=_label(filled, _SOURCE, MAX_TITLE_LENGTH),
    )
    return article if article.text == text else _eked_out(article, filled.get("description"))


def _eked_out(cut: Article, description: Any) -> Article:
    """What is left of a text that was cut short, with the supplier's own summary above it."""
    stated = description[:MAX_TITLE_LENGTH] if isinstance(description, str) else ""
    summary = "" if _HTML.search(stated) else without_stump(clean_text(stated), excerpt=True)
    parts = [summary] if cut.text in summary else [summary * (summary not in cut.text), cut.text]
    if text := "\n\n".join(filter(None, parts)) or cut.title:
        return replace(cut, text=text)
    raise Problem("its supplier cut 'text' short before the end of the first sentence")


def _listing(names: Iterable[str]) -> str:
    return ", ".join(filter(None, map(clean_line, names)))[:300] or "no fields"


def _published(filled: Mapping[str, Any], day_first: bool | None) -> datetime:
    if text := _date_text(filled):
        return parse_time(text, day_first)
    raise Problem("'published' (or 'time' or 'date') is missing or empty")


def _date_text(filled: Mapping[str, Any]) -> str:
    for key in _PUBLISHED:
        if key in filled:
            return str(filled[key])
    day, time = str(filled.get("date", "")).strip(), str(filled.get("time", "")).strip()
    if day and _TIME_OF_DAY.fullmatch(time):
        return day if ":" in day else f"{day} {time}"
    return day if day and ":" not in time else time


def _string(filled: Mapping[str, Any], keys: Sequence[str]) -> str:
    value = next((filled[key] for key in keys if key in filled), "")
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return "\n\n".join(value)
    if not isinstance(value, str):
        raise Problem(f"{keys[0]!r} is not text")
    return value


def _label(filled: Mapping[str, Any], keys: Sequence[str], limit: int) -> str:
    value = next((filled[key] for key in keys if key in filled), "")
    if isinstance(value, Mapping):  # news APIs give the source as {"id": …, "name": …}
        value = value.get("name") or value.get("title")
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    label = clean_line(str(value))
    if len(label) > limit:
        raise Problem(f"{keys[0]!r} is longer than the limit of {limit:,} characters")
    return label


def _address(url: str) -> str:
    # A placeholder taken for an address would make all its rows versions of one article.
    if url.lower() in _PLACEHOLDERS:
        return ""
    if url.startswith("//") or _BARE_ADDRESS.match(url):
        url = f"https://{url.removeprefix('//')}"
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise Problem(f"'url' is not an http or https address: {url[:80]!r}")
