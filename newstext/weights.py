"""How much a word says, by a fixed table of how many news articles use it.

The table never changes while the service runs, so a text's vector depends on that text alone.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from newstext.words import content_words, words

SHIPPED = Path(__file__).parent / "models" / "word-counts.txt"
FEWEST_ARTICLES = 3


def idf(word: str) -> float:
    """The inverse document frequency of a lower-case word. Unknown words have the highest."""
    weights, rarest = _table()
    return weights.get(word, rarest)


def is_known(word: str) -> bool:
    """Whether the news uses a lower-case word often enough to have a weight for it."""
    return word in _table()[0]


def vector(text: str) -> dict[str, float]:
    """The TF-IDF weights of a text's content words, of length 1, or empty if it has none."""
    weights, rarest = _table()
    raw = {
        word: count * weights.get(word, rarest)
        for word, count in Counter(content_words(text)).items()
    }
    length = math.hypot(*raw.values())
    return {word: weight / length for word, weight in raw.items()}


def cosine(a: Mapping[str, float], b: Mapping[str, float]) -> float:
    """Of two vectors of length 1."""
    return math.fsum([a[word] * b[word] for word in a.keys() & b.keys()])


def count_words(texts: Iterable[str]) -> str:
    """A table: the number of texts, then lines of a count and the words that so many texts use."""
    total, counts = 0, Counter[str]()
    for text in texts:
        total += 1
        counts.update(set(words(text)))
    by_count = defaultdict(list)
    for word, count in sorted(counts.items()):
        if count >= FEWEST_ARTICLES:
            by_count[count].append(word)
    lines = [f"{count} {' '.join(by_count[count])}" for count in sorted(by_count, reverse=True)]
    return "\n".join([str(total), *lines, ""])


@cache
def _table() -> tuple[dict[str, float], float]:
    total, *lines = SHIPPED.read_text(encoding="utf-8").splitlines()

    def weight(count: int) -> float:
        return math.log((int(total) + 1) / count)

    weights: dict[str, float] = {}
    for line in lines:
        count, *listed = line.split()
        weights.update(dict.fromkeys(listed, weight(int(count))))
    return weights, weight(FEWEST_ARTICLES - 1)
