"""An article's headline, time and text, from its web page."""

import logging
import warnings
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from lxml import etree

from ingest.http.pace import utc_now
from ingest.http.replies import PAGE_BYTES, decompress, to_text, too_large
from ingest.markup import check_attributes
from ingest.pages import kinds
from ingest.pages.facts import PageFacts, saved_address
from ingest.pages.live_blogs import Post, find_posts, is_live
from ingest.pages.text import (
    join_blocks,
    plain_text,
    prune,
    strip_discussion,
    strip_surroundings,
    tidy,
)
from ingest.pages.walls import is_wall, prompts_in
from newstext import Problem
from newstext.urls import canonical_url

Extractor = Literal["trafilatura", "newspaper"]

PAGE_ELEMENTS = 30_000
PAGE_SIBLINGS = 5_000
PAGE_CHARACTERS = 1_000_000
# With less text than this, a page is a shell that a script fills, or a note that forwards.
_SHELL = 300

# It warns of every page that has no text, which is routine here.
logging.getLogger("trafilatura").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Page:
    """What a page holds. `url` is its canonical address; `text` is empty if it has no article.

    `is_wall` says that the text is a consent notice, or a teaser for subscribers. A live blog
    has `posts`. `moved_to` is where a page without an article forwards its reader, and `next_url`
    is where the article goes on.
    """

    title: str
    published: datetime | None
    text: str
    url: str = ""
    is_wall: bool = False
    posts: tuple[Post, ...] = ()
    moved_to: str = ""
    next_url: str = ""


def extract_page(
    html: bytes,
    url: str = "",
    *,
    charset: str | None = None,
    extractor: Extractor = "trafilatura",
    now: datetime | None = None,
) -> Page:
    """Read a page that came from `url`. Dates well after `now` count as absent."""
    with warnings.catch_warnings(action="ignore"):  # Its downloader, unused here, misses SOCKS.
        import trafilatura

    if len(html) > PAGE_BYTES:
        raise too_large(PAGE_BYTES)
    markup = to_text(decompress(html, PAGE_BYTES), charset)
    check_attributes(markup)
    url = url or saved_address(markup)
    tree = trafilatura.load_html(markup if "<html" in markup[:50] else f"<html>{markup}")
    if tree is None:
        return Page("", None, "", url)
    if tree.xpath("count(//*)") > PAGE_ELEMENTS:
        raise Problem(f"the page has more than {PAGE_ELEMENTS:,} elements")
    if tree.xpath(f"//*/*[{PAGE_SIBLINGS + 1}]"):
        raise Problem(f"the page has more than {PAGE_SIBLINGS:,} elements side by side")
    now = now or utc_now()
    facts = PageFacts(tree)
    title, address = facts.title(), facts.address(url)
    moved_to, next_url = kinds.forwarded_to(tree, url), kinds.next_page(tree, url)
    strip_discussion(tree)
    page = Page(title, facts.published(address, now), "", canonical_url(address))
    strip_surroundings(tree)
    prompts = prompts_in(tree)
    teasers = [] if facts.claims_article else kinds.teasers_in(tree)
    prune(tree)
    size = int(tree.xpath("string-length(normalize-space(//body))"))
    if size > PAGE_CHARACTERS:
        raise Problem(f"the page has more than {PAGE_CHARACTERS:,} characters of text")
    if is_live(facts.linked, title, address) and (posts := find_posts(tree, facts.linked, now)):
        return replace(page, text=tidy("\n".join(post.text for post in posts)), posts=posts)
    found = _by_newspaper(tree, url) if extractor == "newspaper" else _by_trafilatura(tree, size)
    text = tidy(found, title)
    if is_wall(text, prompts):
        return replace(page, text=text, is_wall=True)
    if len(text) < _SHELL and facts.linked.is_free:
        stated = plain_text(facts.linked.value("articleBody").replace("\n", "\n\n"))
        text = max(text, tidy(stated, title), key=len)
    if moved_to and len(text) < _SHELL:
        return replace(page, moved_to=moved_to)
    if kinds.is_note(title, text) or kinds.is_made_of(teasers, text):
        return page
    return replace(page, text=text, next_url=next_url)


def _by_trafilatura(tree: Any, size: int) -> str:
    import trafilatura.settings

    join_blocks(tree)
    options = trafilatura.settings.Extractor(output_format="python", fast=True, comments=False)
    # With less than this it takes all the text in one lump, which would spoil a news brief.
    options.min_extracted_size = min(options.min_extracted_size, size // 4 + 1)
    return str(getattr(trafilatura.bare_extraction(tree, options=options), "text", ""))


def _by_newspaper(tree: Any, url: str) -> str:
    try:
        import newspaper
    except ImportError:
        raise Problem("the extractor `newspaper` needs entity-timelines[newspaper]") from None
    article = newspaper.Article(url, fetch_images=False, memoize_articles=False)
    article.download(input_html=etree.tostring(tree, encoding="unicode", method="html"))
    article.parse()
    return str(article.text)
