"""A headline as a sentence."""

import re
from collections.abc import Sequence

_WORD = re.compile(r"[^\W\d_]+")
# "FBI: Lee lied" and "Lee resigns - and nobody minds" are more than one clause.
_DIVIDED = re.compile(r"[:|?!\[\]()—–…]| --? |\.\.\.")
_MASTHEAD = re.compile(r" \| [^|]{1,40}$| [-–—] (?:[A-Z][\w.&']* ?){1,4}$")


def without_masthead(title: str, outlet: str) -> str:
    """It takes the outlet from "Lee quits - The Courier", and nothing from "Lee lied - Police"."""
    if tail := _MASTHEAD.search(title):
        named = (word.lower() for word in _WORD.findall(tail[0]) if word != "The")
        if any(word in outlet.lower() for word in named):
            return title[: tail.start()]
    return title


def is_one_clause(title: str) -> bool:
    return not _DIVIDED.search(title) and not title.isupper()


def in_sentence_case(title: str, story: str, names: Sequence[tuple[int, int]]) -> str:
    """Where Every Word Has A Capital, only those keep it that have one in the story."""
    found = list(_WORD.finditer(title))
    if any(len(word[0]) > 4 and word[0].islower() for word in found):
        return title
    letters = list(title)
    for before, word, after in zip(found, found[1:], [*found[2:], None], strict=False):
        if not word[0].istitle() or any(start <= word.start() < end for start, end in names):
            continue
        pairs = [
            title[before.start() : word.end()],
            title[word.start() : after.end()] if after else "",
        ]
        is_initial = title.startswith(".", word.end())
        if not (
            is_initial
            or any(f" {pair}" in story for pair in pairs if pair)
            or _is_name(word[0], story)
        ):
            letters[word.start()] = word[0][0].lower()
    return "".join(letters)


def _is_name(word: str, story: str) -> bool:
    """Whether the story, inside its sentences, writes it with a capital more often than without."""
    stem = word.removesuffix("s") if len(word) > 3 else f"{word} "
    opening = sum(story.count(f"{stop} {stem}") for stop in '.”"')
    return story.count(f" {stem}") - opening > story.count(f" {stem.lower()}")
