import math
import subprocess
import sys
from dataclasses import replace

import lightgbm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newstext import Entity, Problem
from relevance import Model
from relevance.features import FEATURES
from relevance.model import SHIPPED, feature_matrix
from relevance.reasons import give_reasons
from tests.relevance.stories import PROFILE, QUILL, aside, document, report

DESCRIBED = replace(QUILL, profile=PROFILE)


@pytest.mark.parametrize(
    ("entity", "short"),
    [
        (QUILL, "Quill"),
        (DESCRIBED, "Quill"),
        (replace(QUILL, profile="A keen gardener."), "Quill"),
        (Entity("Norvane", kind="organization"), "Norvane"),
        (Entity("Norvane Shipping Ltd", ("Norvane",), "organization"), "Norvane"),
        (Entity("tidal power", kind="topic"), "Tidal power"),
    ],
)
def test_a_report_is_accepted_and_a_passing_mention_is_not(model, entity, short):
    stories = report(entity.name, short), aside(entity.name)
    central, passing = model.score([(document(story), entity) for story in stories])
    assert 0 < passing < model.threshold < central < 1


def test_an_article_that_does_not_name_the_entity_scores_nothing(model):
    other = document(report("Bo Larkin", "Larkin"))
    assert model.score([(other, QUILL)]) == [0]
    assert model.explain(other, QUILL) == []
    assert model.score([]) == []


def test_a_score_does_not_depend_on_the_batch(model):
    entities = [QUILL, DESCRIBED, Entity("Tomas Brandt"), Entity("Bo Larkin")]
    stories = [report(), aside()]
    shared = [document(story) for story in stories]
    together = model.score([(one, entity) for entity in entities for one in shared])
    alone = [model.score([(document(one), entity)])[0] for entity in entities for one in stories]
    assert together == alone


PIECES = ["Ada Quill", "Quill", " ", ".", "\n", "\n\n", "?", "Tuesday", "İ", "\ud800", "\0", "won"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@settings(max_examples=150)
@given(TEXTS, TEXTS, TEXTS)
def test_any_text_has_a_score_and_readable_reasons(model, title, text, profile):
    pair = document({"title": title, "text": text}), replace(QUILL, profile=profile)
    assert 0 <= model.score([pair])[0] <= 1
    assert not [reason for reason in model.explain(*pair) if "nan" in reason.text.split()]


def test_reasons_say_what_decided(model):
    raised = {one.text for one in model.explain(document(report()), QUILL) if one.weight > 0}
    assert {"named at the start of the headline", "first named in the first sentence"} <= raised
    reasons = model.explain(document(aside()), QUILL)
    assert "first named 98% of the way down" in {one.text for one in reasons if one.weight < 0}
    assert reasons == sorted(reasons, key=lambda one: -abs(one.weight))


@pytest.mark.parametrize("entity", [QUILL, DESCRIBED])
def test_every_feature_belongs_to_one_reason(entity):
    [row] = feature_matrix([(document(report()), entity)], ())
    reasons = give_reasons(dict(zip(FEATURES, row, strict=True)), dict.fromkeys(FEATURES, 1.0))
    assert sum(reason.weight for reason in reasons) == len(FEATURES)


def test_reasons_account_for_the_gap_between_two_scores(model):
    pairs = [(document(story), DESCRIBED) for story in (report(), aside())]
    high, low = (math.log(score / (1 - score)) for score in model.score(pairs))
    raised, lowered = (sum(one.weight for one in model.explain(*pair)) for pair in pairs)
    assert raised - lowered == pytest.approx(high - low, abs=0.15)


def test_a_saved_model_loads_again_and_is_still_lightgbm_text(model, tmp_path):
    path = tmp_path / "new" / "model.txt"
    replace(model, threshold=0.7).save(path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    loaded, pairs = Model.load(path), [(document(report()), DESCRIBED)]
    assert (loaded.threshold, loaded.outlets) == (0.7, model.outlets)
    assert loaded.score(pairs) == model.score(pairs)
    assert tuple(lightgbm.Booster(model_file=SHIPPED).feature_name()) == FEATURES


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text.replace('"version": ', '"version": 9'), "trained on version 9"),
        (lambda text: text.replace('"SPREAD"', '"REACH"'), "differ .* in REACH, SPREAD"),
        (lambda text: text.replace("leaf_value=", "leaf_value=x", 1), "damaged"),
        (lambda text: text[:5000], "cut short"),
        (lambda text: "", "not a relevance model"),
    ],
)
def test_a_model_that_does_not_fit_is_refused(tmp_path, spoil, message):
    path = tmp_path / "model.txt"
    path.write_text(spoil(SHIPPED.read_text()))
    with pytest.raises(Problem, match=message):
        Model.load(path)


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(Problem, match=r"gone\.txt: No such file"):
        Model.load(tmp_path / "gone.txt")


def test_importing_the_package_loads_no_heavy_library():
    code = "import relevance, sys; print({'numpy', 'lightgbm', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
