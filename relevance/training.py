"""Fitting the filter to labelled rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from newstext import Problem
from relevance.features import FALLING, FEATURES, OUTLETS, PROFILE_FEATURES, RISING
from relevance.model import DEFAULT_THRESHOLD, Model, feature_matrix
from relevance.rows import Row

if TYPE_CHECKING:
    import lightgbm

    from relevance.model import Numbers

CORRECTION_WEIGHT = 5.0
TREES = 500
ADJUSTING_TREES = 50
LEAF_SIZE = 30
# A few hundred noisy labels: many small trees, each on a few features, with random cuts.
PARAMETERS: dict[str, Any] = {
    "objective": "binary",
    "learning_rate": 0.03,
    "num_leaves": 4,
    "feature_fraction": 0.25,
    "extra_trees": True,
    "lambda_l2": 10,
    "monotone_constraints": [(name in RISING) - (name in FALLING) for name in FEATURES],
    "min_data_in_bin": 1,
    "feature_pre_filter": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 0,
    "verbose": -1,
}


def train(
    rows: Sequence[Row], corrections: Sequence[Row] = (), threshold: float = DEFAULT_THRESHOLD
) -> Model:
    """A new model. A correction counts for several rows, and replaces a row on the same pair."""
    corrected = {(row.entity.name, row.article.key) for row in corrections}
    kept = [row for row in rows if (row.entity.name, row.article.key) not in corrected]
    weights = [1.0] * len(kept) + [CORRECTION_WEIGHT] * len(corrections)
    kept += corrections
    outlets = commonest_outlets(kept)
    booster = fit(matrix_of(kept, outlets), labels_of(kept), weights)
    return Model(booster, outlets, threshold)


def adjust(model: Model, corrections: Sequence[Row]) -> Model:
    """`model` with a few more trees that lean towards the corrections. Needs no other rows."""
    matrix, labels = matrix_of(corrections, model.outlets), labels_of(corrections)
    weights = [CORRECTION_WEIGHT] * len(labels)
    booster = fit(matrix, labels, weights, start=model.booster)
    return Model(booster, model.outlets, model.threshold)


def fit(
    matrix: Numbers,
    labels: Numbers,
    weights: Sequence[float] | None = None,
    start: lightgbm.Booster | None = None,
) -> lightgbm.Booster:
    """Trees that have seen every row both with its profile and without."""
    import lightgbm
    import numpy as np

    if start is None and len(set(labels)) < 2:
        raise Problem("Training needs both relevant rows (label 1) and irrelevant ones (label 0).")
    views = [matrix, without_profiles(matrix)]
    data = lightgbm.Dataset(
        np.vstack(views),
        np.tile(labels, len(views)),
        weight=None if weights is None else np.tile(weights, len(views)),
        feature_name=list(FEATURES),
    )
    parameters = PARAMETERS | {"min_data_in_leaf": min(LEAF_SIZE, 1 + len(labels) // 10)}
    return lightgbm.train(
        parameters, data, TREES if start is None else ADJUSTING_TREES, init_model=start
    )


def without_profiles(matrix: Numbers) -> Numbers:
    bare = matrix.copy()
    bare[:, [FEATURES.index(name) for name in PROFILE_FEATURES]] = float("nan")
    return bare


def commonest_outlets(rows: Sequence[Row]) -> tuple[str, ...]:
    counts = Counter(sorted(row.article.outlet for row in rows if row.article.outlet))
    return tuple(outlet for outlet, _ in counts.most_common(OUTLETS))


def matrix_of(rows: Sequence[Row], outlets: Sequence[str]) -> Numbers:
    """Features of the rows, a few at a time, so that few parsed articles are held at once."""
    import numpy as np

    batches = (rows[start : start + 200] for start in range(0, max(len(rows), 1), 200))
    return np.vstack([feature_matrix([row.pair() for row in one], outlets) for one in batches])


def labels_of(rows: Sequence[Row]) -> Numbers:
    import numpy as np

    if any(row.label is None for row in rows):
        raise Problem("Every row needs a label, 1 (relevant) or 0 (not relevant).")
    return np.array([row.label for row in rows], dtype=np.float64)
