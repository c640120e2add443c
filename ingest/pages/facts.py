"""A page's headline, time and address, from what it tells search engines."""

import html
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

from ingest.dates.published import day_in_address, read_time
from ingest.listing import web_link
from ingest.markup import one_line
from ingest.pages.linked_data import LinkedData

_TIME_NAMES = (
    "article:published_time", "og:article:published_time", "og:published_time", "datepublished",
    "article:published", "article.published", "parsely-pub-date", "pubdate", "og:pubdate",
    "publishdate", "publish-date", "publish_date", "published_time", "publication_date",
    "originalpublicationdate", "sailthru.date", "dc.date.issued", "dcterms.issued", "dc.date",
    "dcterms.date", "dcterms.created", "citation_publication_date", "citation_date", "date",
)  # fmt: skip
_BELOW_HEADLINE = (
    "(//h1)[last()]/following::text()[normalize-space()][not(parent::script or parent::style)]"
    "[position() <= 15]"
)
_OWN = "not(ancestor::aside or ancestor::nav or ancestor::footer[not(ancestor::article)])"
_IN_ARTICLE = (
    "//h1/ancestor::article//time | /*[not(.//h1)]//article//time",
    f"(//h1)[last()]/following::time[{_OWN}]",
)
# Further above the headline, a time is the masthead's, and says when the page was served.
_BESIDE_HEADLINE = f"(//h1)[last()]/ancestor::*[position() <= 2][ancestor::body]//time[{_OWN}]"
_WRITTEN_DAY = re.compile(
    r"\b(?:\d\d?(?:st|nd|rd|th)? [A-Za-z]{3,9}|[A-Za-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?),? \d{4}\b"
    r"|\b\d{4}-\d\d-\d\d\b"
)
_SITE_SUFFIX = re.compile(r" [|–—»·-] [^|–—»·]{1,40}$")
_SAVED_FROM = re.compile(
    r"<!--\s*+saved from url=\(\d++\)(\S++)|Page saved with SingleFile\s++url: (\S++)"
)


class PageFacts:
    """Read before the text is, since extraction takes the tree apart."""

    def __init__(self, tree: Any) -> None:
        self._tree = tree
        self._meta: dict[str, str] = {}
        for tag in tree.iter("meta"):
            for name in (tag.get("property"), tag.get("name"), tag.get("itemprop")):
                if name and tag.get("content"):
                    self._meta.setdefault(name.lower(), tag.get("content"))
        self.linked = LinkedData(tree)

    @property
    def claims_article(self) -> bool:
        """Sites give their tag pages an `og:type` of article too, but no time of publication."""
        return bool(self.linked.articles) or _TIME_NAMES[0] in self._meta

    def title(self) -> str:
        stated = self._meta.get("og:title") or self.linked.value("headline")
        title = one_line(html.unescape(stated or self._tree.findtext(".//title", "")))
        headings = [one_line(heading.text_content()) for heading in self._tree.iter("h1")]
        shown = max((heading for heading in headings if heading in title), key=len, default="")
        if 2 * len(shown) > len(title):
            return shown
        site = one_line(self._meta.get("og:site_name", ""))
        if title and (not stated or (site and title.endswith(site))):
            return _SITE_SUFFIX.sub("", title)
        return title or next(filter(None, headings), "")

    def published(self, url: str, now: datetime) -> datetime | None:
        day = day_in_address(url)
        texts = chain(
            self._stated_times(),
            [day.isoformat()] if day else [],
            self._byline_days(),
            self._times_at(_BESIDE_HEADLINE),
        )
        return next(filter(None, (read_time(text, now) for text in texts)), None)

    def address(self, url: str) -> str:
        """The canonical address that the page claims, if the claim is believable, else `url`."""
        links = (
            tag for tag in self._tree.iter("link") if tag.get("rel", "").lower() == "canonical"
        )
        stated = next((tag.get("href", "") for tag in links), self._meta.get("og:url", ""))
        claimed = web_link(stated, url)
        if not claimed or not url:
            return claimed or url
        here, there = urlsplit(url), urlsplit(claimed)
        # A template that names the home page or the section would make one article of many.
        section = there.path.rstrip("/") + "/"
        below = here.path.startswith(section) and here.path[len(section) :].strip("/")
        if not there.query and (section == "/" or (below and not _is_variant(below))):
            return url
        # A syndicated copy may name the original, but is its own outlet's article.
        ours, theirs = (f".{part.netloc}".replace(".www.", ".", 1) for part in (here, there))
        is_amp = "amp" in self._tree.attrib or "⚡" in self._tree.attrib
        return claimed if is_amp or ours.endswith(theirs) else url

    def _stated_times(self) -> Iterator[str]:
        yield self._meta.get(_TIME_NAMES[0], "")
        yield self.linked.value("datePublished")
        yield from (self._meta[name] for name in _TIME_NAMES[1:] if name in self._meta)
        yield self.linked.value("dateCreated")
        marked = "//*[@itemprop='datePublished'] | //time[@pubdate] | //abbr[@class='published']"
        yield from self._times_at(marked, *_IN_ARTICLE)

    def _times_at(self, *paths: str) -> Iterator[str]:
        for path in paths:
            for tag in self._tree.xpath(f"({path})[1]"):
                yield tag.get("datetime") or tag.get("content") or tag.get("title") or ""
                yield one_line(tag.text_content())

    def _byline_days(self) -> Iterator[str]:
        """Days written out just below the headline. Above it, a date is often merely today's."""
        for text in self._tree.xpath(_BELOW_HEADLINE):
            line = one_line(text)
            if len(line) < 70 and not line.endswith(".") and (found := _WRITTEN_DAY.search(line)):
                yield found[0]


def saved_address(text: str) -> str:
    """The address that a browser notes at the top of a page when saving it."""
    found = _SAVED_FROM.search(text[:2000])
    return web_link(found[1] or found[2]) if found else ""


def _is_variant(path_end: str) -> bool:
    return path_end in ("amp", "amp.html", "print", "index.html", "index.php")
