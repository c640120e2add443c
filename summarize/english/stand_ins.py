"""Hides the entity's name behind a plain one while a sentence is cut and judged.

So no rule fires on "Sheffield Wednesday" or "E*Trade", and the judge learns no one's name.
"""

import re
from collections.abc import Mapping, Sequence

STAND_IN = "Dalton"
_STAND_INS = (STAND_IN, "Norton", "Weston", "Sutton", "Colton", "Barton", "Fulton", "Melton")
_TWO_STOPS = re.compile(r"(?<!\.)\.\.(?!\.)")


def hide_names(text: str, spans: Sequence[tuple[int, int]]) -> tuple[str, dict[str, str]]:
    """The text with a stand-in at each span, and the words that each stand-in replaced."""
    free = (name for name in _STAND_INS if name not in text)
    chosen: dict[str, str] = {}
    pieces, position = [], 0
    for start, end in spans:
        written = " ".join(text[start:end].split()).replace(" - ", "-")
        if written not in chosen:
            chosen[written] = next(free, written)
        pieces += [text[position:start], chosen[written]]
        position = end
    return "".join([*pieces, text[position:]]), {new: old for old, new in chosen.items()}


def restore_names(text: str, hidden: Mapping[str, str]) -> str:
    if not hidden:
        return text
    restored = re.sub("|".join(map(re.escape, hidden)), lambda found: hidden[found[0]], text)
    return _TWO_STOPS.sub(".", restored)


def unify_names(text: str, hidden: Mapping[str, str]) -> str:
    """The text with one stand-in for every way of naming the entity."""
    return restore_names(text, dict.fromkeys(hidden, STAND_IN))
