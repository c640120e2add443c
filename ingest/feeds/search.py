"""Searches for an entity's news: the addresses to ask, and what the answers mean. No I/O."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any
from urllib.parse import quote, urlencode

from ingest.dates.times import parse_time
from newstext import Entity, Problem
from newstext.cleaning import clean_line
from newstext.languages.detecting import NAMES
from newstext.mentions.variants import as_in_papers
from newstext.words import STOP_WORDS

GDELT_URL = "https://api.gdeltproject.org/api/v2/doc/doc"
GDELT_DELAY = 5.0  # seconds between requests
GDELT_MAX_HITS = 250  # a full answer may hide more: ask again for each half of the period
GDELT_PATIENCE = 45.0  # seconds that it may take to connect, and as many again to answer
GDELT_LAG = timedelta(hours=48)  # an article may enter its index this long after it was seen
GDELT_REACH = timedelta(days=90)

GOOGLE_NEWS_URL = "https://news.google.com/rss/search"
GOOGLE_NEWS_DELAY = 5.0
GOOGLE_NEWS_TERMS = (
    "Google News has no official search interface. The copyright notice of its feed allows only "
    "personal, non-commercial display in a personal feed reader, and forbids every other use. "
    "Its robots.txt disallows the feed to crawlers. If you turn it on, you take responsibility "
    "for both. Names are sent to Google; only headline, outlet and date are read, and Google's "
    "links are neither decoded nor fetched."
)

_MAX_PHRASES = 4
_MAX_QUERY_LENGTH = 200
_SHORTEST_QUOTED = 5  # GDELT refuses a shorter phrase in quotation marks
_SHORTEST_WORD = 3
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")

_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\')
_SPACE_AT_PUNCTUATION = re.compile(r" (?=[,.:;!?%)])|(?<=[($]) ")


@dataclass(frozen=True)
class Hit:
    """A search result.

    GDELT gives the page's `url`, and as `published` the time at which it saw the page.
    Google News gives no `url`, but the outlet's home page as `site`.
    """

    title: str
    published: datetime
    outlet: str
    url: str = ""
    site: str = ""
    language: str = "English"

    @property
    def is_readable(self) -> bool:
        return self.language in NAMES.values()


class Throttled(Problem):
    """The service asks for fewer requests: try the same one again later."""


class TooShort(Problem):
    """GDELT finds a word too short or too common, and so refuses the whole query."""


def gdelt_url(
    entity: Entity, since: datetime, until: datetime, base: str = GDELT_URL, *, bare: bool = True
) -> str:
    """The address of the entity's newest articles in a period of an hour or more.

    They are in any language, since naming seven would make the query too long for GDELT.
    Short aliases are left out. A short name such as IBM is sent as a `bare` word, which GDELT
    may still refuse.
    """
    name = _phrase(as_in_papers(entity.name, entity.kind))
    is_word = name.isalnum() and _SHORTEST_WORD <= len(name) < _SHORTEST_QUOTED
    terms = [name] if bare and is_word and name not in STOP_WORDS else []
    phrases = _phrases(entity, _SHORTEST_QUOTED)
    terms += [f'"{phrase}"' for phrase in phrases if not set(terms) & set(phrase.split())]
    if not terms:
        raise Problem(f"GDELT cannot search for a name as short as {entity.name!r}: add an alias")
    # GDELT wants brackets around alternatives, and refuses them anywhere else.
    query = f"({' OR '.join(terms)})" if len(terms) > 1 else terms[0]
    since = min(since, until - timedelta(hours=1))
    return _address(
        base,
        query=query,
        mode="artlist",
        format="json",
        maxrecords=str(GDELT_MAX_HITS),
        sort="datedesc",
        startdatetime=f"{since.astimezone(UTC):%Y%m%d%H%M%S}",
        enddatetime=f"{until.astimezone(UTC):%Y%m%d%H%M%S}",
    )


def parse_gdelt(body: bytes) -> list[Hit]:
    """Read GDELT's answer. Its refusals come as plain sentences, often with status 200."""
    text = body.decode("utf-8-sig", "replace").strip()
    if not text:
        raise Problem("GDELT answered with nothing, as it does when it is overloaded")
    if text.startswith("Please limit requests"):
        raise Throttled("GDELT asks for fewer requests")
    if not text.startswith("{"):
        refusal = TooShort if "too short" in text[:200] else Problem
        raise refusal(f"GDELT refused the search: {clean_line(text[:200])}")
    try:
        # Headlines arrive with raw control characters and stray backslashes.
        answer = json.loads(_ESCAPE.sub(lambda match: match[1] or "", text), strict=False)
    except (ValueError, RecursionError):
        raise Problem("GDELT's answer is cut off, or is not valid JSON") from None
    articles = answer.get("articles")
    return [hit for hit in map(_gdelt_hit, articles if isinstance(articles, list) else []) if hit]


def google_news_url(
    entity: Entity,
    after: date | None = None,
    before: date | None = None,
    base: str = GOOGLE_NEWS_URL,
    *,
    days: int = 2,
) -> str:
    """The address of about 100 headlines between two days or, without them, of the last `days`."""
    query = " OR ".join(f'"{phrase}"' for phrase in _phrases(entity))
    bounds = [f"{word}:{day}" for word, day in (("after", after), ("before", before)) if day]
    period = " ".join(bounds) or f"when:{days}d"
    return _address(base, q=f"{query} {period}", hl="en-US", gl="US", ceid="US:en")


def parse_google_news(body: bytes) -> list[Hit]:
    """Read headline, outlet and date from Google's feed. Its links are opaque, and are dropped."""
    from lxml import etree

    try:
        root = etree.fromstring(body, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        root = None
    if root is None or root.tag != "rss":
        raise Problem("Google News did not answer with a whole feed; it may be refusing requests")
    hits = []
    for item in root.iterfind("channel/item"):
        outlet = clean_line(item.findtext("source", ""))
        title = clean_line(item.findtext("title", "")).removesuffix(f" - {outlet}")
        site = next((source.get("url", "") for source in item.iterfind("source")), "")
        if title and (published := _time(item.findtext("pubDate", ""))):
            hits.append(Hit(title, published, outlet, site=site if _is_web(site) else ""))
    return hits


def _phrases(entity: Entity, shortest: int = 1) -> list[str]:
    """The names worth searching for, as bare lower-case words that no engine reads as operators."""
    phrases: list[str] = []
    for position, name in enumerate((entity.name, *entity.aliases)):
        phrase = _phrase(as_in_papers(name, entity.kind))
        if len(phrase) < shortest and not phrase.isalnum():  # "AT&T Inc." is just long enough
            phrase = _phrase(name)
        # A bare surname would fill the answer with namesakes.
        vague = position > 0 and " " not in phrase and entity.kind == "person"
        too_short = len(phrase) < max(shortest, _SHORTEST_WORD if position else 1)
        covered = any(f" {other} " in f" {phrase} " for other in phrases)
        fits = len(phrase) + sum(map(len, phrases)) <= _MAX_QUERY_LENGTH
        if fits and not (vague or too_short or covered):
            phrases.append(phrase)
    if not phrases and not _phrase(entity.name):
        raise Problem(f"{entity.name[:80]!r} has no words to search for")
    return phrases[:_MAX_PHRASES]


def _phrase(name: str) -> str:
    return " ".join(_WORD.findall(name)).lower().replace("’", "'")


def _address(base: str, **parameters: str) -> str:
    return f"{base}{'&' if '?' in base else '?'}{urlencode(parameters, quote_via=quote)}"


def _gdelt_hit(article: Any) -> Hit | None:
    if not isinstance(article, dict):
        return None
    url, title, seen, domain = (
        clean_line(str(article.get(key) or "")) for key in ("url", "title", "seendate", "domain")
    )
    if not _is_web(url) or not (published := _time(seen)):
        return None
    language = str(article.get("language") or "English")
    return Hit(_SPACE_AT_PUNCTUATION.sub("", title), published, domain, url, language=language)


def _is_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def _time(text: str) -> datetime | None:
    try:
        return parse_time(text)
    except Problem:
        return None
