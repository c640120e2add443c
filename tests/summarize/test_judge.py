"""The learned models: what they have learned, how they are fitted, and what identifies them."""

import hashlib
import random
import shutil

import numpy as np
import pytest

from newstext import Document, Entity, Problem
from summarize import METHOD, Limits, Writer, read_reports, summarize
from summarize.judge import encoder
from summarize.judge.fitting import fit_judge, fit_linear, fit_ranking
from summarize.judge.signs import Signs
from summarize.judge.verdicts import QUESTIONS, TYPES
from tests.summarize.stories import MONDAY, article
from tests.summarize.test_cases import CASES, read_case

CORVID = Entity("Corvid Media", kind="organization")
# What each method gives for the small stories. Add a line for a new method, and change none.
OUTPUTS = {
    "14": "1b5f12190306",
    "15": "1b5f12190306",
    "16": "3f7c14734c37",
    "17": "3f7c14734c37",
    "18": "3f7c14734c37",
    "19": "3f7c14734c37",
}


def drafts_of(parser_model, sentence):
    reports = read_reports(Document(article(sentence)), CORVID)
    return Writer(parser_model).write_day(CORVID, MONDAY, reports)


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("Corvid Media agreed on Monday to buy Ansel Radio for $2 billion.", "deal"),
        ("Corvid Media reported a 40% fall in quarterly profit on Monday.", "results"),
        ("Corvid Media named Ray Moss as its chief executive on Monday.", "appointment"),
        ("Regulators sued Corvid Media for fraud in federal court on Monday.", "legal"),
    ],
)
def test_a_companys_events_have_their_type_and_beat_market_news(parser_model, sentence, kind):
    [event] = drafts_of(parser_model, sentence)
    assert event.type == kind
    for noise in (
        "Corvid Media shares rose 1.2% in early trading on Monday.",
        "Stocks closed higher on Monday, led by Ostrell, Corvid Media and Norvale.",
    ):
        assert all(draft.strength < event.strength / 2 for draft in drafts_of(parser_model, noise))


def test_other_output_needs_another_method(parser_model):
    """Scores are left out, since their last digits differ from one processor to another."""
    told = []
    for entity, articles in map(read_case, CASES):
        for one in articles:
            reports = read_reports(Document(one), entity)
            told += [(r.day, r.leads, [p[:5] for p in r.passages]) for r in reports]
        entries = summarize(articles, entity, Limits(dates=1), Writer(parser_model))
        told += [(entry.date, entry.text, len(entry.sources)) for entry in entries]
    output = hashlib.sha256(repr(told).encode()).hexdigest()[:12]
    code = METHOD.partition("-")[0]
    assert OUTPUTS.get(code) == output, f"raise CODE in summarize/method.py, and record {output!r}"


def test_an_encoder_that_is_missing_or_damaged_is_named(tmp_path):
    with pytest.raises(Problem, match="set `encoder_model`"):
        encoder.load_encoder(tmp_path)
    shutil.copy(encoder.locate_encoder() / encoder.TOKENIZER, tmp_path)
    (tmp_path / "onnx").mkdir()
    (tmp_path / encoder.NETWORK).write_bytes(b"half a download")
    with pytest.raises(Problem, match=r"model_quantized\.onnx is damaged"):
        encoder.load_encoder(tmp_path)


def test_sketches_keep_what_is_alike():
    texts = ["Lee resigned as mayor.", "Lee stepped down as mayor.", "Lee bought four tugs."]
    quit, again, other = (encoder.sketch(encoder.load_encoder()(text)) for text in texts)
    assert encoder.likeness(quit, quit) == 1
    assert encoder.likeness(quit, again) > encoder.likeness(quit, other)


def invented_labels(count):
    """A sentence is good if it has "resigned" and is early in its article."""
    dice = random.Random(0)
    words = [dice.choice(["resigned", "seemed"]) for _ in range(count)]
    signs = [Signs({"depth": dice.random()}, {word}) for word in words]
    return signs, [("resigned" in one.marks) * (one.measures["depth"] < 0.5) for one in signs]


GOOD, VAGUE, LATE = (
    Signs({"depth": depth}, {word})
    for depth, word in ((0.1, "resigned"), (0.1, "seemed"), (0.9, "resigned"))
)


def test_a_linear_model_learns_marks_and_measures():
    model = fit_linear(*invented_labels(400))
    assert model.chance(GOOD) > 0.5 > max(model.chance(VAGUE), model.chance(LATE))


def test_a_ranking_learns_the_sign_that_picks_the_winner():
    entrants = [Signs({"recalled": float(n == 0), "noise": float(n == 1)}) for n in range(3)]
    model = fit_ranking([(entrants, [True, False, False])] * 20)
    assert model.weights["recalled"] > 1
    assert model.weights["noise"] == 0


def test_the_judge_learns_its_labels():
    signs, good = invented_labels(600)
    answers = np.ones((len(signs), len(QUESTIONS)))
    answers[:, :2] = np.array(good)[:, None]
    types = ["legal" if "resigned" in one.marks else TYPES[n % 11] for n, one in enumerate(signs)]
    names = [str(number % 10) for number in range(len(signs))]
    judge, _ = fit_judge(signs, np.zeros((len(signs), 4)), answers, types, names)
    good, vague, late = (judge.judge(one, np.zeros(4)) for one in (GOOD, VAGUE, LATE))
    assert good.sound > 0.7 > 0.3 > max(vague.sound, late.sound)
    assert good.type == "legal"
