"""Cuts that look safe in a parse, and would leave a wrong or broken sentence."""

import pytest

from newstext import Document
from summarize import Writer, read_reports
from summarize.evidence import Evidence
from summarize.parsing import load_parser
from summarize.versions import find_versions, survives_parsing
from tests.summarize.stories import ADA, MONDAY, article


def reports(*stories):
    articles = [article(story, outlet=f"outlet{n}") for n, story in enumerate(stories)]
    return [r for one in articles for r in read_reports(Document(one), ADA) if r.day == MONDAY]


@pytest.fixture
def sound_versions(parser_model):
    def find(sentence):
        parse = load_parser(parser_model)
        [witness] = Evidence(ADA, reports(sentence)).witnesses
        versions = find_versions(ADA, witness, parse)
        return [one.text for one in versions if not one.flaw and survives_parsing(one, parse)]

    return find


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("Ada Brennock sold her shares on Monday moments before the market closed.", "before"),
        ("Ada Brennock won more votes on Monday — but not enough to keep her seat.", "not enough"),
        ("When the old harbour master died, Ada Brennock took over the port.", "died"),
        ("Ada Brennock turned the yard, already crowded, into a public park on Monday.", "park"),
    ],
)
def test_every_version_keeps_what_the_sense_needs(sound_versions, sentence, kept):
    versions = sound_versions(sentence)
    assert versions
    assert all(kept in text for text in versions)


@pytest.mark.parametrize(
    "sentence",
    [
        "A few months ago, Ada Brennock organized a private meeting with the mayor.",
        "Ada Brennock opened the ferry terminal on a rainy Monday.",
        "Two days later Ada Brennock sold the shipyard.",
        "In Oslo, he mocked Ada Brennock for selling the shipyard.",
    ],
)
def test_no_cut_rescues_a_sentence_that_needs_its_context(sound_versions, sentence):
    assert sound_versions(sentence) == []


def test_an_aside_takes_both_its_commas(sound_versions):
    sentence = "The board chose Ada Brennock, a marine engineer, to head the port on Monday."
    assert "The board chose Ada Brennock to head the port." in sound_versions(sentence)


def test_news_is_stronger_than_a_detail_and_a_detail_than_a_comment(parser_model):
    news = "Ada Brennock visited the new ferry terminal with a group of engineers on Monday."
    opening = "The harbour has been busy all spring. "
    comment = "Ada Brennock really seemed very tired of the whole matter."
    strengths = [
        Writer(parser_model).write_day(ADA, MONDAY, reports(story))[0].strength
        for story in (news, opening + news, opening + comment)
    ]
    assert strengths[0] > strengths[1] > strengths[2]
