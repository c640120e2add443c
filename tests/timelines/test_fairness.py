"""Who goes first when much is waiting: news, corrections, and workers with nothing to do."""

from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest

from newstext import Entity
from tests.timelines import news
from tests.timelines.news import DAYS, MARA, TIDEWATER, days, entries, follow
from timelines.corrections import correcting, muting
from timelines.names import tracking
from timelines.runtime.workers import STAGES, Worker, backlog, drain
from timelines.stages import summarize
from timelines.store.engine.claims import claim
from timelines.store.writing import daybook, standings
from timelines.writing import announce
from timelines.writing.refresh import refresh

SENATE = Entity("Senate", kind="organization")
LEAD = "Ines Varga opened a sailing school for children on Tuesday"


@pytest.fixture
def service(any_store_service):
    any_store_service.settings.partitions = 1
    return any_store_service


def backlog_of(service, *wanted):
    """Names whose articles are judged, and whose timelines are not written."""
    tracked = [tracking.track(service, entity, threshold=0.0) for entity in wanted]
    service.submit(news.archived(news.story()))
    drain(service, ["filter"])
    return tracked


def test_news_is_written_before_the_rest_of_a_backlog(service, monkeypatch):
    ines = tracking.track(service, Entity("Ines Varga"), threshold=0.0)
    backlog_of(service, MARA, TIDEWATER, SENATE)
    written, stop, update = [], Event(), summarize.update_timeline

    def update_while_news_arrives(service, slug):
        if not written:
            service.submit([news.article("2024-09-03", LEAD)])
        written.append(slug)
        update(service, slug)
        if len(written) == 2:
            stop.set()

    monkeypatch.setattr(summarize, "update_timeline", update_while_news_arrives)
    monkeypatch.setattr(Worker, "_attend_to_news", generous(Worker._attend_to_news))
    monkeypatch.setattr(summarize, "TURN_SECONDS", 0)
    with closing(Worker(service, STAGES, stop)) as worker:
        worker.run()
    assert written[1] == ines.slug
    assert days(service, ines) == ["2024-09-03"]


def generous(attend):
    return lambda worker, seconds: attend(worker, 600)


def test_an_idle_worker_writes_the_names_that_nobody_is_writing(service):
    mara, tidewater = backlog_of(service, MARA, TIDEWATER)
    helper = summarize.Summarizer(service, Event(), lambda seconds: None)
    with claim(service.database, service.settings.home / "locks", mara.slug) as is_ours:
        assert is_ours
        assert [helper.help_out(), helper.help_out()] == [True, False]
        assert days(service, tidewater) and not days(service, mara)
    assert [helper.help_out(), helper.help_out()] == [True, False]
    assert days(service, mara) == DAYS


def test_a_frozen_worker_does_not_keep_a_name(service, monkeypatch):
    monkeypatch.setattr(summarize, "PATIENCE", 0.1)
    [mara] = backlog_of(service, MARA)
    with claim(service.database, service.settings.home / "locks", mara.slug):
        drain(service)
    assert days(service, mara) == DAYS


def test_a_correction_leaves_the_backlog_to_the_summarizer(service):
    tracked = follow(service, news.story()[:4])
    service.submit(news.story()[4:])
    drain(service, ["filter"])

    number = correcting.correct_entry(service, tracked, entries(service, tracked)[0], "hide")
    assert days(service, tracked) == DAYS[1:2]
    correcting.undo(service, tracked, number)
    assert days(service, tracked) == DAYS[:2]
    correcting.correct_entry(service, tracked, entries(service, tracked)[0], "hide")
    assert backlog(service, "summarize")
    drain(service)
    assert days(service, tracked) == DAYS[1:]

    service.submit([replace(news.story()[0], url="https://late.example/1")])
    drain(service, ["filter"])
    muting.mute(service, "coast.example")
    assert {s.outlet for e in entries(service, tracked) for s in e.sources} == {"herald.example"}


def test_a_writer_that_starts_over_does_not_foil_the_one_ahead(service, monkeypatch):
    [tracked] = backlog_of(service, MARA)
    review, turns = announce.review, []

    class Overtaken(Exception):
        pass

    def note_turn_and_stall(*arguments):
        with service.database.read() as connection:
            turns.append(standings.of(connection, tracked.id).turn)
        if len(turns) > 1:
            raise Overtaken
        with pytest.raises(Overtaken):
            refresh(service, tracked.slug)
        return review(*arguments)

    monkeypatch.setattr(announce, "review", note_turn_and_stall)
    refresh(service, tracked.slug)
    assert turns[0] == turns[1]
    assert days(service, tracked) == DAYS
    with service.database.read() as connection:
        assert not daybook.stale(connection, tracked.id).notes
