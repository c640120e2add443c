"""An entry says only the date that is known."""

from datetime import date, timedelta

import pytest

from newstext import Document
from summarize import Limits, Writer, read_reports, summarize
from tests.summarize.stories import ADA, MONDAY, article, weeks_later

QUIT = "Ada Brennock resigned from the harbour board"
OPENING = "The harbour board met on Monday.\n\n"


@pytest.fixture
def told(parser_model):
    def write(*articles, **limits):
        entries = summarize(articles, ADA, Limits(extras=True, **limits), Writer(parser_model))
        return [(entry.date, entry.precision, entry.text) for entry in entries]

    return write


@pytest.mark.parametrize(
    ("when", "day", "precision"),
    [
        (" on Monday", MONDAY, "day"),
        (" the day before yesterday", date(2025, 3, 1), "day"),
        (" a year ago today", date(2024, 3, 3), "day"),
        (" on Christmas Eve", date(2024, 12, 24), "day"),
        (" in November", date(2024, 11, 1), "month"),
        (" last month", date(2025, 2, 1), "month"),
        (" in June 2019", date(2019, 6, 1), "month"),
        (" late last year", date(2024, 1, 1), "year"),
        (" in 2019", date(2019, 1, 1), "year"),
        ("", MONDAY, "reported"),
    ],
)
def test_a_line_has_the_date_that_its_sentence_gives(told, when, day, precision):
    assert told(article(f"{QUIT}{when}.")) == [(day, precision, f"{QUIT}.")]


def test_the_day_of_a_disclosure_is_not_that_of_the_deed(told):
    call = "Ada Brennock telephoned the minister about the dredging contract"
    [(day, precision, _)] = told(article(f"{call}, officials said on Monday."))
    assert (day, precision) == (MONDAY, "reported")


@pytest.mark.parametrize(
    ("lead", "precision"),
    [
        (
            "The board said that it had no comment after Ada Brennock quit the harbour board.",
            "reported",
        ),
        (
            "Records released on Monday show that Ada Brennock resigned from the harbour board.",
            "reported",
        ),
        ("Ada Brennock resigned from the harbour board on Monday.", "day"),
    ],
)
def test_a_headline_takes_its_day_only_from_a_sentence_that_dates_the_deed(told, lead, precision):
    entries = told(article(lead, title="Ada Brennock resigns from harbour board"))
    assert entries[0][:2] == (MONDAY, precision)


@pytest.mark.parametrize(
    "sentence",
    [
        "The seat went to a nephew of Ada Brennock, who was convicted of bribery in 2021.",
        "Police claim that Ada Brennock, who took a bribe in 2021, has fled.",
        "Ada Brennock has chaired the board since 2021.",
        "Ada Brennock criticised the 2021 budget.",
        "Ada Brennock was accused of taking a bribe in 2021.",
    ],
)
def test_a_year_that_may_belong_to_something_else_dates_nothing(told, sentence):
    assert [one for one in told(article(OPENING + sentence)) if one[1] == "year"] == []


def test_a_month_gives_way_to_the_day(told):
    recalled = article(f"{OPENING}{QUIT} in March.", weeks_later(9), "herald")
    assert told(recalled) == [(date(2025, 3, 1), "month", f"{QUIT}.")]
    assert told(recalled, article(f"{QUIT} on Monday.")) == [(MONDAY, "day", f"{QUIT}.")]


def test_a_year_on_a_noun_does_not_hide_the_days_news(told):
    [(day, precision, _)] = told(article("Ada Brennock repealed the 1994 harbour law on Monday."))
    assert (day, precision) == (MONDAY, "day")


@pytest.mark.parametrize(
    "story",
    [
        f"{QUIT} on Monday. The board meets today (Thursday).",
        f"{QUIT} on Monday. It had voted on Friday, March 1.",
        f"OSLO, Feb 10 (Reuters) - {QUIT} on Monday.",
    ],
)
def test_a_page_that_contradicts_its_own_date_gives_no_day(story):
    reports = read_reports(Document(article(story, title=QUIT)), ADA)
    assert [report.day for report in reports if report.passages] == []


def test_a_page_that_alone_tells_an_event_weeks_early_gives_no_day(told):
    later = [
        article(f"{QUIT} on Monday, {remark}.", weeks_later(6), outlet)
        for outlet, remark in [("herald", "surprising many"), ("gazette", "ending weeks of rumour")]
    ]
    assert [one[0] for one in told(article(f"{QUIT} on Monday."), *later)] == [weeks_later(6)]


def test_a_late_reprint_is_no_event_of_its_own_week(told):
    story = f"{QUIT} on Monday. Directors had refused to pay for a second dredger, two people said."
    reprint = article(story, weeks_later(3) + timedelta(1), "weekly")
    assert told(reprint, since=weeks_later(1))
    assert told(article(story), reprint, since=weeks_later(1)) == []


def test_what_only_a_column_says_must_be_a_plain_fact(told):
    verdict = "Ada Brennock insulted the dock workers' union in a speech on Monday."
    voice = " I told you that we would see it."
    assert told(article(verdict))
    assert told(article(verdict + voice)) == []
    assert told(article(f"{QUIT} on Monday.{voice}"))


def test_a_headline_is_quoted_without_its_outlet(told):
    story = "The quarrel is over."
    title = "Ada Brennock pleads guilty to fraud; faces ten years"
    assert told(article(story, title=f"{title} - The Courier"))[0][2] == f"{title}."
    assert told(article(story, title=f"{title} - Police")) == []


@pytest.mark.parametrize(
    "story",
    [
        "Ada Brennock joined the board in March 2016 and was ousted in August.",
        "Ada Brennock joined the board in March 2016 and was ousted on June 9.",
        "The quarrel began in 2016. Ada Brennock was ousted in August.",
    ],
)
def test_a_date_that_may_go_on_from_an_earlier_year_is_not_put_in_the_last(story):
    assert all(report.day.year != 2024 for report in read_reports(Document(article(story)), ADA))
