"""TF-IDF vectors of word stems, so that "fires", "fired" and "firing" are one term."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from newstext.weights import idf
from newstext.words import content_words
from summarize.english import lexicon

Vector = dict[str, float]

# Not Snowball, which groups over a fifth of the commonest words otherwise. The shipped models were
# trained on these stems, and some have a weight for each.
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ments?|ions?|ings?|ie[ds]|e[ds]?|(?<!s)s|y)$")
_DOUBLED = re.compile(r"(?<=\w\w)(\w)\1$")


def terms(text: str) -> list[str]:
    """The stems of the content words, day words aside."""
    return [found[0] for found in map(_weigh, content_words(text)) if found[1]]


def vector(text: str) -> Vector:
    """A unit vector, in which a term counts once."""
    return unit({term: weight for term, weight in map(_weigh, content_words(text)) if weight})


def centroid(vectors: Iterable[Vector]) -> Vector:
    total: Vector = {}
    for weights in vectors:
        for term, weight in weights.items():
            total[term] = total.get(term, 0.0) + weight
    return unit(total)


def unit(weights: Vector) -> Vector:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()} if length else {}


@lru_cache(30_000)
def _weigh(word: str) -> tuple[str, float]:
    if lexicon.RELATIVE_TIME.fullmatch(word):
        return word, 0.0
    stem = _ENDING.sub("", lexicon.IRREGULAR_VERBS.get(word, word))
    return _DOUBLED.sub(r"\1", stem), idf(word)
