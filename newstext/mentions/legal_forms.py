"""A company's name as papers write it: without "Ltd.", "A/S" or "GmbH & Co. KG"."""

import re
from functools import cache

from newstext.mentions.name_words import LEGAL_FORMS
from newstext.spelling import plainly
from newstext.weights import is_known
from newstext.words import word_set

_NOT_IN_CLEANCO = word_set("aktiengesellschaft fzco fze jsc ojsc pao pjsc pvt tbk ug")
_LONGEST = 4  # words
_MARKS = re.compile(r"[.,()-]")
_VOWEL = re.compile("[aeiou]", re.IGNORECASE)
_PLACE = re.compile(r" \([^()]{0,80}\)$")


def is_legal_form(written: str) -> bool:
    return "".join(_MARKS.sub("", plainly(written).text).lower().split()) in _forms()


def has_legal_form(name: str) -> bool:
    """Whether it ends in one that could be no surname or everyday word, as "Teo" and "ad" could."""
    parts = name.split()
    form = " ".join(parts[len(_without_ending(parts)) :])
    if not form.isalpha():
        return any(map(str.isalpha, form))
    is_abbreviation = form.isupper() and (form.lower() in LEGAL_FORMS or not name.isupper())
    return is_abbreviation or (form[0].isupper() and not _VOWEL.search(form, 1))


def without_legal_form(name: str) -> str:
    """ "The Acme (Asia) Co., Ltd." as papers write it: "Acme"."""
    whole = name.split()
    parts = _without_ending(whole)
    if len(parts) > 1 and parts[0].lower() == "the":
        if len(whole) == 2:
            return name
        del parts[0]
    return _PLACE.sub("", " ".join(parts).rstrip(","))


def without_leading_form(name: str) -> str:
    """ "Halvex" for "OOO Halvex". Where the rest is everyday words, as in "UK Steel", it stays."""
    first, _, rest = name.partition(" ")
    is_form = first.isupper() and is_legal_form(first)
    return rest.strip('"«»“”') if is_form and not _is_everyday(rest.split()) else name


@cache
def _forms() -> set[str]:
    from cleanco import prepare_default_terms

    listed = ("".join(parts) for _, parts in prepare_default_terms())
    return {*listed, *LEGAL_FORMS, *_NOT_IN_CLEANCO, "&", "the"}


def _without_ending(parts: list[str]) -> list[str]:
    for length in reversed(range(1, min(_LONGEST + 1, len(parts)))):
        rest, form = parts[:-length], " ".join(parts[-length:])
        if is_legal_form(form) and not _is_part_of_name(rest, form):
            return _without_ending(rest)
    return parts[:]


def _is_part_of_name(rest: list[str], form: str) -> bool:
    """ "Reform UK" and "Ducks Unlimited" end in what is a legal form somewhere."""
    return len(rest) == 1 and form.lower() not in LEGAL_FORMS and _is_everyday([*rest, form])


def _is_everyday(parts: list[str]) -> bool:
    return all(is_known(part.lower()) for part in parts)
