"""A store that one summarizer filled, opened by another."""

from contextlib import closing
from threading import Event

import pytest

import summarize
from tests.timelines import news
from tests.timelines.news import DAYS, MARA, days, entries, events_of, follow, read
from tests.timelines.processes import command
from tests.timelines.web.serving import client_of
from timelines.corrections import adding, correcting
from timelines.names import coverage, matching
from timelines.operations.upgrading import Upgrade, progress
from timelines.reading import views
from timelines.runtime.workers import STAGES, Worker, catch_up
from timelines.service import Service
from timelines.stages import backfill
from timelines.store.writing import daybook

ALERTS = ("announced", "corrected", "withdrawn")


class Killed(BaseException):
    pass


@pytest.fixture
def old(any_store_service):
    follow(any_store_service)
    return any_store_service


@pytest.fixture
def mara(old):
    return follow(old, [])


@pytest.fixture
def new(old, mara, monkeypatch):
    """The next release finds nothing to report on the first day."""

    def read_otherwise(document, entity):
        return [one for one in summarize.read_reports(document, entity) if str(one.day) != DAYS[0]]

    monkeypatch.setattr(summarize, "METHOD", "the next")
    monkeypatch.setattr(matching, "read_reports", read_otherwise)
    monkeypatch.setattr(backfill, "BATCH", 4)
    with Service(old.settings) as service:
        yield service


def run_until_killed(service, monkeypatch, transactions):
    """Whether the work ended before it came to so many writes."""
    write = service.database.write

    def counted():
        nonlocal transactions
        if (transactions := transactions - 1) == 0:
            raise Killed
        return write()

    with monkeypatch.context() as patch, closing(Worker(service, STAGES, Event())) as worker:
        patch.setattr(service.database, "write", counted)
        try:
            worker.run(once=True)
        except Killed:
            return False
    return True


def test_it_serves_the_old_timeline_survives_kills_and_announces_nothing(new, mara, monkeypatch):
    monkeypatch.setattr(backfill, "LEASE", -backfill.LEASE)
    before, told = views.timeline(new, mara), events_of(new, *ALERTS)
    assert DAYS[0] in [str(change.entry.date) for change in told]
    shares, writes = [], 1
    while not run_until_killed(new, monkeypatch, writes):
        writes += 1
        if upgrade := progress(new):
            shares.append(upgrade.share_read)
            assert views.timeline(new, mara) == before
    assert shares == sorted(shares) and {0, 0.4} <= set(shares)
    assert progress(new) is None
    assert days(new, mara) == DAYS[1:]
    assert views.timeline(new, mara).version == before.version + 1
    assert events_of(new, *ALERTS) == told
    assert correcting.find_entry(new, mara, before.entries[0].id) == before.entries[0]


def test_it_says_how_far_it_is(new, monkeypatch):
    run_until_killed(new, monkeypatch, 7)
    assert progress(new) == Upgrade(timelines=1, share_read=0.4)
    assert "1 timeline to write again; 40% of" in command(new.settings, "status")
    with client_of(new) as client:
        assert "40%" in client.get("/status").text
        assert "timelines_upgrading 1.0" in client.get("/metrics").text


def test_news_is_announced_meanwhile(new, mara, monkeypatch):
    told = events_of(new, *ALERTS)
    run_until_killed(new, monkeypatch, 7)
    lead = "Mara Quill opened a sailing school for children on Tuesday"
    read(new, [news.article("2024-09-03", lead, o) for o in ("coast.example", "herald.example")])
    since = events_of(new, *ALERTS)[len(told) :]
    assert [(change.type, str(change.entry.date)) for change in since] == [
        ("announced", "2024-09-03")
    ]


def test_a_later_change_to_the_day_withdraws_only_what_lost_its_source(new, mara):
    catch_up(new)
    told = events_of(new, *ALERTS)
    first = [article for article in news.story() if str(article.day) == DAYS[0]]
    ids = [coverage.article_at(new, article.url) for article in first]
    touch(new, mara, first[0].day)
    assert events_of(new, *ALERTS) == told
    for article in ids:
        adding.mark_article(new, mara, article, False)
    touch(new, mara, first[0].day)
    assert [change.type for change in events_of(new, *ALERTS)[len(told) :]] == ["withdrawn"]


def touch(service, tracked, day):
    with service.database.write() as connection:
        daybook.mark_stale(connection, {tracked.id: [day]})
    catch_up(service)


def test_another_length_is_applied_without_reading_articles(old, mara, monkeypatch):
    monkeypatch.delattr(matching, "read_reports")
    old.settings.timeline_length = 2
    catch_up(old)
    assert entries(old, mara) == summarize.summarize(
        news.story(), MARA, summarize.Limits(2), old.writer
    )


def test_the_same_release_derives_nothing_again(old, mara, monkeypatch):
    monkeypatch.delattr(matching, "read_reports")
    monkeypatch.delattr(summarize.Writer, "write_day")
    with Service(old.settings) as restarted:
        catch_up(restarted)
        assert (progress(restarted), days(restarted, mara, length=9)) == (None, DAYS)
