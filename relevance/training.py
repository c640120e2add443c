"""Fitting the filter to labelled rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from newstext import Problem
from relevance.features import FALLING, FEATURES, OUTLETS, PROFILE_FEATURES, RISING
from relevance.model import DEFAULT_THRESHOLD, Model, feature_matrix
from relevance.rows import FilterRow

if TYPE_CHECKING:
    import lightgbm

    from relevance.model import Numbers

CORRECTION_WEIGHT = 5.0
LEAF_SIZE = 30
# A few hundred noisy labels: many small trees, each on a few features, with random cuts.
PARAMETERS: dict[str, Any] = {
    "objective": "binary",
    "num_iterations": 500,
    "learning_rate": 0.03,
    "num_leaves": 6,
    "feature_fraction": 0.25,
    "extra_trees": True,
    "lambda_l2": 10,
    "monotone_constraints": [(name in RISING) - (name in FALLING) for name in FEATURES],
    # Most of a user's outlets are unknown to the training rows, and must not pay for it.
    "feature_contri": [float(name != "WEBDOMAIN_OTHER") for name in FEATURES],
    "min_data_in_bin": 1,
    "feature_pre_filter": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 0,
    "verbose": -1,
}
_ADJUSTING = {
    "objective": "cross_entropy",
    "num_iterations": 150,
    "min_data_in_leaf": 0,
    "monotone_constraints": [],
}


def train(
    rows: Sequence[FilterRow],
    corrections: Sequence[FilterRow] = (),
    threshold: float = DEFAULT_THRESHOLD,
) -> Model:
    """A new model. A correction counts for several rows, and replaces a row on the same pair."""
    kept = _uncorrected(rows, corrections)
    weights = [1.0] * len(kept) + [CORRECTION_WEIGHT] * len(corrections)
    kept += corrections
    outlets = commonest_outlets(kept)
    booster = fit(matrix_of(kept, outlets), labels_of(kept), weights)
    return Model(booster, outlets, threshold)


def adjust(model: Model, corrections: Sequence[FilterRow], others: Sequence[FilterRow]) -> Model:
    """`model` with more trees, which lean towards the corrections.

    Corrections are the model's mistakes, so alone they would teach it to reverse itself. The
    `others`, a sample of ordinary pairs that needs no labels, are held to their present scores.
    """
    import numpy as np

    others = _uncorrected(others, corrections)
    matrix = matrix_of([*others, *corrections], model.outlets)
    targets = np.concatenate([model.predict(matrix)[: len(others)], labels_of(corrections)])
    weights = [1.0] * len(others) + [CORRECTION_WEIGHT] * len(corrections)
    return replace(model, booster=_boost(matrix, targets, weights, _ADJUSTING, model.booster))


def fit(matrix: Numbers, labels: Numbers, weights: Sequence[float] = ()) -> lightgbm.Booster:
    """Trees that have seen every row both with its profile and without."""
    import numpy as np

    if len(set(labels)) < 2:
        raise Problem("Training needs both relevant rows (label 1) and irrelevant ones (label 0).")
    both = np.vstack([matrix, without_profiles(matrix)])
    changes = {"min_data_in_leaf": min(LEAF_SIZE, 1 + len(labels) // 10)}
    return _boost(both, np.tile(labels, 2), [*weights, *weights], changes)


def _boost(
    matrix: Numbers,
    targets: Numbers,
    weights: Sequence[float],
    changes: dict[str, Any],
    start: lightgbm.Booster | None = None,
) -> lightgbm.Booster:
    import lightgbm

    data = lightgbm.Dataset(matrix, targets, weight=[*weights] or None, feature_name=[*FEATURES])
    return lightgbm.train(PARAMETERS | changes, data, init_model=start)


def _uncorrected(rows: Sequence[FilterRow], corrections: Sequence[FilterRow]) -> list[FilterRow]:
    corrected = {(row.entity.name, row.article.key) for row in corrections}
    return [row for row in rows if (row.entity.name, row.article.key) not in corrected]


def without_profiles(matrix: Numbers) -> Numbers:
    bare = matrix.copy()
    bare[:, [FEATURES.index(name) for name in PROFILE_FEATURES]] = float("nan")
    return bare


def commonest_outlets(rows: Sequence[FilterRow]) -> tuple[str, ...]:
    counts = Counter(sorted(row.article.outlet for row in rows if row.article.outlet))
    return tuple(outlet for outlet, _ in counts.most_common(OUTLETS))


def matrix_of(rows: Sequence[FilterRow], outlets: Sequence[str]) -> Numbers:
    """Features of the rows, a few at a time, so that few parsed articles are held at once."""
    import numpy as np

    batches = (rows[start : start + 200] for start in range(0, max(len(rows), 1), 200))
    return np.vstack([feature_matrix([row.pair() for row in one], outlets) for one in batches])


def labels_of(rows: Sequence[FilterRow]) -> Numbers:
    import numpy as np

    if any(row.label is None for row in rows):
        raise Problem("Every row needs a label, 1 (relevant) or 0 (not relevant).")
    return np.array([row.label for row in rows], dtype=np.float64)
