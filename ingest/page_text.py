"""Removes what surrounds and interrupts an article: captions, prompts and lists of links."""

import re
from typing import Any

from lxml import etree

from ingest.markup import printable

TEXT_LENGTH = 200_000

_NEVER_TEXT = (
    "script",
    "style",
    "svg",
    "template",
    "noscript",
    "iframe",
    "select",
    "figcaption",
    "head",
    "picture",
    "img",
    "input",
    "meta",
    "link",
)
_BLOCKS = ("p", "div", "li", "br", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_FURNITURE_CLASS = re.compile(r"caption|credit|newsletter|read-?more|sign-?up|subscri")
_LONGEST_FURNITURE = 600
_FURNITURE_LINE = re.compile(
    r"""\W{0,3}(?:
      (?:(?:the\ )?(?:story|article)\ )?continue[sd]?\ (?:reading|below|after)\b.{0,60}
    | (?:advertisement|sponsored(?:\ content)?|comments|share\ this(?:\ \w+)?)\W*
    | (?:read|see)\ (?:more|also|next)\b(?:\W*|\s*[:|»>–—-].*)
    | (?:related(?:\ \w+)?|also\ read|must\ read|don.t\ miss|more)\s*(?::.*)?
    | (?:sign\ up|subscribe)\ (?:for|to|now|here|today)\b.*
    | (?:get|want|join|receive|enjoy|like)\b.*\b(?:our\ (?:\w+\ ){0,3}newsletters?|your\ inbox)\b.*
    | (?:click|tap)\ here\b.* | follow\ us\ on\b.* | the\ post\ .*\ appeared\ first\ on\ .*
    | (?:image|photo|media|video)\ (?:caption|credit|copyright|source)\b.*
    | (?:photo(?:graph)?|image|credit|caption)s?\s*:.*
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_LIST_HEADING = re.compile(r"\W{0,3}(?:read|see|related|more|also|must|don.t)\b", re.IGNORECASE)


def strip_surroundings(tree: Any) -> None:
    """Drop what is never the article. The extractor, which copies the tree, is then faster."""
    etree.strip_elements(tree, *_NEVER_TEXT, with_tail=False)
    # One that was left unclosed has swallowed the article.
    for element in tree.xpath("(//nav | //footer | //aside)[not(.//h1) and count(.//p) < 5]"):
        element.clear(keep_tail=True)


def prune(tree: Any) -> None:
    """Drop the furniture that markup gives away."""
    # Only leaves and their parents: a wrapper of the whole article may be `has-caption` too.
    for value in tree.xpath("//body//@class"):
        if _FURNITURE_CLASS.search(value.lower()) and _is_small(element := value.getparent()):
            element.clear(keep_tail=True)
    for links in tree.xpath("//ul[li/a and not(li[not(.//a)])]"):
        if not any(text.strip(" \t\r\n.|") for text in links.xpath("li/text()")):
            links.clear(keep_tail=True)


def _is_small(element: Any) -> bool:
    length = 0
    for count, part in enumerate(element.iter()):
        length += len((part.text or "").strip()) + len((part.tail or "").strip())
        if length > _LONGEST_FURNITURE or count > 100 or part.tag in ("h1", "article"):
            return False
    return element.tag not in ("article", "main") and len(element.findall("p")) < 3


def tidy(text: str, title: str = "") -> str:
    """One paragraph a line, without the repeated headline or the furniture that words give away."""
    if title and text.startswith(f"{title} ") and text[len(title) + 1 :][:1].isupper():
        text = text[len(title) :]
    kept: list[str] = []
    in_links = False
    for raw in printable(text[:TEXT_LENGTH]).splitlines():
        line = " ".join(raw.split())
        if len(line) <= 300 and _FURNITURE_LINE.fullmatch(line):
            in_links = len(line) < 25 and bool(_LIST_HEADING.match(line))
        elif in_links and (line.startswith("- ") or not line.rstrip("\"”’')").endswith(".")):
            in_links = len(line) < 150
            kept += [] if in_links else [line]
        elif line and line != title:
            in_links = False
            kept.append(line.removeprefix("- "))
    return "\n\n".join(kept)


def summary_text(markup: str) -> str:
    """The plain text of a fragment of HTML, such as a feed's summary."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    tree = etree.fromstring(f"<html><body>{printable(markup)}".encode(), parser)
    strip_surroundings(tree)
    prune(tree)
    for element in tree.iter():
        before, after = element.text or "", element.tail or ""
        edge = "\n" if element.tag in _BLOCKS else ""
        element.text = edge + printable(before).replace("\n", " ")
        element.tail = edge + printable(after).replace("\n", " ")
    return tidy("".join(tree.itertext()))
