import random
from datetime import UTC, date, datetime

import pytest

from newstext import Article, Entity
from summarize import Limits
from summarize.paper import PaperWriter, summarize
from summarize.paper.candidates import PARSED, Candidate, Scores
from summarize.paper.days import rank_days, read_sentences
from summarize.paper.selection import choose
from summarize.paper.textrank import rank_words

QUILL = Entity("Ada Quill", ("Quill",))
NEWS = [
    (4, "On May 3, a wet day, Ada Quill opened the new harbour bridge in Port Wren."),
    (4, "Ada Quill opened the new harbour bridge on May 3 after years of costly delays."),
    (5, "Ada Quill opened the harbour bridge in Port Wren on May 3. The fish market was shut."),
    (9, "Ada Quill will face the auditors on May 25 and answer their questions."),
    (20, "Ada Quill resigned as mayor on May 19 after a long dispute over the ferry budget."),
]


def may(day):
    return date(2021, 5, day)


def articles(news=NEWS):
    return [
        Article(text, datetime(2021, 5, day, tzinfo=UTC), f"https://news.example/{number}")
        for number, (day, text) in enumerate(news)
    ]


def candidate(day, cluster, text, score):
    return Candidate(may(day), cluster, text, (), Scores(textrank=score))


def texts(candidates, **limits):
    return [entry.text for entry in choose("quill", candidates, Limits(**limits))]


@pytest.fixture(scope="module")
def writer(parser_model):
    return PaperWriter(parser_model)


def test_the_most_named_days_are_told_with_their_sources(writer):
    bridge, resignation = summarize(articles(), QUILL, Limits(dates=2), writer)
    assert (bridge.date, resignation.date) == (may(3), may(19))
    assert "harbour bridge" in bridge.text
    assert bridge.importance > resignation.importance
    assert [source.sentence for source in resignation.sources] == [NEWS[-1][1]]
    cited = " ".join(source.sentence for source in bridge.sources)
    assert all(word.strip(".,") in cited for word in bridge.text.split())


def test_order_and_repeats_of_articles_change_nothing(writer):
    shuffled = articles() * 2
    random.Random(1).shuffle(shuffled)
    limits = Limits(sentences=2)
    assert summarize(shuffled, QUILL, limits, writer) == summarize(
        articles(), QUILL, limits, writer
    )
    assert summarize([], QUILL, limits, writer) == []


def test_a_day_that_was_only_previewed_or_is_outside_the_period_is_not_told():
    sentences = list(read_sentences(articles(), QUILL))
    assert [(d.date, d.mentions) for d in rank_days(sentences, Limits())] == [
        (may(3), 3),
        (may(19), 1),
    ]
    assert [day.date for day in rank_days(sentences, Limits(since=may(4)))] == [may(19)]


def test_a_topic_takes_every_sentence_and_a_name_only_its_own():
    def reads_of_fish(entity):
        return any("fish" in sentence.text for sentence in read_sentences(articles(), entity))

    assert reads_of_fish(Entity("harbour bridge", kind="topic"))
    assert not reads_of_fish(QUILL)


def test_a_busy_day_draws_on_a_bounded_number_of_sentences(writer):
    news = [(3, f"Ada Quill met team {n % 9}00 to discuss plan {n}.") for n in range(400)]
    [day] = rank_days(list(read_sentences(articles(news), QUILL)), Limits())
    candidates = writer.write_day(day, sentences=5)
    assert len({c.cluster for c in candidates}) == 6
    assert len({source for c in candidates for source in c.sources}) <= PARSED


def test_selection_keeps_to_days_sentences_and_one_from_a_cluster():
    candidates = [
        candidate(3, 0, "bridge opens", 9),
        candidate(3, 0, "ribbon cut", 8),
        candidate(9, 0, "auditors called", 7),
        candidate(1, 0, "storm passes", 6),
        candidate(3, 1, "ferry idle", 5),
        candidate(3, 2, "band plays", 4),
    ]
    assert texts(candidates, dates=2, sentences=2) == [
        "bridge opens",
        "ferry idle",
        "auditors called",
    ]


def test_selection_skips_repeats_and_what_exceeds_the_tokens():
    repeated = [candidate(3, 0, "harbour bridge opens", 9), candidate(4, 0, "harbour bridge", 8)]
    assert texts(repeated) == ["harbour bridge opens"]
    lengths = [
        candidate(3, 0, "bridge opens late", 9),
        candidate(3, 1, "ferry stays idle", 8),
        candidate(3, 2, "band plays", 7),
    ]
    assert texts(lengths, tokens=5) == ["bridge opens late", "band plays"]


def test_the_best_connected_word_ranks_highest():
    ranks = rank_words(["The bridge opened.", "A bridge toll.", "Bridge traffic."])
    assert ranks["bridge"] == 1 > ranks["toll"] == ranks["opened"] > 0
    assert rank_words(["It was."]) == {}
