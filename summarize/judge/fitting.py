"""Fits the models to labelled signs. Nothing here runs in the service."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import linalg, optimize, sparse, special
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from summarize.judge.linear import Linear
from summarize.judge.signs import Signs
from summarize.judge.verdicts import QUESTIONS, TYPES, Judge

Floats = NDArray[np.float64]

FOLDS = 5
FEWEST_SIGHTINGS = 3
# One penalty serves all inputs, so these scales say how far each kind is trusted.
MARK_SCALE, MEASURE_SCALE, MEANING_SCALE = 0.27, 0.5, 1.5
RIDGE = 12.0
TREES: dict[str, Any] = {
    "objective": "cross_entropy",
    "num_iterations": 300,
    "learning_rate": 0.04,
    "num_leaves": 24,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.4,
    "extra_trees": True,
    "lambda_l2": 10,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 0,
    "verbose": -1,
}


class Table(NamedTuple):
    """Signs as a matrix: a column for each mark, then one for each measure, in its own spread."""

    marks: list[str]
    measures: list[str]
    measured: Floats
    scales: Floats
    matrix: Any


def tabulate(examples: Sequence[Signs]) -> Table:
    sightings = Counter(mark for signs in examples for mark in signs.marks)
    marks = sorted(mark for mark, count in sightings.items() if count >= FEWEST_SIGHTINGS)
    columns = {mark: column for column, mark in enumerate(marks)}
    present = sparse.lil_matrix((len(examples), len(marks)))
    for row, signs in enumerate(examples):
        present[row, sorted(columns[mark] for mark in signs.marks if mark in columns)] = 1
    measures = list(examples[0].measures)
    measured = np.array([[signs.measures[name] for name in measures] for signs in examples], float)
    spread = np.maximum(measured.std(axis=0), 0.1)
    scales = np.concatenate([np.full(len(marks), MARK_SCALE), MEASURE_SCALE / spread])
    matrix = sparse.hstack([present, measured]).tocsr() @ sparse.diags(scales)
    return Table(marks, measures, measured, scales, matrix)


def fit_linear(examples: Sequence[Signs], targets: ArrayLike, freedom: float = 1.0) -> Linear:
    """Logistic regression on targets from 0 to 1. Less `freedom` keeps the weights smaller."""
    table, chances = tabulate(examples), np.asarray(targets, float)
    twice = sparse.vstack([table.matrix, table.matrix])
    model = LogisticRegression(C=freedom, max_iter=2000)
    model.fit(twice, np.repeat([1, 0], len(chances)), np.concatenate([chances, 1 - chances]))
    weights = zip(table.marks + table.measures, model.coef_[0] * table.scales, strict=True)
    rounded = {name: round(float(weight), 3) for name, weight in weights}
    bias = round(float(model.intercept_[0]), 3)
    return Linear(bias, {name: weight for name, weight in rounded.items() if weight})


def fit_ranking(contests: Sequence[tuple[Sequence[Signs], Sequence[bool]]]) -> Linear:
    """Weights, none negative, under which each contest's winners score above its other entrants."""
    measures = list(contests[0][0][0].measures)
    rows = [
        (np.array([[one.measures[name] for name in measures] for one in signs]), np.array(won))
        for signs, won in contests
        if any(won) and not all(won)
    ]

    def loss(weights: Floats) -> float:
        total = float(weights @ weights)
        for measured, won in rows:
            scores = measured @ weights
            total += np.logaddexp(0, special.logsumexp(scores[~won]) - scores[won]).sum()
        return total

    start = np.full(len(measures), 0.3)
    best = optimize.minimize(loss, start, bounds=[(0, None)] * len(measures)).x
    return Linear(0.0, dict(zip(measures, best.round(3).tolist(), strict=True)))


def fit_judge(
    examples: Sequence[Signs],
    meanings: ArrayLike,
    answers: Floats,
    types: Sequence[str],
    names: Sequence[str],
) -> tuple[Judge, Floats]:
    """The judge, and what it answers for each example when it has not seen that example's name.

    `answers` has a column for each question. The trees learn from the layer's answers on unseen
    names, since those are what they will meet.
    """
    table = tabulate(examples)
    present, measured = table.matrix[:, : len(table.marks)], table.matrix[:, len(table.marks) :]
    dense = np.hstack([measured.toarray(), MEANING_SCALE * np.asarray(meanings)])
    centre, mean = dense.mean(axis=0), answers.mean(axis=0)
    dense -= centre
    # Ridge regression in its dual form, since there are fewer sentences than marks.
    kernel = ((present @ present.T).toarray() + dense @ dense.T).astype(np.float32)
    folds = list(GroupKFold(FOLDS).split(answers, groups=names))
    unseen = np.zeros_like(answers)
    for train, test in folds:
        shares = _solve(kernel[np.ix_(train, train)], answers[train] - mean)
        unseen[test] = kernel[np.ix_(test, train)] @ shares + mean
    shares = _solve(kernel, answers - mean)
    layer = np.vstack([present.T @ shares, dense.T @ shares, mean - centre @ dense.T @ shares])
    is_event = answers[:, QUESTIONS.index("event")] > 0
    layer = np.hstack([layer, _fit_types(table, np.asarray(meanings), types, is_event)])
    layer[: len(table.scales)] *= table.scales[:, None]
    layer[len(table.scales) : -1] *= MEANING_SCALE

    seen = np.hstack([unseen, table.measured])
    boosters = []
    for column in map(QUESTIONS.index, ("sound", "worth")):
        boosters.append(_fit_trees(seen, answers[:, column]))
        for train, test in folds:
            trees = _fit_trees(seen[train], answers[train, column])
            unseen[test, column] = trees.predict(seen[test])
    return Judge(table.marks, table.measures, layer.round(4).astype(np.float32), *boosters), unseen


def _fit_types(
    table: Table, meanings: Floats, types: Sequence[str], is_event: NDArray[np.bool_]
) -> Floats:
    """The layer's column for each type. Only words and meaning count, and rare types count more."""
    unmeasured = sparse.csr_matrix(table.measured.shape)
    parts = [table.matrix[:, : len(table.marks)], unmeasured, 2 * MEANING_SCALE * meanings]
    model = LogisticRegression(C=2, class_weight="balanced", tol=1e-3, max_iter=300)
    model.fit(sparse.hstack(parts).tocsr()[is_event], np.array(types)[is_event])
    columns = np.vstack([model.coef_.T, model.intercept_])
    columns[len(table.scales) : -1] *= 2
    return columns[:, [list(model.classes_).index(kind) for kind in TYPES]]


def _solve(kernel: NDArray[np.float32], answers: Floats) -> Floats:
    kernel[np.diag_indices_from(kernel)] += RIDGE
    factors = linalg.cho_factor(kernel, overwrite_a=True, check_finite=False)
    return np.asarray(linalg.cho_solve(factors, answers.astype(np.float32)), float)


def _fit_trees(seen: Floats, targets: Floats) -> lightgbm.Booster:
    return lightgbm.train(TREES, lightgbm.Dataset(seen, targets))
