"""Small invented stories, each of a kind that once gave a wrong entry."""

import json
import re
from datetime import datetime
from pathlib import Path

import pytest

from newstext import Article, Entity
from summarize import Limits, Writer, summarize

CASES = [
    json.loads(line) for line in Path(__file__).with_name("fiction.jsonl").open(encoding="utf-8")
]


def breaks(entry, rule):
    return (
        re.search(rule["pattern"], entry.text)
        and rule.get("since", "0") <= str(entry.date) <= rule.get("until", "9")
        and rule.get("precision", entry.precision) == entry.precision
        and any(re.search(rule.get("source", ""), source.sentence) for source in entry.sources)
    )


def read_case(case):
    articles = [
        Article(row["text"], datetime.fromisoformat(row["published"]), row["url"], row["title"])
        for row in case["articles"]
    ]
    return Entity(case["entity"], tuple(case["aliases"]), case["kind"]), articles


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_a_story_is_told_truly(parser_model, case):
    entity, articles = read_case(case)
    entries = summarize(articles, entity, Limits(extras=True), Writer(parser_model))
    assert not [entry.text for entry in entries for rule in case["never"] if breaks(entry, rule)]
    for told in case["tells"]:
        dated = (one for one in entries if str(one.date) == told["date"])
        texts = [one.text for one in dated if told.get("precision", one.precision) == one.precision]
        assert any(re.search(told["pattern"], text) for text in texts), (told, entries)
