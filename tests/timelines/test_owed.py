"""Work that fails keeps what was published, is reported, and is done once the cause is gone."""

import shutil
from dataclasses import replace
from datetime import date, timedelta

import pytest

from newstext import Problem
from tests.timelines import news
from tests.timelines.commands import timelines
from tests.timelines.news import DAYS, MARA, days, entries, events_of, follow, read
from tests.timelines.processes import command
from tests.timelines.web.serving import client_of
from timelines.names import matching, tracking
from timelines.operations.status import status
from timelines.runtime.workers import catch_up
from timelines.service import Service

SCHOOL = "Mara Quill opened a sailing school for children on Tuesday"


@pytest.fixture
def service(any_store_service):
    return any_store_service


def fail_on(service, patch, *failing):
    write = service.writer.write_day
    patch.setattr(
        service.writer,
        "write_day",
        lambda entity, day, reports: 1 / 0 if str(day) in failing else write(entity, day, reports),
    )


def test_a_day_that_fails_keeps_its_entry_and_stays_owed(service, monkeypatch):
    tracked = follow(service)
    before, told = entries(service, tracked), len(events_of(service, "corrected", "withdrawn"))
    revised = [
        replace(a, text=a.text.replace("boardroom", "bitter"), seen=a.seen + timedelta(hours=1))
        for a in news.story()[-2:]
    ]
    later = [
        news.article(day, lead, outlet)
        for day, lead in (
            ("2024-09-03", SCHOOL),
            ("2024-11-05", "Mara Quill won an award on Tuesday"),
        )
        for outlet in ("coast.example", "herald.example")
    ]
    with monkeypatch.context() as patch:
        fail_on(service, patch, DAYS[-1], "2024-09-03")
        read(service, revised + later)
        assert days(service, tracked) == [*DAYS, "2024-11-05"]
        assert entries(service, tracked)[4] == before[4]
        assert len(events_of(service, "corrected", "withdrawn")) == told
        with pytest.raises(Problem, match="Mara Quill, 2024-06-03: ZeroDivisionError"):
            catch_up(service)
        assert "Mara Quill, 2024-09-03: ZeroDivisionError" in command(service.settings, "status")
        with client_of(service) as client:
            assert "ZeroDivisionError" in client.get("/status").text
            assert "could not be written" in client.get("/entities/mara-quill").text
    catch_up(service)
    assert days(service, tracked) == [*DAYS, "2024-09-03", "2024-11-05"]
    assert "bitter" in entries(service, tracked)[4].sources[0].sentence
    assert date(2024, 9, 3) in [change.entry.date for change in events_of(service, "announced")]
    assert status(service).owed == 0


def test_a_timeline_that_cannot_be_weighed_stays_and_is_no_dead_letter(service, monkeypatch):
    tracked = follow(service, news.story()[:4])
    with monkeypatch.context() as patch:
        patch.setattr(service.writer, "day_weight", lambda *_: 1 / 0)
        read(service, news.story()[4:])
    now = status(service)
    assert (days(service, tracked), now.owed, now.dead_letters) == (DAYS[:2], 1, 0)
    catch_up(service)
    assert days(service, tracked) == DAYS


def test_an_article_that_fails_in_a_backfill_keeps_its_matches(service, monkeypatch):
    tracked, reader = follow(service), matching.read_reports
    with monkeypatch.context() as patch:
        patch.setattr(
            matching,
            "read_reports",
            lambda document, entity: (
                reader(document, entity) if str(document.article.day) != DAYS[0] else 1 / 0
            ),
        )
        tracking.rebuild(service, [tracked])
        company = follow(service, [], news.TIDEWATER)
        assert (days(service, tracked), days(service, company)) == (DAYS, DAYS[-1:])
        with pytest.raises(Problem, match=r"The article https://.*/2024-01-09: ZeroDivision"):
            catch_up(service)
    catch_up(service)
    assert days(service, company) == [DAYS[0], DAYS[-1]]


def test_a_half_copied_parser_fails_the_run_until_it_is_mended(settings, tmp_path, monkeypatch):
    import spacy

    whole, copy = spacy.load(settings.parser_model).path, tmp_path / "parser"
    with Service(settings) as service:
        follow(service, news.story()[:4])
        service.submit(news.story()[4:])
    shutil.copytree(whole, copy)
    weights = copy / "parser" / "model"
    weights.write_bytes(weights.read_bytes()[:1000])
    monkeypatch.setenv("TIMELINES_PARSER_MODEL", str(copy))

    def run_and_show():
        ran = timelines(settings.home, "run", "--once", "--workers", 1)
        shown = timelines(settings.home, "show", MARA.name, "--format", "json").json()
        return ran, [entry["date"] for entry in shown["entries"]]

    ran, shown = run_and_show()
    assert (ran.status, shown) == (1, DAYS[:2])
    assert "parser" in ran.err and "Up to date." not in ran.err
    shutil.copytree(whole, copy, dirs_exist_ok=True)
    ran, shown = run_and_show()
    assert (ran.status, shown) == (0, DAYS)
