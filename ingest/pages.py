"""An article's headline, time and text, from its web page."""

import logging
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from ingest.markup import check_attributes
from ingest.pace import utc_now
from ingest.page_facts import PageFacts, saved_address
from ingest.page_text import prune, strip_surroundings, tidy
from ingest.replies import PAGE_BYTES, decompress, read_file, to_text, too_large
from ingest.rows import BadRow
from ingest.walls import is_wall, prompts_in
from newstext import Article, Problem
from newstext.urls import canonical_url

Extractor = Literal["trafilatura", "newspaper"]

PAGE_ELEMENTS = 30_000
PAGE_SIBLINGS = 5_000
PAGE_CHARACTERS = 1_000_000
_SAVED = (".html", ".htm", ".xhtml", ".shtml")

# It warns of every page that has no text, which is routine here.
logging.getLogger("trafilatura").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Page:
    """What a page holds. `url` is its canonical address; `text` is empty if it has no article.

    `is_wall` says that the text is a consent notice, or a teaser for subscribers.
    """

    title: str
    published: datetime | None
    text: str
    url: str = ""
    is_wall: bool = False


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
        import trafilatura.settings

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
    facts = PageFacts(tree)
    title, address = facts.title(), facts.address(url)
    published = facts.published(address, now or utc_now())
    strip_surroundings(tree)
    prompts = prompts_in(tree)
    prune(tree)
    size = int(tree.xpath("string-length(normalize-space(//body))"))
    if size > PAGE_CHARACTERS:
        raise Problem(f"the page has more than {PAGE_CHARACTERS:,} characters of text")
    if extractor == "newspaper":
        text = _by_newspaper(markup, url)
    else:
        options = trafilatura.settings.Extractor(output_format="python", fast=True, comments=False)
        # With less than this it takes all the text in one lump, which would spoil a news brief.
        options.min_extracted_size = min(options.min_extracted_size, size // 4 + 1)
        text = getattr(trafilatura.bare_extraction(tree, options=options), "text", "")
    text = tidy(text, title)
    return Page(title, published, text, canonical_url(address), is_wall(text, prompts))


def _by_newspaper(markup: str, url: str) -> str:
    try:
        import newspaper
    except ImportError:
        raise Problem("the extractor `newspaper` needs entity-timelines[newspaper]") from None
    article = newspaper.Article(url, fetch_images=False, memoize_articles=False)
    article.download(input_html=markup)
    article.parse()
    return str(article.text)


def read_saved_pages(
    folder: Path, extractor: Extractor = "trafilatura"
) -> Iterator[Article | BadRow]:
    """Read the pages in and below a folder, gzipped or not. A bad one's `line` is its number."""
    paths = sorted(
        path
        for path in folder.rglob("*")
        if path.name.lower().removesuffix(".gz").endswith(_SAVED)
        and not path.name.startswith(".")
        # Browsers save a page's frames and advertisements in a folder beside it.
        and not any(part.endswith("_files") for part in path.relative_to(folder).parts[:-1])
    )
    if not paths:
        raise Problem(f"{folder} holds no saved pages (.html, .htm or .html.gz)")
    for number, path in enumerate(paths, 1):
        try:
            yield _saved_article(extract_page(read_file(path, PAGE_BYTES), extractor=extractor))
        except Problem as problem:
            yield BadRow(number, f"{path.relative_to(folder)}: {problem}")


def _saved_article(page: Page) -> Article:
    if not page.text or page.is_wall:
        raise Problem("it has no article text, or only a consent or subscription notice")
    if page.published is None:
        raise Problem("the page does not say when it was published")
    return Article(page.text, page.published, page.url, page.title)
