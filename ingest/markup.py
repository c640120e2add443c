"""Limits on XML, checked in one pass before any parser sees it, and HTML as plain text."""

import html
import re
from collections import Counter
from dataclasses import dataclass

from newstext import Problem
from newstext.cleaning import WORD_BREAKS, ungarbled

NESTING = 200
ATTRIBUTES = 5_000
ENTITIES = 300
ENTITY_EXPANSION = 1024 * 1024

# Each alternative ends at the end of the text at the latest, so that no input makes it rescan.
_TOKEN = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<(/?)([A-Za-z_][\w:.-]*+)([^<>]*+)>", re.DOTALL
)
_ENTITY = re.compile(r"""<!ENTITY\s++(?:([\w.-]++)\s++("[^"<]*+"|'[^'<]*+')\s*+>)?""")
_REFERENCE = re.compile(r"&([A-Za-z_][\w.-]*+);")
_LONG_TAG = re.compile(r"<[A-Za-z][\w:-]*+\s[^<>]{10000,}+")
_QUOTED = re.compile("\"[^\"]*+\"?|'[^']*+'?")
_BARE_AMPERSAND = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#?\w{1,32};)", re.DOTALL)
_UNPRINTABLE = re.compile(f"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff{WORD_BREAKS}]")
_VOID = frozenset(["br", "img", "hr", "meta", "input", "wbr"])


@dataclass(frozen=True)
class Outline:
    """A document's root element, how many of each element it closes, and those left open."""

    root: str
    closed: Counter[str]
    unclosed: tuple[str, ...]


def check_xml(text: str, roots: tuple[str, ...]) -> Outline:
    """Outline a document, ill-formed or not. One whose root is not in `roots` is not read on."""
    root = ""
    closed: Counter[str] = Counter()
    stack: list[str] = []
    for token in _TOKEN.finditer(text):
        if not token[2]:
            continue
        name = token[2].rpartition(":")[2].lower()
        if not root:
            root = name
            if root not in roots:
                break
            _check_entities(text[: token.start()], text)
        if token[1]:
            while name in stack and stack.pop() != name:
                pass
            closed[name] += 1
            if not stack:
                break
        elif not token[3].endswith("/") and name not in _VOID:
            stack.append(name)
            if len(stack) > NESTING:
                raise Problem(f"its elements are nested more than {NESTING} deep")
    return Outline(root, closed, tuple(stack))


def check_attributes(text: str) -> None:
    """The parser's time grows with the square of one element's attributes."""
    for tag in _LONG_TAG.finditer(text):
        if len(_QUOTED.sub(" ", tag[0]).split()) > ATTRIBUTES:
            raise Problem(f"an element has more than {ATTRIBUTES:,} attributes")


def _check_entities(prolog: str, text: str) -> None:
    sizes: dict[str, int] = {}
    for count, entity in enumerate(_ENTITY.finditer(prolog), 1):
        if count > ENTITIES:
            raise Problem(f"it declares more than {ENTITIES} XML entities")
        if not entity[1] or _REFERENCE.search(entity[2]):
            raise Problem("it declares XML entities that refer to files or to other entities")
        sizes[entity[1]] = max(len(entity[2]), sizes.get(entity[1], 0))
    if sizes and sum(sizes.get(use[1], 0) for use in _REFERENCE.finditer(text)) > ENTITY_EXPANSION:
        raise Problem("its XML entities expand to more than 1 MB")


def attributes_of(text: str, element: str) -> list[dict[str, str]]:
    """The attributes of every such element, named in lower case, however ill-formed the rest."""
    value = r"""(?:"[^"]*+"|'[^']*+')"""
    tags = re.compile(
        rf"""<!--.*?(?:-->|\Z)|<{element}\b((?:[^<>"']++|{value}|["'])*+)""", re.I | re.S
    )
    pair = re.compile(rf"(?<![\w:-])([\w:-]++)\s*+=\s*+({value}|[^\s>]++)")
    return [
        {name.lower(): unescape(quoted.strip("\"'")).strip() for name, quoted in pair.findall(tag)}
        for tag in tags.findall(text)
        if tag
    ]


def escape_bare_ampersands(xml: bytes) -> bytes:
    """Left bare, one makes a parser drop or alter what follows it: `R&D`, `?a=1&b=2`."""
    return _BARE_AMPERSAND.sub(lambda found: b"&amp;" if found[0] == b"&" else found[0], xml)


def unescape(value: str) -> str:
    """Decode references, but only whole ones: `&copy=1` in an address is a parameter."""
    return re.sub(r"&#?\w{1,32};", lambda found: html.unescape(found[0]), value)


def one_line(text: str, limit: int = 500) -> str:
    """Text on one line, without the control characters that would act on a terminal."""
    return " ".join(printable(text[: limit * 4]).split())[:limit]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", ungarbled(text))
