import json
from datetime import date

import pytest

from newstext import Problem
from summarize.evaluation.corpus import read_references
from summarize.evaluation.metrics import (
    MEASURES,
    Rouge,
    Score,
    average,
    copy_rate,
    randomization_test,
)
from summarize.timeline import Entry, Source

ROUGE = Rouge(["the", "a"], {"sank": "sink"})
PUBLISHED_NAMES = {
    "concat": "concat",
    "agree": "agreement",
    "align": "align_date_content_costs_many_to_one",
}


def may(day):
    return date(2021, 5, day)


def test_scores_agree_with_the_original_rouge(shared_data):
    rouge = Rouge.load(shared_data / "rouge")
    cases = json.loads((shared_data / "rouge" / "expected.json").read_bytes())
    assert cases
    for case in cases:
        references = read_references(shared_data / "timelines" / case["topic"])
        scores = rouge.score(references[case["predicted_reference"]], references[case["reference"]])
        for ours, theirs in PUBLISHED_NAMES.items():
            for n in (1, 2):
                score = scores[f"{ours}_{n}"]
                found = {"precision": score.precision, "recall": score.recall, "f_score": score.f1}
                assert found == pytest.approx(case["scores"][theirs][f"rouge_{n}"], abs=1e-4)


def test_terms_are_stemmed_and_lose_their_stop_words():
    terms = ROUGE.terms(["The ferries sank,", "a bus was running"])
    assert terms == ["ferri", "sink", "bus", "was", "run"]


def test_a_timeline_matches_itself_fully():
    timeline = {may(1): ["The ferry sank."], may(9): ["Divers found the wreck."]}
    assert ROUGE.score(timeline, timeline) == dict.fromkeys(MEASURES, Score(1, 1))


def test_an_empty_timeline_scores_nothing():
    assert ROUGE.score({}, {may(1): ["The ferry sank."]}) == dict.fromkeys(MEASURES, Score(0, 0))


def test_a_day_late_halves_align_voids_agree_and_leaves_concat():
    scores = ROUGE.score({may(2): ["The ferry sank."]}, {may(1): ["The ferry sank."]})
    assert [scores[m].f1 for m in ("align_1", "agree_1", "concat_1", "dates")] == [0.5, 0, 1, 0]


def test_many_days_may_align_with_one():
    predicted = {may(1): ["ferry sank"], may(2): ["ferry sank"]}
    assert ROUGE.score(predicted, {may(1): ["ferry sank"]})["align_1"] == Score(0.75, 1)


def test_wording_can_outweigh_nearness_in_the_alignment():
    reference = {may(1): ["ferry sank"], may(5): ["port closed"]}
    assert ROUGE.score({may(4): ["ferry sank"]}, reference)["align_1"].precision == 0.25


def test_a_repeated_word_counts_only_as_often_as_the_reference_has_it():
    scores = ROUGE.score({may(1): ["ferry ferry ferry ferry"]}, {may(1): ["ferry sank"]})
    assert scores["agree_1"] == Score(0.25, 0.5)


def test_f1_is_taken_after_averaging():
    assert average([Score(1, 0), Score(0, 1)]).f1 == 0.5


def test_a_sentence_that_was_only_tidied_is_a_copy():
    source = Source("", "", "", "", "the ferry -LRB- Gull -RRB- did n't sail on Monday .")
    texts = ["The ferry (Gull) didn't sail on Monday.", "The ferry didn't sail."]
    assert copy_rate([Entry("", may(1), text, 0, (source,)) for text in texts]) == 0.5


def test_randomization_approaches_the_exact_p_value():
    better, worse = [Score(0.5, 0.5)] * 5, [Score(0.4, 0.4)] * 5
    # Of the 32 ways to swap five pairs, only all and none keep the whole gap.
    assert randomization_test(better, worse) == pytest.approx(2 / 32, abs=0.005)
    assert randomization_test(worse, better) == randomization_test(better, worse)
    assert randomization_test(better, better) == 1


def test_missing_and_malformed_word_lists_are_named(tmp_path):
    (tmp_path / "stopwords.txt").write_text("the\n")
    with pytest.raises(Problem, match=r"irregular-forms\.tsv could not be read"):
        Rouge.load(tmp_path)
    (tmp_path / "irregular-forms.tsv").write_text("sank\tsink\n\nran\n")
    with pytest.raises(Problem, match="line 3"):
        Rouge.load(tmp_path)
