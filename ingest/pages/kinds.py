"""Tells an article from the other pages that a link may give, and finds where it goes on."""

import re
from typing import Any
from urllib.parse import urldefrag

from ingest.listing import web_link
from ingest.markup import one_line

# An error page or a forwarding note has less text than this.
_NOTE = 600
_TEASER = 500
_LEAST_TEASERS = 3
# A longer wait reloads a page that is being read.
_REFRESH = re.compile(r"\s*(?:\d|10)(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.I)
_MISSING = re.compile(
    r"""^\W*(?:(?:error|oops|sorry)\W+)*(?:404\W*(?:$|error|page|not\b)|not\ found\W*$)
    | \b(?:page|article|story|content|file)\ (?:(?:that\ )?you\ [\w ]{1,30}?\ )?
      (?:(?:is|was)\ )?(?:not\ found|(?:no\ longer|not|un)\ ?available|does\ ?n.t\ exist
        |(?:can.?n?.t|could\ ?n.t)\ be\ found|has\ (?:expired|moved))
    | \bwe\ (?:can.?n?.t|could\ ?n.t)\ find\ (?:the|that|this)\ (?:page|article|story)""",
    re.IGNORECASE | re.VERBOSE,
)
_SENTENCE_END = re.compile(r"(?<!\.)[.!?。।؟](?!\.)")
_LINKED_HEADINGS = "(//h2 | //h3 | //h4)[ancestor::a or .//a[@href]]"
_NEXT = "(//link | //a)[contains(concat(' ', @rel, ' '), ' next ')][@href]"
_PAGE_NUMBER = re.compile(r"(?:[?&](?:page|pg|pagenum)=|/page[/-]?|[/_,-])(\d\d?)(?:/|\.html?)?$")
_ENDING = re.compile(r"(?:/|\.html?)$")


def forwarded_to(tree: Any, url: str) -> str:
    """Where a `<meta http-equiv="refresh">` sends every browser at once."""
    for tag in tree.xpath("//meta[@http-equiv][not(ancestor::noscript)]"):
        found = _REFRESH.match(tag.get("content", ""))
        if found and tag.get("http-equiv").lower() == "refresh":
            target = web_link(found[1], url)
            return target if urldefrag(target).url != urldefrag(url).url else ""
    return ""


def next_page(tree: Any, url: str) -> str:
    """The article's own next page. Blogs also mark the next article as `rel="next"`."""
    stem, number = _numbered(urldefrag(url).url)
    for link in tree.xpath(_NEXT):
        target = urldefrag(web_link(link.get("href"), url)).url
        its_stem, its_number = _numbered(target)
        called_page = "next page" in link.text_content().lower()
        if its_number == number + 1 and (its_stem == stem or called_page):
            return target
    return ""


def _numbered(url: str) -> tuple[str, int]:
    found = _PAGE_NUMBER.search(url)
    stem, number = (url[: found.start()], int(found[1])) if found else (url, 1)
    return _ENDING.sub("", stem), number


def is_note(title: str, text: str) -> bool:
    """Whether a page says only that the article is missing, or is a stub with no sentence."""
    if len(text) >= _NOTE:
        return False
    is_stub = len(text) < _NOTE // 6 and not _SENTENCE_END.search(text)
    return is_stub or bool(_MISSING.search(title) or _MISSING.search(text[:200]))


def teasers_in(tree: Any) -> list[str]:
    """The texts of the small blocks that a linked heading leads, as a tag page has them."""
    teasers = []
    for heading in tree.xpath(_LINKED_HEADINGS)[:200]:
        around = heading.xpath("ancestor::*[position() <= 3][.//p and not(.//h1)][1]")
        block = one_line(around[0].text_content(), _TEASER) if around else ""
        if not block or len(block) == _TEASER:
            below = heading.xpath("string(following-sibling::*[position() <= 2][self::p][1])")
            block = one_line(f"{heading.text_content()} {below}", _TEASER)
        teasers.append(block)
    return teasers


def is_made_of(teasers: list[str], text: str) -> bool:
    """Whether the text is mostly that of teasers for other pages."""
    if len(teasers) < _LEAST_TEASERS:
        return False
    known = "".join("".join(teasers).split())
    lines = ["".join(line.split()) for line in text.split("\n\n")[:1000]]
    return sum(len(line) for line in lines if line in known) > 0.7 * sum(map(len, lines))
