"""The sources that a Wikipedia page cites, and which of them are news."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import urlsplit

from mwparserfromhell.nodes import Template

from ingest.dates.published import day_in_address
from ingest.dates.times import parse_time
from ingest.listing import web_link
from ingest.wikipedia.wikitext import parse, plain
from newstext import Problem
from newstext.urls import address_key, host_of

MAX_REFERENCE_LENGTH = 10_000

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_REFERENCE_TAG = re.compile(r"<(/?)ref(?:\s[^<>]*)?/?>", re.IGNORECASE)
_NEWS_TEMPLATES = ("citenews", "citemagazine", "citenewspaper")
_WEB_TEMPLATES = ("citeweb", "citation", "citepressrelease")
_OUTLET = ("work", "newspaper", "website", "magazine", "periodical", "journal", "publisher")
_DEAD = ("dead", "unfit", "usurped", "deviated", "bot: unknown", "yes", "y", "true")
_WRITTEN_DAY = re.compile(
    r"[A-Z][a-z]{2,8}\.? \d\d?, \d{4}|\d\d? [A-Z][a-z]{2,8}\.? \d{4}|\d{4}-\d\d-\d\d"
)
_NOT_PUBLICATION = re.compile(r"retrieved|accessed|archived|viewed", re.IGNORECASE)
# Web archives put the snapshot's time between their own address and the page's.
_SNAPSHOT = re.compile(r"(https?://[^/]+(?:/\w+)?/\d{8,14})(?:[a-z]{2}_)?/(https?://.+)")
_NOT_NEWS_HOST = re.compile(
    r"(?:^|\.)(?:gov|mil|edu|ac|state\.\w\w)(?:\.\w\w)?$|(?:^|\.)(?:wiki\w+|youtube|youtu|vimeo"
    r"|facebook|twitter|x|instagram|linkedin|imdb|amazon|google|doi|jstor|scribd|archive"
    r"|britannica|ballotpedia)\.\w+$"
)
_NEWS_PATH = re.compile(r"/(?:news|article|story)/", re.IGNORECASE)
_NOT_A_PAGE = re.compile(r"\.(?:pdf|docx?|xlsx?|csv|txt|jpe?g|png|mp[34])$", re.IGNORECASE)


@dataclass(frozen=True)
class Footnote:
    """A cited address. `published` is set only if the citation or its address names a day."""

    url: str
    title: str = ""
    published: date | None = None
    outlet: str = ""
    archive_url: str = ""
    dead: bool = False
    news: bool = False


def read_citations(wikitext: str) -> list[Footnote]:
    """Every web address in the page's references, once, in the page's order."""
    found: dict[str, Footnote] = {}
    for reference in _references(wikitext):
        for citation in _cited_in(reference):
            found.setdefault(address_key(citation.url), citation)
    # Editors cite newspapers as mere web pages too. Another citation may show the host to be one.
    outlets = {host_of(citation.url) for citation in found.values() if citation.news}
    return [replace(citation, news=_may_be_news(citation, outlets)) for citation in found.values()]


def _references(wikitext: str) -> Iterator[str]:
    text, start = _COMMENT.sub("", wikitext), None
    for tag in _REFERENCE_TAG.finditer(text):
        if tag[1] and start is not None:
            yield text[start : tag.start()][:MAX_REFERENCE_LENGTH]
        start = None if tag[1] or tag[0].endswith("/>") else tag.end()


def _cited_in(reference: str) -> list[Footnote]:
    code = parse(reference)
    templates = [(_name(t), _parameters(t)) for t in code.filter_templates()]
    citations = [
        _from_template(name, fields) for name, fields in templates if name.startswith("cit")
    ]
    if not citations:
        links = code.filter_external_links(recursive=False)
        day = _day(_NOT_PUBLICATION.split(re.sub(r"\[[^\[\]]*\]|http\S+", "", reference))[0])
        citations = [
            Footnote(str(link.url), plain(str(link.title or "")), day if len(links) == 1 else None)
            for link in links
        ]
    if len(citations) == 1:  # these templates follow the link that they speak of
        for name, fields in templates:
            if name == "webarchive":
                citations = [replace(citations[0], archive_url=fields.get("url", ""))]
            elif name in ("deadlink", "dl", "brokenlink"):
                citations = [replace(citations[0], dead=True)]
    return [citation for citation in map(_with_addresses, citations) if citation.url]


def _from_template(name: str, fields: dict[str, str]) -> Footnote:
    def first(*names: str) -> str:
        return next((fields[key] for key in names if fields.get(key)), "")

    citation = Footnote(
        url=first("url"),
        title=plain(first("title")),
        published=_day(first("date", "publicationdate")),
        outlet=plain(first(*_OUTLET)),
        archive_url=first("archiveurl"),
        dead=first("urlstatus", "deadurl").lower() in _DEAD,
        news=name in _NEWS_TEMPLATES,
    )
    # A book, a paper or a tweet has a date too, which would make it pass for news.
    return (
        citation if citation.news or name in _WEB_TEMPLATES else replace(citation, published=None)
    )


def _with_addresses(citation: Footnote) -> Footnote:
    url, archive = (_address(text) for text in (citation.url, citation.archive_url))
    if snapshot := _SNAPSHOT.fullmatch(url or archive):
        citation, url, archive = replace(citation, dead=True), snapshot[2], archive or snapshot[0]
    if (snapshot := _SNAPSHOT.fullmatch(archive)) and "/web/" in snapshot[1]:
        archive = f"{snapshot[1]}id_/{snapshot[2]}"  # the Wayback Machine's copy with no toolbar
    url = web_link(url)
    in_address = day_in_address(url)
    published = citation.published or (in_address.date() if in_address else None)
    return replace(citation, url=url, archive_url=archive, published=published)


def _address(text: str) -> str:
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    text = text.replace("{{!}}", "|").replace("{{=}}", "=")
    return "" if "{{" in text else web_link(text, "https://" if text.startswith("//") else "")


def _may_be_news(citation: Footnote, outlets: set[str]) -> bool:
    host, address = host_of(citation.url), urlsplit(citation.url)
    home_page = not address.path.strip("/") and not address.query
    if home_page or _NOT_NEWS_HOST.search(host) or _NOT_A_PAGE.search(address.path):
        return False
    return host in outlets or bool(citation.published or _NEWS_PATH.search(address.path))


def _day(text: str) -> date | None:
    written = _WRITTEN_DAY.search(text.replace("&nbsp;", " "))
    try:
        return parse_time(written[0] if written else plain(text)).date()
    except Problem:
        return None


def _name(template: Template) -> str:
    return re.sub(r"[\s_]", "", str(template.name)).lower()


def _parameters(template: Template) -> dict[str, str]:
    return {
        str(parameter.name).strip().lower().replace("-", ""): str(parameter.value).strip()
        for parameter in template.params
    }
