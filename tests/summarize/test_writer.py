from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newstext import Document
from summarize import Correction, Draft, Limits, Report, Writer, day_weight, read_reports, summarize
from tests.summarize.stories import ADA, CAREER, DEEDS, MONDAY, article, weeks_later


@pytest.fixture(scope="module")
def writer(parser_model):
    return Writer(parser_model)


def reports_of(articles, day=MONDAY):
    return [r for one in articles for r in read_reports(Document(one), ADA) if r.day == day]


def texts(articles, writer, **limits):
    return [entry.text for entry in summarize(articles, ADA, Limits(**limits), writer)]


@pytest.mark.parametrize(
    ("sentence", "entry"),
    [
        (
            "OSLO (Reuters) - Ada Brennock resigned from the harbour board on Monday.",
            "Ada Brennock resigned from the harbour board.",
        ),
        (
            "But on Monday night, Ada Brennock sold her shares in the shipyard.",
            "Ada Brennock sold her shares in the shipyard.",
        ),
        ("Ada Brennock won Monday's election.", "Ada Brennock won the election."),
        (
            "Ada Brennock denied the charge in a Monday interview.",
            "Ada Brennock denied the charge in an interview.",
        ),
        (
            "Ada Brennock stole fuel from the depot, police said on Monday.",
            "Ada Brennock stole fuel from the depot, police said.",
        ),
        (
            "Ada Brennock took a bribe on Monday, according to two officials.",
            "Ada Brennock took a bribe, according to two officials.",
        ),
        (
            "Ada Brennock did not resign on Monday because the board objected.",
            "Ada Brennock did not resign because the board objected.",
        ),
        (
            "Ada Brennock called the plan “a folly, which nobody (sane) wants” on Monday.",
            "Ada Brennock called the plan “a folly, which nobody (sane) wants”.",
        ),
    ],
)
def test_one_short_article_gives_a_faithful_entry(writer, sentence, entry):
    [found] = summarize([article(sentence)], ADA, Limits(), writer)
    assert (found.date, found.text) == (MONDAY, entry)
    assert found.sources[0].sentence in sentence


def test_a_long_sentence_loses_whole_phrases(writer):
    sentence = (
        "Ada Brennock, a former marine engineer who grew up on the northern islands and went to "
        "sea at the age of sixteen, resigned from the harbour board on Monday, ending a long and "
        "bitter quarrel with the mayor over the cost of the new ferry terminal."
    )
    [text] = texts([article(sentence)], writer)
    assert text.startswith("Ada Brennock resigned from the harbour board")


@pytest.mark.parametrize("deed", ["criticised Mia Holt", "hired a driver", "is a marine engineer"])
def test_a_pronoun_is_never_given_the_name(writer, deed):
    story = f"Ada Brennock {deed}. She resigned from the harbour board on Monday."
    assert "resigned" not in " ".join(texts([article(story)], writer))


@pytest.mark.parametrize(
    "plan",
    [
        "Ada Brennock will resign from the board on Friday.",
        "Ada Brennock is expected to resign from the board on Monday.",
        "Ada Brennock was due to open the terminal on Monday.",
    ],
)
def test_a_plan_is_never_an_entry(writer, plan):
    assert texts([article(plan)], writer) == []


def test_the_morning_after_makes_no_day_of_its_own(writer):
    story = "Ada Brennock resigned from the board on Monday. Brennock joined it as a student."
    entries = summarize([article(story, MONDAY + timedelta(1))], ADA, Limits(), writer)
    assert [entry.date for entry in entries] == [MONDAY]


def test_a_chronology_tells_its_days(writer):
    story = (
        "January 6 - Ada Brennock buys a fleet of tugs.\n"
        "January 20 - Ada Brennock sues the port authority.\n"
        "February 3 - Ada Brennock wins her case against the city."
    )
    assert texts([article(story)], writer)[1] == "Ada Brennock sues the port authority."


def test_copies_count_once_and_each_outlet_is_a_source(writer):
    wire = CAREER[0].text
    copies = [article(wire), article(wire, page="print"), article(wire, outlet="herald")]
    alone, together = reports_of(copies[:1]), reports_of(copies)
    assert day_weight(ADA, together) == day_weight(ADA, alone)
    assert day_weight(ADA, reports_of(CAREER)) > day_weight(ADA, alone)
    [draft] = writer.write_day(ADA, MONDAY, together)
    assert [source.outlet for source in draft.sources] == ["courier.example", "herald.example"]


def test_a_rejected_day_weighs_less_than_any_accepted():
    rejected = [replace(report, accepted=False) for report in reports_of(CAREER)]
    faint = reports_of([article("The guests at the dinner included Ada Brennock.")])
    assert 0 < day_weight(ADA, rejected) < day_weight(ADA, faint)


def test_reports_and_drafts_survive_storage(writer):
    reports = reports_of(CAREER)
    assert [Report.from_json(report.to_json()) for report in reports] == reports
    [draft] = writer.write_day(ADA, MONDAY, reports)
    assert Draft.from_json(draft.to_json()) == draft


def test_events_that_share_names_are_all_told(writer):
    told = texts(CAREER, writer)
    assert all(deed in text for deed, text in zip(DEEDS, told, strict=True))


def test_a_narrower_period_shows_finer_events(writer):
    assert not any("sued" in text for text in texts(CAREER, writer, dates=2))
    [text] = texts(CAREER, writer, dates=2, since=weeks_later(5), until=weeks_later(7))
    assert "sued" in text


@settings(max_examples=15)
@given(st.permutations(CAREER + CAREER[:3]))
def test_order_and_repeats_change_nothing(writer, shuffled):
    assert summarize(shuffled, ADA, Limits(), writer) == summarize(CAREER, ADA, Limits(), writer)


@pytest.mark.parametrize(("action", "shown"), [("hide", []), ("reword", ["She took the helm."])])
def test_a_correction_outlasts_its_sentence(writer, action, shown):
    [first, *_] = writer.write_day(ADA, MONDAY, reports_of(CAREER))
    gone = replace(first.sources[0], sentence="The board appointed Brennock as its chief.")
    known = replace(first, sources=(gone,), evidence={})
    fixes = [Correction(action, MONDAY, known, "She took the helm.")]
    entries = summarize(CAREER, ADA, Limits(), writer, fixes)
    assert [entry.text for entry in entries if entry.date == MONDAY] == shown
    assert len(entries) == len(DEEDS) - 1 + len(shown)


def test_a_day_after_a_clause_in_the_present_dates_the_deed(writer):
    story = article("Ada Brennock unveiled a submarine drone that repairs cables on Monday.")
    assert [entry.precision for entry in summarize([story], ADA, Limits(), writer)] == ["day"]


def test_a_headline_is_no_second_event_where_its_lead_dates_it_days_back(writer):
    lead = "Ada Brennock opened the new lifeboat station in Saltby on Friday."
    story = article(lead, MONDAY + timedelta(days=2), title="Ada Brennock opens lifeboat station")
    assert len(texts([story], writer)) == 1
