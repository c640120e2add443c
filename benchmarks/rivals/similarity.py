"""Chieu and Submod, which rank sentences by how like they are to others of about the same day.

As in the paper, both see only the sentences that have a keyword.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from newstext.words import content_words
from summarize.paper.days import DatedSentence
from summarize.paper.selection import fits
from summarize.timeline import Entry, Limits

WINDOW_DAYS = 10
EXTENT_SHARE = 0.8
SENTENCES_A_CLUSTER = 5
CLUSTERING_ROUNDS = 3


def day_of(sentence: DatedSentence) -> date:
    """Chieu and Lee's rule: the first exact day named, else the day of publication."""
    return sentence.named[0] if sentence.named else sentence.article.day


def chieu(sentences: Sequence[DatedSentence], limits: Limits) -> list[Entry]:
    """Chieu and Lee, "Query Based Event Extraction along a Timeline" (2004). One sentence a day.

    A sentence's interest is its summed likeness to those within ten days. Once chosen, it rules
    out its extent: the nearest days that hold most of that interest.
    """
    if not (pool := _keyword_sentences(sentences, limits)):
        return []
    likeness, gaps = _likeness_by_day(pool, _vectors(pool))
    interest = (likeness * (gaps <= WINDOW_DAYS)).sum(axis=1)
    entries: list[Entry] = []
    taken: set[int] = set()
    for index in np.argsort(-interest, kind="stable"):
        day = day_of(pool[index]).toordinal()
        if day not in taken and len(entries) < limits.dates:
            within = np.bincount(gaps[index], likeness[index]).cumsum()
            extent = int(np.argmax(within >= EXTENT_SHARE * interest[index]))
            taken.update(range(day - extent, day + extent + 1))
            entries.append(_entry(pool[index]))
    return entries


def submod(sentences: Sequence[DatedSentence], limits: Limits) -> list[Entry]:
    """Martschat and Markert, "A Temporally Sensitive Submodularity Framework for Timeline
    Summarization" (2018), with timeline constraints, reweighting and date references.

    It greedily adds the sentence that gains most in coverage, diversity and references together.
    """
    if not (pool := _keyword_sentences(sentences, limits)):
        return []
    vectors = _vectors(pool)
    likeness, gaps = _likeness_by_day(pool, vectors)
    reward = (likeness / np.sqrt(gaps + 1)).sum(axis=1)
    coverage = reward / reward.sum()
    clusters = _k_means(vectors)
    reward /= np.sqrt(np.bincount(clusters, reward)).sum()
    earned = np.zeros(clusters.max() + 1)
    _, days = _number_days(pool)
    references = np.bincount(days, np.array([day_of(s) != s.article.day for s in pool], float))
    references = references / max(references.sum(), 1)

    chosen: dict[int, list[Entry]] = defaultdict(list)
    open_ = np.ones(len(pool), bool)
    while open_.any():
        diversity = np.sqrt(earned[clusters] + reward) - np.sqrt(earned[clusters])
        gains = coverage + diversity + references[days]
        best = int(np.where(open_, gains, -np.inf).argmax())
        open_[best] = False
        day = days[best]
        if not fits([*(entry.text for entry in chosen.get(day, ())), pool[best].text], limits):
            continue
        chosen[day].append(_entry(pool[best]))
        earned[clusters[best]] += reward[best]
        references[day] = 0
        texts = [entry.text for entry in chosen[day]]
        for index in np.flatnonzero(open_ & (days == day)):
            open_[index] = fits([*texts, pool[index].text], limits)
        if len(chosen) == limits.dates:
            open_ &= np.isin(days, list(chosen))
    return [entry for entries in chosen.values() for entry in entries]


def _keyword_sentences(sentences: Sequence[DatedSentence], limits: Limits) -> list[DatedSentence]:
    return [s for s in sentences if s.names_entity and s.terms and limits.covers(day_of(s))]


def _number_days(pool: Sequence[DatedSentence]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The distinct days as ordinals, and each sentence's index into them."""
    return np.unique(np.array([day_of(s).toordinal() for s in pool]), return_inverse=True)


def _sum_by(labels: NDArray[np.int64], vectors: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(labels)), (labels, np.arange(len(labels))))) @ vectors


def _vectors(pool: Sequence[DatedSentence]) -> sparse.csr_array:
    """Unit vectors in which a word weighs by the inverse of the share of days that use it."""
    counts = CountVectorizer(analyzer=content_words).fit_transform(s.text for s in pool)
    ordinals, days = _number_days(pool)
    days_using = np.maximum((_sum_by(days, counts) > 0).sum(axis=0), 3)
    weights = np.log(max(len(ordinals) + 1, 4) / days_using)
    return sparse.csr_array(normalize(counts.multiply(weights)))


def _likeness_by_day(
    pool: Sequence[DatedSentence], vectors: sparse.csr_array
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """For each sentence and day: the summed cosine to its sentences, and the days between."""
    ordinals, days = _number_days(pool)
    likeness = (vectors @ _sum_by(days, vectors).T).toarray()
    return likeness, np.abs(ordinals[days, None] - ordinals)


def _k_means(vectors: sparse.csr_array) -> NDArray[np.int64]:
    """By cosine and with sparse centres: scikit-learn's dense ones are too slow for thousands."""
    centres, labels = vectors[::SENTENCES_A_CLUSTER], np.zeros(0, np.int64)
    for _ in range(CLUSTERING_ROUNDS):
        blocks = (vectors[at : at + 1000] @ centres.T for at in range(0, vectors.shape[0], 1000))
        labels = np.concatenate([block.toarray().argmax(axis=1) for block in blocks])
        centres = normalize(_sum_by(labels, vectors))
    return labels


def _entry(sentence: DatedSentence) -> Entry:
    return Entry("", day_of(sentence), sentence.text, 0, (sentence.source,))
