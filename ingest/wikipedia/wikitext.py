"""What the opening of a Wikipedia page, or a disambiguation page, says in its markup."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import Comment, Tag, Template, Wikilink
from mwparserfromhell.wikicode import Wikicode

from newstext.cleaning import clean_line

_MAX_OPENING = 50_000
_MAX_UNCLOSED = 30
_HEADING = re.compile(r"^==", re.MULTILINE)
_NOT_AN_ARTICLE = re.compile(r":|(?:file|image|category|wikt|wiktionary|special|help):", re.I)
_BOLD = re.compile(r"'''+(.{1,200}?)'''+")
_BETWEEN_BOLD_WORDS = re.compile(r"""'''( ["“]?|["”] )'''""")
_FIRST_VERB = re.compile(r"\b(?:is|was|are|were) ")
_NICKNAME = re.compile(r' ["“]([^"”]+)["”] ')
_GENERATION = re.compile(r",? (?:[JS]r\.?|I[IV]I?)$")
_HATNOTE = re.compile(
    r"\{\{\s*(?:other (?:people|persons|uses)|about\s*\||for\s*\||similar names)", re.IGNORECASE
)
_SEE_ALSO = re.compile(r"^=+ *See also", re.MULTILINE | re.IGNORECASE)


def parse(markup: str) -> Wikicode:
    """Parse markup, unless it is so broken that the parser's backtracking would take seconds."""
    unclosed = sum(markup.count(a) - markup.count(b) for a, b in (("{{", "}}"), ("[[", "]]")))
    readable = markup if unclosed <= _MAX_UNCLOSED else ""
    code: Wikicode = mwparserfromhell.parse(readable, skip_style_tags=True)
    return code


def opening(wikitext: str) -> str:
    """The prose before the first heading, with its links and bold type and no other markup."""
    code = parse(_before_headings(wikitext))
    return "".join(
        str(node)
        for node in code.nodes
        if not isinstance(node, Template | Comment | Tag)
        and not (isinstance(node, Wikilink) and _NOT_AN_ARTICLE.match(str(node.title)))
    ).strip()


def bold_names(prose: str) -> list[str]:
    """The names that the first sentence gives its subject. One with a nickname gives two."""
    subject = _BETWEEN_BOLD_WORDS.sub(r"\1", prose[max(prose.find("'''"), 0) :][:1000])
    first = _BOLD.search(subject)
    verb = _FIRST_VERB.search(subject, first.end() if first else 0)
    names = []
    for match in _BOLD.finditer(subject[: verb.start() if verb else None]):
        name = plain(match[1]).strip(',"“” ')
        if nickname := _NICKNAME.search(name):
            surname = _GENERATION.sub("", name).rpartition(" ")[2]
            names += [_NICKNAME.sub(" ", name), f"{nickname[1]} {surname}"]
        else:
            names.append(name)
    return names


def linked_names(prose: str) -> list[str]:
    """The proper names that the prose links to, as it spells them."""
    links = parse(prose).ifilter_wikilinks()
    labels = (plain(str(link.text or link.title)) for link in links)
    return list(dict.fromkeys(name for name in labels if name[:1].isupper() and len(name) < 100))


def points_to_namesakes(wikitext: str) -> bool:
    return bool(_HATNOTE.search(_before_headings(wikitext)[:2000]))


def listed_pages(wikitext: str) -> Iterator[tuple[str, str]]:
    """The title and description of each entry of a disambiguation page."""
    for line in _SEE_ALSO.split(wikitext, maxsplit=1)[0].splitlines():
        entry = line[:1000].lstrip("*'\" ")
        # An entry that only links onward, "Ann Lee, a character in [[Film]]", has no page.
        if entry.startswith("[[") and (links := parse(entry).filter_wikilinks()):
            title = clean_line(str(links[0].title))
            if not _NOT_AN_ARTICLE.match(title):
                yield title, plain(entry.partition("]]")[2].lstrip("'\"")).lstrip(",–—- ")


def plain(wikitext: str) -> str:
    return clean_line(parse(wikitext).strip_code().replace("'''", "").replace("''", ""))


def _before_headings(wikitext: str) -> str:
    return _HEADING.split(wikitext[:_MAX_OPENING], maxsplit=1)[0]
