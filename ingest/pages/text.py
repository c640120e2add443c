"""Removes what surrounds and interrupts an article: captions, prompts and lists of links."""

import re
from typing import Any

from lxml import etree

from ingest.markup import one_line, printable
from ingest.pages.truncated import without_stump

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
    "del",
    "s",
    "strike",
)
_STRUCK = "//body//*[contains(@style, 'line-through')]"
# React streams parts of a page under ids such as "S:1", and shows them as they arrive.
_HIDDEN = (
    "//body//*[@hidden and @hidden != 'until-found' and not(starts-with(@id, 'S:'))"
    " or contains(translate(@style, ' ', ''), 'display:none')]"
)
_DISCUSSION = re.compile(
    r"(?:^|\s)(?:(?:readers?|user)[-_]?)?(?:comments|responses|replies|comment[-_]?list)"
    r"(?:[-_]?(?:list|section|area))?(?:\s|$)|schema\.org/(?:User)?Comments?$",
    re.IGNORECASE,
)
_DISCUSSION_HEADING = re.compile(
    r"(?:\d+|one) (?:comments?|responses?|repl(?:y|ies)|thoughts?)(?: (?:on|to) [“\"].*)?"
    r"|(?:readers?\W{0,2} |your )?comments(?: \(\d+\))?|leave a (?:reply|comment)",
    re.IGNORECASE,
)
_BODY_CLASS = re.compile(r"(?:article|story|entry|post)[-_]*(?:body|content|text)", re.IGNORECASE)
_SHORTEST_BODY = 200
_TRIED = 30
_LINE_ENDS = re.compile(r"\n\s*")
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
    for element in tree.xpath(_STRUCK):
        element.clear(keep_tail=True)


def strip_discussion(tree: Any) -> None:
    """Drop the readers' comments that the extractor would take for the end of the article."""
    labels = tree.xpath("//body//@class | //body//@id | //body//@itemtype")
    for element in [label.getparent() for label in labels if _DISCUSSION.search(label)][:_TRIED]:
        if element.tag in ("ol", "ul") or _follows_body(element):
            element.clear(keep_tail=True)
    headings = tree.xpath("//h2 | //h3 | //h4")
    named = [h for h in headings if _DISCUSSION_HEADING.fullmatch(one_line(h.text_content()))]
    for heading in named[:_TRIED]:
        if _follows_body(heading):
            for element in [heading, *heading.itersiblings()]:
                element.clear()


def _follows_body(element: Any) -> bool:
    """Above the text, the same words count the comments, or mark an opinion column."""
    above = element.xpath("preceding::p[position() <= 10][not(following::h1)]")
    is_wrapper = element.find(".//h1") is not None
    return not is_wrapper and sum(len(p.text_content()) for p in above) >= _SHORTEST_BODY


def join_blocks(tree: Any) -> None:
    """Join a body that advertisements cut into blocks. The extractor reads only the first."""
    firsts: dict[str, Any] = {}
    for element in tree.xpath("//h1 | //div[@class][p] | //section[@class][p]"):
        if element.tag == "h1" and firsts:  # the next article of an endless page
            return
        if element.tag != "h1" and _BODY_CLASS.search(name := element.get("class")):
            first = firsts.setdefault(name, element)
            articles = [next(block.iterancestors("article"), None) for block in (first, element)]
            if first not in (element, *element.iterancestors()) and articles[0] is articles[1]:
                first.extend(list(element))


def prune(tree: Any) -> None:
    """Drop what no reader sees, and the furniture that markup gives away."""
    headlines = len(tree.findall(".//h1"))
    for element in tree.xpath(_HIDDEN):
        # What holds every headline is the page itself, which a script will show.
        if not 0 < headlines == len(element.findall(".//h1")):
            element.clear(keep_tail=True)
    # Only leaves and their parents: a wrapper of the whole article may be `has-caption` too.
    for value in tree.xpath("//body//@class"):
        if _FURNITURE_CLASS.search(value.lower()) and _is_small(element := value.getparent()):
            element.clear(keep_tail=True)
    for link in tree.xpath("//a[@rel='next' or @rel='prev'][not(ancestor::p)]"):
        link.clear(keep_tail=True)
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


def tidy(text: str, title: str = "", limit: int = TEXT_LENGTH) -> str:
    """One paragraph a line, without the repeated headline or the furniture that words give away."""
    if title and text.startswith(f"{title} ") and text[len(title) + 1 :][:1].isupper():
        text = text[len(title) :]
    kept: list[str] = []
    in_links = False
    for raw in printable(text[:limit]).splitlines():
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
    """The plain text of a feed's summary, up to its last whole sentence if it was cut short."""
    return without_stump(tidy(plain_text(markup)), excerpt=True)


def parse_fragment(markup: str) -> Any:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    return etree.fromstring(f"<html><body>{printable(markup)}".encode(), parser)


def plain_text(markup: str) -> str:
    """A fragment of HTML with a line for each block. Without blocks, empty lines part it."""
    tree = parse_fragment(markup)
    strip_surroundings(tree)
    prune(tree)
    has_blocks = next(tree.iter(*_BLOCKS), None) is not None

    def ending(found: re.Match[str]) -> str:
        return "\n" if found[0].count("\n") > 1 and not has_blocks else " "

    for element in tree.iter():
        before, after = element.text or "", element.tail or ""
        edge = "\n" if element.tag in _BLOCKS else ""
        element.text = edge + _LINE_ENDS.sub(ending, printable(before))
        element.tail = edge + _LINE_ENDS.sub(ending, printable(after))
    return "".join(tree.itertext())
