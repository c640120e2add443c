import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from benchmarks.filter_rivals import CLASSIFIERS, RANKERS

RIVALS = CLASSIFIERS | RANKERS


@pytest.mark.parametrize("name", RIVALS)
def test_each_of_the_papers_models_learns_from_any_set_of_features(name):
    matrix = np.random.default_rng(0).normal(size=(300, 4))
    labels, entities = (matrix[:, 0] > 0).astype(float), np.resize(["Ada", "Bo"], 300)
    score = RIVALS[name](matrix[:200], labels[:200], entities[:200])
    assert roc_auc_score(labels[200:], score(matrix[200:])) > 0.9
