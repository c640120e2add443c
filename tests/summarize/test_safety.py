"""What must never reach a timeline, whatever the judge thinks of it."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from newstext import Document, Entity
from summarize import Limits, Report, Writer, read_reports, summarize
from summarize.english.flaws import contradicts
from summarize.english.headlines import in_sentence_case
from summarize.english.wording import tidy
from tests.summarize.stories import ADA, MONDAY, article

RESIGNED = "Ada Brennock resigned from the harbour board on Monday."


@pytest.fixture
def timeline(parser_model):
    def write(*articles, entity=ADA):
        return summarize(articles, entity, Limits(extras=True), Writer(parser_model))

    return write


def days_told(one):
    return [report.day for report in read_reports(Document(one), ADA) if report.passages]


@pytest.mark.parametrize("name", ["Sheffield Wednesday", "One Direction", "E*Trade", "Why Not Ltd"])
def test_no_rule_fires_on_the_entitys_own_name(timeline, name):
    story = article(f"{name} sued a former manager for fraud on Monday.")
    [entry] = timeline(story, entity=Entity(name, kind="organization"))
    assert (entry.date, entry.text) == (MONDAY, f"{name} sued a former manager for fraud.")


@pytest.mark.parametrize(
    "label", [{"title": "Column: a sad day for the port"}, {"page": "opinion/a-sad-day"}]
)
def test_what_a_publisher_calls_opinion_is_never_a_line(timeline, label):
    assert timeline(article(RESIGNED))
    assert not timeline(article(RESIGNED, **label))


def test_a_guessed_day_of_publication_dates_nothing():
    story = f"{RESIGNED} Ada Brennock was elected to the board on June 4, 2019."
    assert days_told(replace(article(story), estimated=True)) == [date(2019, 6, 4)]


@pytest.mark.parametrize(
    "sign",
    [
        "Ada Brennock was sworn in on March 20.",
        "The board met in private. " * 25,
    ],
    ids=["a later day told as past", "a full report whose lead is days old"],
)
def test_a_rewritten_page_gives_no_day_by_its_weekdays(sign):
    thursday = MONDAY + timedelta(3)
    assert days_told(article(RESIGNED, thursday)) == [MONDAY]
    assert MONDAY not in days_told(article(f"{RESIGNED} {sign}", thursday))


def test_a_coming_day_is_no_sign_of_a_rewritten_page():
    assert days_told(article(f"{RESIGNED} The board agreed to meet on March 20.")) == [MONDAY]


@pytest.mark.parametrize(
    "story",
    [
        "Ada Brennock was ordered to appear in court on September 8.",
        "Ada Brennock resigned from the harbour board three weeks ago.",
        "Ada Brennock resigned from the harbour board last Sunday.",
        "The quarrel began in 2019. Ada Brennock resigned from the harbour board.",
        "Ada Brennock spent Monday reviewing the report on the flood barrier.",
    ],
)
def test_a_day_in_doubt_gives_no_entry(timeline, story):
    assert timeline(article(story)) == []


def test_a_distant_time_is_never_cut(timeline):
    story = "Ada Brennock vetoed the first bill that the council sent her this year on Monday."
    assert "this year" in timeline(article(story))[0].text


@pytest.mark.parametrize(
    ("sentence", "tidied"),
    [
        ("Port Ansel (ANN Business) Dalton was fined.", "Dalton was fined."),
        ("Dalton (DLT) Chairman Ray Moss quit.", "Dalton Chairman Ray Moss quit."),
        (
            "Dalton was made rear admiral (upper half).",
            "Dalton was made rear admiral (upper half).",
        ),
        ("Dalton took a bribe (Dalton denies it).", "Dalton took a bribe (Dalton denies it)."),
    ],
)
def test_tidying_takes_credits_and_leaves_what_is_said(sentence, tidied):
    assert tidy(sentence, ["Dalton"]) == tidied


@pytest.mark.parametrize(
    ("first", "second", "opposed"),
    [
        ("Lee pleaded guilty.", "Lee pleaded not guilty.", True),
        ("Lee didn't resign.", "Lee resigned.", True),
        ("Lee refused to sign the bill.", "Lee signed the bill.", True),
        ("A jury convicted Lee.", "A jury acquitted Lee.", True),
        ("Lee pleaded not guilty.", "Lee pleaded not guilty to fraud.", False),
        ("Lee resigned and did not say why.", "Lee resigned.", False),
    ],
)
def test_sources_that_contradict_each_other_are_told_apart(first, second, opposed):
    assert contradicts(first, second) is contradicts(second, first) is opposed


def test_a_headline_tells_what_its_story_only_alludes_to(timeline):
    title = "Ada Brennock Resigns As Chief Executive Of Norvale Shipping"
    story = "The move ends a long quarrel at Norvale Shipping. Brennock had been under fire."
    [entry] = timeline(article(story, title=title))
    assert entry.text == "Ada Brennock resigns as chief executive of Norvale Shipping."
    assert entry.sources[0].sentence == title


def test_a_headline_keeps_its_attribution_or_is_passed_over():
    [report] = read_reports(Document(article(RESIGNED, title="POLICE: Ada Brennock lied")), ADA)
    assert [passage.text for passage in report.passages] == [RESIGNED]


def test_a_headline_in_sentence_case_is_left_alone():
    title = "Ada Brennock leaves Norvale"
    assert in_sentence_case(title, "", ()) == title


def test_a_report_stored_by_the_first_release_is_read():
    stored = '["2025-03-03","k","2025-03-03","u","o","t","f",1,1,0.5,true,false,[["Ada quit.",0,true,false,[[0,3]]]]]'  # noqa: E501
    report = Report.from_json(stored, accepted=False)
    assert (report.passages[0].names, report.accepted, report.opinion) == (((0, 3),), False, False)
