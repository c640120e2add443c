"""The models that Guevara, Haber and Pascha compare. Each is fitted, and returns its scorer."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from relevance.training import LEAF_SIZE, PARAMETERS

Numbers = NDArray[np.float64]
Scorer = Callable[[Numbers], Numbers]
Rival = Callable[[Numbers, Numbers, NDArray[np.str_]], Scorer]

# The default's trees, without what needs to know the columns: constraints and dropped profiles.
_TREES: dict[str, Any] = PARAMETERS | {
    "monotone_constraints": [],
    "feature_contri": [],
    "min_data_in_leaf": LEAF_SIZE // 2,
}


def logistic_regression(matrix: Numbers, labels: Numbers, _entities: NDArray[np.str_]) -> Scorer:
    model = LogisticRegression(C=0.03, max_iter=1000).fit(matrix, labels)
    return lambda rows: model.predict_proba(rows)[:, 1]


def random_forest(matrix: Numbers, labels: Numbers, _entities: NDArray[np.str_]) -> Scorer:
    model = RandomForestClassifier(min_samples_leaf=5, random_state=0).fit(matrix, labels)
    return lambda rows: model.predict_proba(rows)[:, 1]


def linear_svm(matrix: Numbers, labels: Numbers, _entities: NDArray[np.str_]) -> Scorer:
    model = LinearSVC(C=0.003).fit(matrix, labels)
    return lambda rows: expit(model.decision_function(rows))


def gradient_boosting(matrix: Numbers, labels: Numbers, _entities: NDArray[np.str_]) -> Scorer:
    return partial(_predict, lightgbm.train(_TREES, lightgbm.Dataset(matrix, labels)))


def lambdamart(matrix: Numbers, labels: Numbers, entities: NDArray[np.str_]) -> Scorer:
    order = np.argsort(entities, kind="stable")
    sizes = list(Counter(entities[order]).values())
    data = lightgbm.Dataset(matrix[order], labels[order], group=sizes)
    return partial(_predict, lightgbm.train(_TREES | {"objective": "lambdarank"}, data))


def ranknet(matrix: Numbers, labels: Numbers, entities: NDArray[np.str_]) -> Scorer:
    """Burges and others (2005): one hidden layer, and a logistic loss on the gap within a pair.

    A pair is a positive and a negative of one entity. Each positive's pairs weigh 1 together.
    """
    hidden_units, steps, rate, decay = 10, 300, 0.3, 0.03
    pairs = (labels[:, None] > labels) & (entities[:, None] == entities)
    better, worse = pairs.nonzero()
    weights = 1 / pairs.sum(axis=1)[better] / labels.sum()
    generator = np.random.default_rng(0)
    first = generator.normal(0, 0.01, (matrix.shape[1], hidden_units))
    second = generator.normal(0, 0.1, hidden_units)
    for _ in range(steps):
        hidden = np.tanh(matrix @ first)
        scores = hidden @ second
        pull = weights * expit(scores[worse] - scores[better])
        slope = np.bincount(worse, pull, len(labels)) - np.bincount(better, pull, len(labels))
        first -= rate * (matrix.T @ (np.outer(slope, second) * (1 - hidden**2)) + decay * first)
        second -= rate * (hidden.T @ slope + decay * second)
    return lambda rows: np.tanh(rows @ first) @ second


def _predict(booster: lightgbm.Booster, rows: Numbers) -> Numbers:
    return np.asarray(booster.predict(rows, num_threads=1))


CLASSIFIERS: dict[str, Rival] = {
    "logistic regression": logistic_regression,
    "random forest": random_forest,
    "SVM": linear_svm,
    "gradient boosting": gradient_boosting,
}
RANKERS: dict[str, Rival] = {"LambdaMART": lambdamart, "RankNet": ranknet}
