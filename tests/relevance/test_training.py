import numpy as np
import pytest

from newstext import Problem
from relevance import train
from relevance.evaluation import evaluate, folds_by_entity, measure
from relevance.rows import read_labelled, row_from_fields
from relevance.training import adjust
from tests.relevance.stories import QUILL, aside, document, labelled, report, row


def rows_of(fields):
    return [row_from_fields(one, labelled=True) for one in fields]


def scores(model):
    return model.score([(document(report()), QUILL), (document(aside()), QUILL)])


@pytest.mark.parametrize("reports_are_relevant", [True, False])
def test_training_follows_the_labels(reports_are_relevant):
    central, passing = scores(train(rows_of(labelled(reports_are_relevant))))
    assert (central > 0.5, passing < 0.5) == (reports_are_relevant, reports_are_relevant)


def test_training_twice_gives_the_same_trees():
    first, second = (train(rows_of(labelled())).booster.model_to_string() for _ in range(2))
    assert first == second


def test_a_correction_replaces_the_row_that_it_contradicts():
    corrections = rows_of(labelled(False))
    overruled, alone = train(rows_of(labelled()), corrections), train([], corrections)
    assert scores(overruled) == scores(alone)


@pytest.mark.parametrize("count", [1, 8])
def test_corrections_alone_move_the_shipped_model(model, count):
    wanted = [row(aside(), label=1, url=f"https://gazette.example/{n}") for n in range(count)]
    before = scores(model)
    others = [row_from_fields(one) for one in labelled() if one["label"]]
    central, passing = scores(adjust(model, rows_of(wanted), others))
    assert passing > before[1] + 0.02 * count
    assert central == pytest.approx(before[0], abs=0.1)
    assert scores(model) == before


def test_one_class_is_not_enough():
    with pytest.raises(Problem, match="both relevant rows"):
        train(rows_of(one for one in labelled() if one["label"]))


def test_folds_keep_an_entity_together_and_vary_with_the_seed():
    entities = [f"name {n % 11}" for n in range(60)]
    folds = folds_by_entity(entities, 0)
    assert sorted(index for fold in folds for index in fold) == list(range(60))
    assert sum(len({entities[index] for index in fold}) for fold in folds) == 11
    assert folds != folds_by_entity(entities, 1)


def test_measures_agree_with_a_worked_example():
    labels = np.array([1, 0, 1, 1, 0, 0, 1, 0.0])
    found = measure(labels, np.array([9, 8, 7, 4, 3, 2, 6, 6]) / 10, "aaaaaabb", 0.5)
    expected = {"rows": 8, "precision": 3 / 5, "recall": 3 / 4, "F1": 2 / 3, "accuracy": 5 / 8}
    at_k = {"precision@1": 1 / 2, "F1@1": 1 / 4, "precision@3": 2 / 3, "F1@3": 2 / 3}
    assert found == pytest.approx(expected | at_k | {"AUC": 11.5 / 16})


def test_what_holds_for_one_entity_alone_earns_nothing():
    opposed = labelled(True)[:6] + labelled(False)[6:12]
    assert evaluate(rows_of(opposed), splits=1)["all"]["AUC"] == 0


def test_the_recipe_holds_up_on_real_rows(shared_data, model):
    rows, bad_rows = read_labelled([shared_data / "relevance"])
    assert (len(rows), bad_rows) == (914, [])
    assert max(len(one.entity.profile) for one in rows) < 10_000, "only the lead is the profile"
    results = evaluate(rows, splits=2)
    assert results["all"]["AUC"] >= 0.79
    assert results["no profile"]["AUC"] >= 0.75
    assert results["cited"]["AUC"] >= 0.8
