"""Cuts that look safe in a parse, and would leave a wrong or broken sentence."""

from datetime import timedelta

import pytest

from newstext import Document
from summarize import Writer, read_reports
from summarize.english.flaws import wording_flaw
from summarize.english.parsing import load_parser
from summarize.english.stand_ins import restore_names
from summarize.english.wording import apply_cuts
from summarize.events.evidence import Evidence
from summarize.write.shortening import allowed_cuts
from summarize.write.versions import find_flaw, read_version
from tests.summarize.stories import ADA, MONDAY, article


def reports(*stories):
    articles = [article(story, outlet=f"outlet{n}") for n, story in enumerate(stories)]
    return [r for one in articles for r in read_reports(Document(one), ADA) if r.day == MONDAY]


@pytest.fixture
def sound_versions(parser_model):
    def find(sentence):
        parse = load_parser(parser_model)
        evidence = Evidence(ADA, reports(sentence))
        [witness] = evidence.witnesses
        version = read_version(witness, parse)
        if find_flaw(evidence, version):
            return []
        choices = [[], *([cut] for cut in allowed_cuts(version))]
        texts = [apply_cuts(version.sentence.text, version.cuts + cuts) for cuts in choices]
        return [restore_names(text, witness.names) for text in texts if not wording_flaw(text)]

    return find


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("Ada Brennock sold her shares on Monday moments before the market closed.", "before"),
        ("Ada Brennock won more votes on Monday — but not enough to keep her seat.", "not enough"),
        ("When the old harbour master died, Ada Brennock took over the port.", "died"),
        ("Ada Brennock turned the yard, already crowded, into a public park on Monday.", "park"),
        ("Ada Brennock scolded the mayor on Monday for offering, then denying, a loan.", "loan"),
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
        "Long before the harbour opened, Ada Brennock sought a seat on the council.",
        "Ada Brennock declared him the winner of the regatta on Monday.",
        "In a voice vote on Monday, they chose Ada Brennock as treasurer.",
        "In Oslo, he mocked Ada Brennock for selling the shipyard.",
    ],
)
def test_no_cut_rescues_a_sentence_that_needs_its_context(sound_versions, sentence):
    assert sound_versions(sentence) == []


@pytest.mark.parametrize(
    ("sentence", "version"),
    [
        (
            "The board chose Ada Brennock, a marine engineer, to head the port on Monday.",
            "The board chose Ada Brennock to head the port.",
        ),
        (
            "Ada Brennock sold the yard in Oslo, Norway, on Monday, a spokesman said.",
            "Ada Brennock sold the yard in Oslo, Norway, a spokesman said.",
        ),
    ],
)
def test_a_cut_leaves_the_commas_that_are_needed(sound_versions, sentence, version):
    assert version in sound_versions(sentence)


def test_a_day_with_a_name_is_never_half_cut(sound_versions):
    versions = sound_versions("Ada Brennock opened a shop, and on Black Monday, she closed it.")
    assert all("Black Monday" in text or "Black" not in text for text in versions)


def test_the_day_of_a_coming_event_does_not_date_what_went_before(parser_model):
    story = "Ahead of the harbour election Monday, Ada Brennock announced her support for Lee."
    late = article(story, day=MONDAY + timedelta(3))
    found = [report for report in read_reports(Document(late), ADA) if report.day == MONDAY]
    assert not any(draft.strength for draft in Writer(parser_model).write_day(ADA, MONDAY, found))


def best_draft(parser_model, story):
    return Writer(parser_model).write_day(ADA, MONDAY, reports(story))[0]


@pytest.mark.parametrize(
    ("story", "kept"),
    [
        (
            "Ada Brennock offered a plan on Monday, saying that the town should buy two ferries.",
            "ferries",
        ),
        ("Ada Brennock responded to the mayor on Monday after he closed the yard.", "closed"),
    ],
)
def test_a_vague_clause_keeps_the_words_that_explain_it(parser_model, story, kept):
    assert kept in best_draft(parser_model, story).text


@pytest.mark.parametrize(
    "detail",
    [
        "Ada Brennock inspected the wreck with a group of engineers from Oslo on Monday.",
        "Ada Brennock was asked about a ferry by a group of engineers from Oslo on Monday.",
        "The senator met Ada Brennock and a group of engineers from Oslo on Monday.",
    ],
)
def test_a_detail_is_weaker_if_it_leans_on_its_article_or_tells_no_deed(parser_model, detail):
    opening = "The harbour has been busy all spring. "
    plain = "Ada Brennock inspected a ferry with a group of engineers from Oslo on Monday."
    weak, strong = (best_draft(parser_model, opening + text).strength for text in (detail, plain))
    assert weak < 0.9 * strong


def test_news_is_stronger_than_a_detail_and_a_comment_is_no_line(parser_model):
    news = "Ada Brennock visited the new ferry terminal with a group of engineers on Monday."
    opening = "The harbour has been busy all spring. "
    comment = "Ada Brennock really seemed very tired of the whole matter."
    [lead], [detail], comments = (
        Writer(parser_model).write_day(ADA, MONDAY, reports(story))
        for story in (news, opening + news, opening + comment)
    )
    assert lead.strength > detail.strength
    assert comments == []
