from datetime import UTC, date, datetime

import pytest

from benchmarks.rivals import greedy
from benchmarks.rivals.neural import central_sentences
from benchmarks.rivals.similarity import chieu, submod
from newstext import Article, Entity
from summarize import Limits
from summarize.evaluation.metrics import Rouge
from summarize.paper.days import rank_days, read_sentences

NEWS = [
    (4, "The ferry sank near the pier on May 3."),
    (5, "Divers reached the ferry that sank on May 3."),
    (6, "Gulls circled the pier on May 3."),
    (7, "A ferry sank in calm water on May 3."),
    (12, "Tickets for the ferry were refunded."),
    (27, "The ferry owner was fined by a court on May 26."),
    (28, "A court fined the ferry owner heavily on May 26."),
]
ARTICLES = [Article(text, datetime(2021, 5, day, tzinfo=UTC)) for day, text in NEWS]
SENTENCES = list(read_sentences(ARTICLES, Entity("ferry", ("pier",), "topic")))
SINKING, FINE = date(2021, 5, 3), date(2021, 5, 26)


def extractive(sentences, limits):
    return greedy.extractive(rank_days(sentences, limits), limits)


@pytest.mark.parametrize("rival", [chieu, submod, extractive])
def test_a_rival_finds_the_two_events(rival):
    entries = {entry.date: entry.text for entry in rival(SENTENCES, Limits(dates=2))}
    assert entries.keys() == {SINKING, FINE}
    assert "sank" in entries[SINKING]
    assert rival([], Limits()) == []


def test_submod_fills_each_day_up_to_its_limit():
    assert len(submod(SENTENCES, Limits(dates=2, sentences=2))) == 4
    assert [len(e.text.split()) for e in submod(SENTENCES, Limits(dates=1, tokens=8))] == [7]


def test_the_oracle_takes_what_the_reference_says():
    reference = {SINKING: ["Gulls circle."]}
    candidates = greedy.whole_sentences(SENTENCES, reference)
    entries = greedy.oracle(candidates, Limits(sentences=3), reference, Rouge([], {}))
    assert [entry.text for entry in entries] == [NEWS[2][1]]


def test_the_neural_rivals_input_starts_with_the_most_central_sentence():
    assert central_sentences(rank_days(SENTENCES, Limits())[0])[0].text == NEWS[0][1]
