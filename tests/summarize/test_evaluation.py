from datetime import date

import pytest

from newstext import Entity, Problem
from summarize import Entry, Limits
from summarize.evaluation.corpus import find_topics, find_word_lists, read_topic
from summarize.evaluation.metrics import Rouge, Score
from summarize.evaluation.protocol import evaluate, overall, tasks
from tests.summarize.corpora import write_topic, write_word_lists


def test_a_topic_is_limited_to_its_references_span_and_size(tmp_path):
    [(task, reference)] = tasks(read_topic(write_topic(tmp_path / "wren", ["harbour", "ferry"])))
    assert task.entity == Entity("harbour", ("ferry",), "topic")
    assert task.limits == Limits(2, 2, None, date(2021, 5, 3), date(2021, 5, 19))
    assert [article.day.day for article in task.articles] == [4, 19]
    assert len(reference[date(2021, 5, 3)]) == 3


def test_a_name_gets_its_capitals_and_a_week_more(tmp_path):
    topic = read_topic(
        write_topic(tmp_path / "Ada_McQuill", ["mcquill", " ada\xa0mcquill", "addy"])
    )
    [(task, _)] = tasks(topic, "tokens")
    assert task.entity == Entity("Ada McQuill", ("McQuill", "Addy"), "person")
    assert task.limits == Limits(2, 2, 8, date(2021, 4, 26), date(2021, 5, 26))
    assert len(task.articles) == 3


def test_kind_and_margin_can_be_given(tmp_path):
    topic = read_topic(write_topic(tmp_path / "ada_quill"), "organization")
    [(task, _)] = tasks(topic, margin=1)
    assert task.entity == Entity("Ada Quill", ("Quill",), "organization")
    assert task.limits.since == date(2021, 5, 2)


def test_any_callable_is_scored_and_references_weigh_equally(tmp_path):
    topics = [read_topic(write_topic(tmp_path / name)) for name in ("right", "silent")]

    def method(task):
        entry = Entry("", date(2021, 5, 19), "Quill resigns.", 0, ())
        return [entry] if task.topic == "right" else []

    assert overall(evaluate(topics, method, Rouge([], {})))["dates"] == Score(0.5, 0.25)


def test_a_folder_is_a_topic_or_a_set_and_word_lists_are_found_above(tmp_path):
    topic = write_topic(tmp_path / "corpora" / "town" / "wren")
    assert find_topics(topic) == find_topics(topic.parent) == [topic]
    with pytest.raises(Problem, match="Name one of them: town"):
        find_topics(tmp_path / "corpora")
    with pytest.raises(Problem, match="is not a folder"):
        find_topics(tmp_path / "absent")
    with pytest.raises(Problem, match="--rouge"):
        find_word_lists(topic)
    assert write_word_lists(tmp_path / "rouge") == find_word_lists(topic)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("keywords.json", "[]", "no keyword"),
        ("keywords.json", '"quill"', "list of strings"),
        ("timelines.jsonl", "\n", "holds no timeline"),
        ("timelines.jsonl", '\n[["3 May", ["Text."]]]', "line 2.*3 May"),
        ("timelines.jsonl", '{"2021-05-03": []}', "line 1: expected a list"),
        ("articles.jsonl", "", "holds no article"),
        ("articles.jsonl", "[\n]", "line 1: each line must be one JSON value"),
        ("articles.jsonl.gz", "plain", "could not be read"),
        ("articles.jsonl", '{"text": "No date."}', "line 1: expected an object"),
    ],
)
def test_a_faulty_file_is_named_with_its_cause(tmp_path, name, content, cause):
    (write_topic(tmp_path / "wren") / name).write_text(content)
    with pytest.raises(Problem, match=f"{name}.*{cause}"):
        read_topic(tmp_path / "wren")
