"""How close a timeline is to a journalist's.

The ROUGE variants are those of Martschat and Markert, "Improving ROUGE for Timeline
Summarization" (2017), with stemming and without stop words.
"""

import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Self

from newstext import Problem
from summarize.timeline import Entry

Summaries = Mapping[date, Sequence[str]]
Grams = Counter[tuple[str, ...]]

MEASURES = ("align_1", "align_2", "dates", "agree_1", "agree_2", "concat_1", "concat_2")
STOP_WORD_FILE = "stopwords.txt"
IRREGULAR_FILE = "irregular-forms.tsv"
SHUFFLES = 2**16

_TERM = re.compile(r"[a-z0-9]+")
_NOT_WORDING = re.compile(r"-[lr][rsc]b-|[\W_]")


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return _ratio(2 * self.precision * self.recall, self.precision + self.recall)


class Rouge:
    """Scores timelines with the word lists of the original ROUGE."""

    def __init__(self, stop_words: Iterable[str], irregular_forms: Mapping[str, str]) -> None:
        from nltk.stem.porter import PorterStemmer

        self._stop_words = frozenset(stop_words)
        self._irregular_forms = irregular_forms
        self._stem = cache(PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem)

    @classmethod
    def load(cls, folder: Path) -> Self:
        stop_words, forms = (_read_list(folder / name) for name in (STOP_WORD_FILE, IRREGULAR_FILE))
        for number, row in enumerate(forms, 1):
            if len(row) not in (0, 2):
                raise Problem(
                    f"{folder / IRREGULAR_FILE}, line {number}: expected a word and its base form."
                )
        return cls(
            (word for row in stop_words for word in row), {row[0]: row[1] for row in forms if row}
        )

    def terms(self, sentences: Iterable[str]) -> list[str]:
        return [
            (self._irregular_forms.get(word) or self._stem(word)) if len(word) > 3 else word
            for word in _TERM.findall(" ".join(sentences).lower())
            if word not in self._stop_words
        ]

    def score(self, predicted: Summaries, reference: Summaries) -> dict[str, Score]:
        """Each of `MEASURES`. The number in a name is the length of the n-grams."""
        ours = {day: self.terms(predicted[day]) for day in sorted(predicted)}
        theirs = {day: self.terms(reference[day]) for day in sorted(reference)}
        same_days = [(day, day) for day in ours if day in theirs]
        forward, backward = _align(predicted, reference), _align(reference, predicted)

        scores = {"dates": _score(len(same_days), len(ours), len(theirs))}
        for n in (1, 2):
            a, b = ({day: _grams(side[day], n) for day in side} for side in (ours, theirs))
            scores[f"align_{n}"] = Score(_matched(a, b, forward), _matched(b, a, backward))
            scores[f"agree_{n}"] = Score(_matched(a, b, same_days), _matched(b, a, same_days))
            scores[f"concat_{n}"] = overlap(
                *(_grams([t for day in side.values() for t in day], n) for side in (ours, theirs))
            )
        return {measure: scores[measure] for measure in MEASURES}


def overlap(predicted: Grams, reference: Grams) -> Score:
    return _score((predicted & reference).total(), predicted.total(), reference.total())


def average(scores: Sequence[Score]) -> Score:
    """Precision and recall are averaged, and F1 is taken from the averages."""
    return Score(fmean(s.precision for s in scores), fmean(s.recall for s in scores))


def copy_rate(entries: Sequence[Entry]) -> float:
    """The share of entries that differ from a source in case, spacing and punctuation at most."""
    copies = sum(
        any(_wording(entry.text) == _wording(source.sentence) for source in entry.sources)
        for entry in entries
    )
    return _ratio(copies, len(entries))


def randomization_test(ours: Sequence[Score], theirs: Sequence[Score]) -> float:
    """The two-sided p-value of the gap in averaged F1, from scores paired by reference.

    It is the share of random swaps within pairs that give a gap at least as large (Noreen, 1989).
    """
    import numpy as np

    pairs = np.array(
        [[(s.precision, s.recall) for s in pair] for pair in zip(ours, theirs, strict=True)]
    )
    swaps = np.random.default_rng(0).random((SHUFFLES + 1, len(pairs))) < 0.5
    swaps[0] = False
    moved = swaps @ (pairs[:, 1] - pairs[:, 0])
    totals = np.stack([pairs[:, 0].sum(0) + moved, pairs[:, 1].sum(0) - moved])
    f1 = 2 * totals.prod(2) / np.maximum(totals.sum(2), 1e-12) / len(pairs)
    gaps = np.abs(f1[0] - f1[1])
    return float(np.mean(gaps >= gaps[0] - 1e-12))


def _align(source: Summaries, target: Summaries) -> list[tuple[date, date]]:
    """Each source day with the target day that is nearest in time and wording."""
    if not target:
        return []
    targets = {day: _raw_tokens(target[day]) for day in sorted(target)}
    pairs = []
    for day, sentences in source.items():
        tokens = _raw_tokens(sentences)
        costs = (
            ((1 - _nearness(day, other)) * (1 - overlap(tokens, theirs).f1), other)
            for other, theirs in targets.items()
        )
        pairs.append((day, min(costs)[1]))
    return pairs


def _matched(
    source: Mapping[date, Grams], target: Mapping[date, Grams], pairs: Iterable[tuple[date, date]]
) -> float:
    hits = sum(_nearness(a, b) * (source[a] & target[b]).total() for a, b in sorted(pairs))
    return _ratio(hits, sum(grams.total() for grams in source.values()))


def _nearness(a: date, b: date) -> float:
    return 1 / (abs((a - b).days) + 1)


def _grams(terms: Sequence[str], n: int) -> Grams:
    return Counter(zip(terms, strict=True) if n == 1 else pairwise(terms))


def _raw_tokens(sentences: Sequence[str]) -> Grams:
    tokens = " ".join(sentences).split()
    return _grams([token for token in tokens if token not in string.punctuation], 1)


def _wording(text: str) -> str:
    return _NOT_WORDING.sub("", text.lower())


def _score(hits: float, predicted: int, expected: int) -> Score:
    return Score(_ratio(hits, predicted), _ratio(hits, expected))


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _read_list(path: Path) -> list[list[str]]:
    try:
        return [line.split() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    except (OSError, UnicodeError) as error:
        raise Problem(f"ROUGE's word list {path} could not be read: {error}") from error
