import random

import kenlm
import pytest

from newstext import Problem
from summarize.english.language_model import SHIPPED, LanguageModel
from summarize.english.trigrams import build_arpa

WORDS = "gull tern ferry pier sails waits sinks turns north south early late".split()  # noqa: SIM905


def invented_sentences():
    chance = random.Random(3)
    weights = [1 / rank for rank in range(1, len(WORDS) + 1)]
    return [chance.choices(WORDS, weights, k=chance.randint(1, 7)) for _ in range(600)]


def saved(arpa, folder):
    path = folder / "modèle.arpa"
    path.write_text(arpa, encoding="utf-8")
    return path


def test_the_shipped_model_is_small_silent_and_prefers_english(capfd):
    model = LanguageModel()
    fluent = model.fluency("The court said that it would hear the case next year.")
    assert 0 < model.fluency("Year the it case that hear court would next the said.") < fluent < 1
    assert SHIPPED.stat().st_size <= 5_000_000
    assert capfd.readouterr() == ("", "")


def test_case_and_tokenising_do_not_matter_and_no_words_score_nothing():
    model = LanguageModel()
    assert model.fluency("She didn’t see Ada’s boat.") == model.fluency(
        "she did n't see ada 's boat"
    )
    assert model.fluency(" … ") == 0


@pytest.mark.parametrize("most_bytes", [1500, 4000, 100_000])
def test_probabilities_sum_to_one_however_hard_the_pruning(most_bytes, tmp_path):
    arpa = build_arpa(invented_sentences(), most_bytes, most_words=10)
    assert len(arpa) <= most_bytes
    model = kenlm.Model(str(saved(arpa, tmp_path)))
    outcomes = [*(word for word in WORDS if word in model), "<unk>", "</s>"]
    for context in ["", "gull", "gull gull", "tern gull", "sinks turns", "unheard ferry"]:
        last_scores = (
            list(model.full_scores(f"{context} {word}", eos=False))[-1][0] for word in outcomes
        )
        assert sum(10**score for score in last_scores) == pytest.approx(1, abs=0.005)


def test_a_users_own_model_is_used(tmp_path):
    sentences = invented_sentences() + [["late", "early", "south"]] * 200
    own = LanguageModel(saved(build_arpa(sentences), tmp_path))
    assert own.fluency("Late early south") > 2 * LanguageModel().fluency("Late early south")


@pytest.mark.parametrize(
    "content", [b"", b"a shopping list\n", b"\xff\xfe\0\1" * 99, b"\\data\\\n"]
)
def test_a_file_that_is_no_model_is_a_problem(content, tmp_path):
    (tmp_path / "model").write_bytes(content)
    with pytest.raises(Problem, match="model could not be read"):
        LanguageModel(tmp_path / "model")


def test_a_missing_model_is_a_problem(tmp_path):
    with pytest.raises(Problem, match="absent is not a file"):
        LanguageModel(tmp_path / "absent")
