"""How well the filter does on entities that it has not seen."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from newstext import Problem
from relevance.model import DEFAULT_THRESHOLD, Model
from relevance.rows import FilterRow
from relevance.training import commonest_outlets, fit, labels_of, matrix_of, without_profiles

if TYPE_CHECKING:
    from relevance.model import Numbers

FOLDS = 5
CUTOFFS = (1, 3, 5, 10)

Measures = dict[str, float]


def evaluate(
    rows: Sequence[FilterRow],
    model: Model | None = None,
    threshold: float | None = None,
    *,
    splits: int = 10,
    on_split: Callable[[], object] = lambda: None,
) -> dict[str, Measures]:
    """Measures with and without profiles, and for each origin of positives against the negatives.

    Without a `model`, rows are scored by models fitted to the other entities, and the measures
    are means over `splits` different splits.
    """
    labels = labels_of(rows)
    if len(set(labels)) < 2:
        raise Problem(
            "Evaluation needs both relevant rows (label 1) and irrelevant ones (label 0)."
        )
    if threshold is None:
        threshold = model.threshold if model else DEFAULT_THRESHOLD
    outlets = model.outlets if model else commonest_outlets(rows)
    matrix = matrix_of(rows, outlets)
    entities = [row.entity.name for row in rows]

    if model:
        runs = [(model.predict(matrix), model.predict(without_profiles(matrix)))]
    else:
        runs = []
        for seed in range(splits):
            runs.append(held_out_scores(matrix, labels, entities, seed))
            on_split()

    def mean_over(part: Sequence[int], side: int) -> Measures:
        names = [entities[index] for index in part]
        return average(measure(labels[part], run[side][part], names, threshold) for run in runs)

    everything = list(range(len(rows)))
    results = {"all": mean_over(everything, 0), "no profile": mean_over(everything, 1)}
    for origin in sorted({row.origin for row in rows if row.label and row.origin}):
        named = {row.entity.name for row in rows if row.label and row.origin == origin}
        part = [
            index
            for index, row in enumerate(rows)
            if row.entity.name in named and (row.origin == origin or not row.label)
        ]
        results[origin] = mean_over(part, 0)
    return results


def held_out_scores(
    matrix: Numbers, labels: Numbers, entities: Sequence[str], seed: int
) -> tuple[Numbers, Numbers]:
    """Each row's score with its profile and without, from a model that never saw its entity."""
    import numpy as np

    scores, bare_scores = np.zeros(len(labels)), np.zeros(len(labels))
    for held_out in folds_by_entity(entities, seed):
        model = Model(fit(np.delete(matrix, held_out, 0), np.delete(labels, held_out)))
        scores[held_out] = model.predict(matrix[held_out])
        bare_scores[held_out] = model.predict(without_profiles(matrix[held_out]))
    return scores, bare_scores


def folds_by_entity(entities: Sequence[str], seed: int) -> list[list[int]]:
    """Row numbers in folds of about one size, with all of an entity's rows in one fold."""
    sizes = Counter(entities)
    if len(sizes) < 2:
        raise Problem("Cross-validation needs rows about two entities or more.")
    names = sorted(sizes)
    random.Random(seed).shuffle(names)
    totals, fold_of = [0] * min(FOLDS, len(names)), {}
    for name in names:
        fold_of[name] = totals.index(min(totals))
        totals[fold_of[name]] += sizes[name]
    return [
        [index for index, name in enumerate(entities) if fold_of[name] == fold]
        for fold in range(len(totals))
    ]


def measure(
    labels: Numbers, scores: Numbers, entities: Sequence[str], threshold: float
) -> Measures:
    from sklearn.metrics import roc_auc_score

    accepted = scores >= threshold
    hits = labels[accepted].sum()
    return {
        "rows": len(labels),
        "precision": float(hits / max(accepted.sum(), 1)),
        "recall": float(hits / labels.sum()),
        "F1": float(2 * hits / (accepted.sum() + labels.sum())),
        "accuracy": float((accepted == labels).mean()),
        "AUC": float(roc_auc_score(labels, scores)),
    } | _at_cutoffs(labels, scores, entities)


def average(runs: Iterable[Measures]) -> Measures:
    every = list(runs)
    return {name: fmean(run[name] for run in every) for name in every[0]}


def _at_cutoffs(labels: Numbers, scores: Numbers, entities: Sequence[str]) -> Measures:
    """Means over the entities with k positives or more, whose top k could all be right."""
    rankings: dict[str, list[float]] = defaultdict(list)
    # Of equal scores the negative goes first, so that the order of the rows cannot flatter.
    for _, label, entity in sorted(zip(-scores, labels, entities, strict=True)):
        rankings[entity].append(label)
    measures = {}
    for k in CUTOFFS:
        if counts := [(sum(one[:k]), sum(one)) for one in rankings.values() if sum(one) >= k]:
            measures[f"precision@{k}"] = fmean(hits / k for hits, _ in counts)
            measures[f"F1@{k}"] = fmean(2 * hits / (k + wanted) for hits, wanted in counts)
    return measures
