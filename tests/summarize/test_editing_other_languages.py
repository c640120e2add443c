"""One timeline in one language, from fiction in several, with a stand-in for the editor."""

import json
import re
from datetime import UTC, datetime

import pytest

from newstext import Article, Entity
from summarize import Limits, Writer
from summarize.editor.editing import Editor
from summarize.pipeline import read_days
from summarize.selection.choice import select
from timelines.parser_model import locate_parser

MARA = Entity("Quill, Mara")
# By language: the Monday that it tells of, the article, and what the editor writes of it.
STORIES = {
    "de": (
        "2024-01-08",
        "Mara Quill ist am Montag als Chefin der Werft zurückgetreten.",
        {"en": "Mara Quill resigned as head of the shipyard.", "fr": "Mara Quill a démissionné."},
    ),
    "es": (
        "2024-03-04",
        "Un juez impuso el lunes a Mara Quill una multa de 250.000 euros.",
        {"en": "A judge fined Mara Quill 250,000 euros.", "fr": "Un juge a puni Mara Quill."},
    ),
    "en": (
        "2024-05-06",
        "Mara Quill sold her stake in the shipyard on Monday.",
        {"en": "Mara Quill sold her stake in the shipyard.", "fr": "Mara Quill a vendu sa part."},
    ),
}
ARTICLES = [
    Article(text, datetime.fromisoformat(day).replace(tzinfo=UTC), f"https://{code}.example/1")
    for code, (day, text, _) in STORIES.items()
]


def edited(language="en", misspeak=lambda line: line, refuses="\0"):
    def answers(request):
        if request.name == "verdicts":
            claims = re.findall(r"^\[(\d+)\] (.*)", request.text, re.MULTILINE)
            verdicts = [{"claim": int(n), "supported": refuses not in line} for n, line in claims]
            return json.dumps({"verdicts": verdicts})
        assert f"Name: Mara Quill (person)\nWrite in: {language}" in request.text
        rating = {"precision": "day", "worth": 4, "type": "other", "role": "actor", "risk": "none"}
        events = [
            {"cites": [int(number)], "text": misspeak(lines[language]), "date": day, **rating}
            for number, excerpt in re.findall(r"^\[(\d+)\] (.*)", request.text, re.MULTILINE)
            for day, text, lines in STORIES.values()
            if text in excerpt
        ]
        return json.dumps({"events": events})

    days = read_days(ARTICLES, MARA, Writer(locate_parser()))
    return select(days.edited(Editor(answers, language)), Limits())


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_line_is_in_one_language_above_its_original_sentence(language):
    assert [
        (str(one.date), one.text, one.quoted_in, one.sources[0].language, one.sources[0].sentence)
        for one in edited(language)
    ] == [(day, lines[language], "", code, text) for code, (day, text, lines) in STORIES.items()]


@pytest.mark.parametrize(
    "fault",
    [
        {"misspeak": lambda line: line.replace("250,000", "950,000")},
        {"misspeak": lambda line: line.replace("A judge", "Judge Robert Vane")},
        {"refuses": "fined"},
    ],
    ids=["a figure", "a name", "the second reading"],
)
def test_a_line_that_fails_a_check_gives_way_to_the_quotation(fault):
    assert STORIES["es"][1] in [one.text for one in edited(**fault) if one.quoted_in == "Spanish"]
