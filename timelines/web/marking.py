"""Finds the words of a source sentence that an entry took."""

import re
from difflib import SequenceMatcher

from newstext.words import STOP_WORDS

# Matching costs the product of the two lengths. The summarizer quotes no sentence this long.
MOST_WORDS = 300

_WORD = re.compile(r"\w+")


def used_words(sentence: str, entry: str) -> list[tuple[str, bool]]:
    """The sentence in pieces, each with whether the entry has it. A stray "the" does not count."""
    spans = list(_WORD.finditer(sentence))[:MOST_WORDS]
    theirs = [span[0].casefold() for span in spans]
    ours = _WORD.findall(entry.casefold())[:MOST_WORDS]
    pieces, done = [], 0
    for first, _, size in SequenceMatcher(None, theirs, ours, autojunk=False).get_matching_blocks():
        if size > 2 or any(word not in STOP_WORDS for word in theirs[first : first + size]):
            start, end = spans[first].start(), spans[first + size - 1].end()
            pieces += [(sentence[done:start], False), (sentence[start:end], True)]
            done = end
    return [piece for piece in (*pieces, (sentence[done:], False)) if piece[0]]
