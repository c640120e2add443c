from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.timelines import news
from tests.timelines.news import DAYS, MARA, TIDEWATER, events_of, follow, read
from timelines.corrections import correcting
from timelines.formats.briefs import render_brief
from timelines.names import tracking
from timelines.updates.brief import brief

FINE = news.article("2024-05-14", "Mara Quill paid a fine of $40,000 for an oil spill on Tuesday")


@pytest.fixture
def service(any_store_service):
    return any_store_service


def announced_days(service):
    return [event.entry.date.isoformat() for event in events_of(service, "announced")]


def test_each_fresh_event_is_announced_once(service):
    follow(service, [])
    for article in news.story():
        read(service, [article])
    assert announced_days(service) == DAYS
    assert not events_of(service, "corrected", "withdrawn")


def test_an_archive_is_silent(service):
    follow(service, news.archived(news.story()))
    assert events_of(service, "added")
    assert not announced_days(service)


def test_backfills_and_rebuilds_are_silent(service):
    read(service, news.story())
    tracking.rebuild(service, [follow(service, [])])
    read(service, [])
    assert events_of(service, "added")
    assert not announced_days(service)


def test_a_publishers_correction_follows_the_announcement(service):
    follow(service, [FINE])
    text = FINE.text.replace("$40,000", "$14,000")
    read(service, [replace(FINE, text=text, seen=FINE.seen + timedelta(hours=2))])
    first, second = events_of(service, "announced", "corrected")
    assert (first.entry.id, second.type) == (second.entry.id, "corrected")
    [correction] = brief(service, FINE.seen).corrections
    assert "$40,000" in correction.announced.text
    assert "$14,000" in correction.now.text


def test_an_announced_entry_keeps_its_link_when_withdrawn(service):
    tracked = follow(service, [FINE])
    [event] = events_of(service, "announced")
    correcting.correct_entry(service, tracked, event.entry, "hide")
    assert [one.entry.id for one in events_of(service, "withdrawn")] == [event.entry.id]
    assert correcting.find_entry(service, tracked, event.entry.id).text == event.entry.text


def test_the_brief_goes_by_when_an_event_was_learned(service):
    now = news.story()[-1].seen
    service.clock = lambda: now
    follow(service)
    lead = "Mara Quill secretly sold her shares to a foreign fund on March 5, 2019, records show"
    revelation = replace(news.article("2024-09-10", lead), title="Mara Quill sold her shares")
    now = revelation.seen
    read(service, [revelation])
    week = brief(service, now - timedelta(days=7))
    assert date(2019, 3, 5) in [one.entry.date for one in week.events]
    assert not {one.entry.date.isoformat() for one in week.events} & set(DAYS)


def test_a_quiet_name_accounts_for_its_articles(service):
    follow(service, [], TIDEWATER, threshold=1.0, tags=["Ports"])
    follow(service, [], MARA)
    text = "The regatta drew a record crowd to the bay. Will Tidewater Robotics sponsor it again?"
    read(service, [replace(FINE, title="Regatta", text=text)])
    week = brief(service, datetime(2024, 5, 10, tzinfo=UTC), "ports")
    assert [(one.name, one.seen, one.rejected) for one in week.quiet] == [(TIDEWATER.name, 1, 1)]
    assert "Tidewater Robotics: named in 1 article, 1 rejected" in render_brief(week, "text")


def test_undoing_a_rewording_is_told_to_subscribers(service):
    tracked = follow(service, [FINE])
    [event] = events_of(service, "announced")
    mistake = correcting.correct_entry(service, tracked, event.entry, "reword", "She was jailed.")
    correcting.undo(service, tracked, mistake)
    told = [one.entry.text for one in events_of(service, "corrected", "withdrawn")]
    assert told == ["She was jailed.", event.entry.text]
    assert not brief(service, FINE.seen).corrections
