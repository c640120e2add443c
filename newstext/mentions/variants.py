"""A name as a register has it, and the ways in which a newspaper would write it."""

import re
from typing import TYPE_CHECKING

from newstext.entity import Kind
from newstext.mentions.legal_forms import without_leading_form, without_legal_form
from newstext.mentions.name_words import FAMILY_NAME_FIRST, PARTICLES, SUFFIXES
from newstext.spelling import spellings

if TYPE_CHECKING:
    from nameparser import ParsedName

_QUALIFIER = re.compile(r" \([^()]{0,80}\)$")
_NO_NAME = re.compile(r"[\d:;&=@/]")
_NICKNAME = re.compile(r' ["“].{1,30}["”] ')
_CAPITALS_FIRST = re.compile(r"(\w[\w' -]*\w\w) (?=\w[^\W\d_A-Z])")
_LOOKS_SPANISH = re.compile(r"[áíóúñÁÍÓÚÑ]|ez\b")
_INITIALS = re.compile(r"\b(?:[A-Z]\. ?){2,3}(?=\w\w)")
_JOINED_INITIALS = re.compile(r"^[A-Z]{2,3}(?= \w)")


def usual_order(name: str) -> str:
    """ "Mara Quill" for "Quill, Mara", "QUILL Mara" and "Mara Quill, PhD"."""
    if not (parsed := _parse(name)):
        return name
    suffixes = [one for one in parsed.suffix.split(", ") if one.lower().strip(".") in SUFFIXES]
    return " ".join(filter(None, (parsed.given, parsed.middle, parsed.family, *suffixes)))


def as_in_papers(name: str, kind: Kind) -> str:
    """What to ask a search engine for."""
    if kind == "person":
        return usual_order(name)
    return without_legal_form(name) if kind == "organization" else name


def is_same_name(first: str, second: str, kind: Kind) -> bool:
    ours, theirs = (spellings(as_in_papers(name, kind).lower()) for name in (first, second))
    return not set(ours).isdisjoint(theirs)


def person_variants(name: str) -> list[str]:
    """Further full names of the same person, beside that of `usual_order`."""
    usual, variants = usual_order(name), []
    parts = usual.split()
    given, family = parts[:1], parts[-2:] if _has_two_spanish_surnames(usual) else []
    if parsed := _parse(name):
        given, family = [parsed.given, *parsed.middle.split()], parsed.family.split() or family
        if parsed.maiden:
            variants.append(f"{parsed.given} {parsed.maiden}")
        if parsed.nickname and _NICKNAME.search(name):
            variants.append(f"{parsed.nickname} {parsed.family}")
        if parsed.family.lower() in FAMILY_NAME_FIRST:
            variants.append(" ".join([parsed.family, *given]))
    if len(family) > 1 and family[0].lower() not in PARTICLES:
        variants.append(" ".join([*given, family[0]]))
    return variants + _hyphen_variants(parts)


def organization_variants(name: str) -> list[str]:
    """The name without its legal form first, and then with its initials set otherwise."""
    bare = without_legal_form(name)
    joined = _INITIALS.sub(lambda found: re.sub(r"\W", "", found[0]) + " ", bare)
    dotted = _JOINED_INITIALS.sub(lambda found: ".".join(found[0]) + ".", bare)
    return [bare, without_leading_form(bare), joined, dotted]


def _parse(name: str) -> "ParsedName | None":
    """None for a name that is written the usual way, or that has no given name and surname."""
    name = name if " (n" in name or " (geb" in name else _QUALIFIER.sub("", name)
    first = _CAPITALS_FIRST.match(name)
    if first and first[1].isupper() and "," not in name:
        name = f"{first[1]}, {name[first.end() :]}"
    if _NO_NAME.search(name) or not _is_formal(name):
        return None
    from nameparser import parse

    parsed = parse(name)
    return parsed if parsed.given and parsed.family else None


def _is_formal(name: str) -> bool:
    """Whether it has a comma, an aside, an abbreviated title, or letters after it."""
    *others, last = name.split() or [""]
    has_letters_after = len(others) > 1 and sum(map(str.isupper, last)) > 1 and not name.isupper()
    is_abbreviated = any(len(word) > 2 and word.endswith(".") for word in others)
    return has_letters_after or is_abbreviated or any(mark in name for mark in ',("“')


def _has_two_spanish_surnames(name: str) -> bool:
    """ "Ana García Ruiz" is "Ana García", but "George Walker Bush" is no "George Walker"."""
    if len(name.split()) < 3 or not _LOOKS_SPANISH.search(name):
        return False
    from nameparser import locales, parser_for

    return len(parser_for(locales.ES).parse(name).family.split()) == 2


def _hyphen_variants(parts: list[str]) -> list[str]:
    """A double name is written with a hyphen or without, and registers often drop it."""
    if len(parts) == 2 and "-" in parts[0]:
        return [" ".join([*parts[0].split("-"), parts[1]])]
    is_name = (one.isalpha() and one.lower() not in PARTICLES | SUFFIXES for one in parts)
    if len(parts) == 3 and all(is_name) and min(map(len, parts)) > 1:
        return ["{}-{} {}".format(*parts), "{} {}-{}".format(*parts)]
    return []
