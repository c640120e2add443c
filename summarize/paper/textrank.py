"""A day's keywords, by TextRank (Mihalcea and Tarau, 2004)."""

from collections.abc import Iterable, Mapping

import numpy as np

from newstext.words import content_words

DAMPING = 0.85
ROUNDS = 30
REACH = 2


def rank_words(sentences: Iterable[str]) -> dict[str, float]:
    """From 0 to 1, where content words are linked if they stand within `REACH` of each other."""
    numbers: dict[str, int] = {}
    links = set()
    for sentence in sentences:
        run = [numbers.setdefault(word, len(numbers)) for word in content_words(sentence)]
        for gap in range(1, REACH + 1):
            links |= {(a, b) for a, b in zip(run, run[gap:], strict=False) if a != b}
    if not links:
        return dict.fromkeys(numbers, 1.0)
    origin, target = np.array(sorted(links | {(b, a) for a, b in links})).T
    degree = np.bincount(origin)[origin]
    ranks = np.ones(len(numbers))
    for _ in range(ROUNDS):
        ranks = 1 - DAMPING + DAMPING * np.bincount(target, ranks[origin] / degree, len(numbers))
    return dict(zip(numbers, (ranks / ranks.max()).round(9).tolist(), strict=True))


def informativeness(text: str, ranks: Mapping[str, float]) -> float:
    """The paper's f_TR: the sum of the ranks of a text's words."""
    return sum(ranks.get(word, 0.0) for word in content_words(text))
