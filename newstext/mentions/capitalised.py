"""Capitalised names in a text, whoever they belong to."""

import re
from typing import NamedTuple

from newstext.words import STOP_WORDS, word_set


class Name(NamedTuple):
    start: int
    end: int
    text: str


_REST = r"(?:\.(?:[A-Z]\.)*|\w*(?:[-'’][A-Z]\w+)?)"
_RUN = re.compile(
    rf"[A-ZÀ-ÞĀ-Ž](?<!\w.){_REST}(?: (?:(?:of|de|van|von|bin|al) |al-)?[A-ZÀ-ÞĀ-Ž]{_REST})*"
)
_NOT_NAMES = frozenset(map(str.title, STOP_WORDS - {"don", "will"})) | word_set("""
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April June July
    August September October November December Yesterday Today Last Many One Still Meanwhile
    According Although Despite Earlier Instead Like Asked Sen Rep Gov Dr
""")


def find_names(text: str) -> list[Name]:
    """Runs of capitalised words, without a leading "The" or "But"."""
    names = []
    for run in _RUN.finditer(text):
        name = run[0]
        if name in _NOT_NAMES:
            continue
        first, _, rest = name.partition(" ")
        if first in _NOT_NAMES:
            if rest in _NOT_NAMES or rest[0].islower():
                continue
            name = rest
        stop = run.end()
        names.append(Name(stop - len(name), stop, name))
    return names
