"""What the store takes on its disk, what it hands back, and what Status foresees."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from threading import Event
from types import SimpleNamespace

import pytest
from sqlalchemy import delete, func, insert, select

from newstext import Entity
from tests.timelines import news
from tests.timelines.processes import command
from tests.timelines.web.serving import client_of, page_of, texts
from timelines.names import tracking
from timelines.operations.growth import Growth
from timelines.operations.status import status
from timelines.runtime.workers import drain
from timelines.stages import upkeep
from timelines.store.archive import articles, bundles
from timelines.store.engine import schema, shrinking
from timelines.store.operations import sizes
from timelines.store.searching import article_search

MEGABYTE = 1_000_000


def count(service, table):
    with service.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def fill(service, megabytes):
    """Bytes that no compression shrinks."""
    chance = random.Random(0)
    letter = {"topic": "", "key": "", "reason": "", "at": service.clock()}
    first = count(service, schema.dead_letters)
    rows = [
        {**letter, "place": str(first + n), "value": chance.randbytes(50_000)}
        for n in range(round(20 * megabytes))
    ]
    with service.database.write() as connection:
        connection.execute(insert(schema.dead_letters), rows)


def empty(service):
    with service.database.write() as connection:
        connection.execute(delete(schema.dead_letters))


def on_disk(service):
    return sum(file.stat().st_size for file in service.settings.home.glob("*.db*"))


def free_space(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))


def live(service, daily_megabytes):
    start = service.clock()
    for day, megabytes in enumerate(daily_megabytes, 1):
        fill(service, megabytes)
        for hour in (0, 1):
            service.clock = lambda at=start + timedelta(days=day, hours=hour): at
            upkeep.prune(service)


def test_a_long_text_takes_a_part_of_its_length_and_reads_back_whole(service):
    text = "Zoë Marsh opened the 東京 office of the harbour trust. " * 2000
    service.submit([replace(news.story()[0], text=text.strip())])
    drain(service, ["filter"])
    space = status(service, space=True).space
    assert space["article texts"] + space["the embedded log"] < len(text) / 5
    with service.database.read() as connection:
        assert articles.by_id(connection, 1).article.text == text.strip()


def test_reports_read_back_from_bundles_of_bounded_size(any_store_service):
    service = any_store_service
    entity = tracking.track(service, Entity("Sam Reed")).id
    service.submit(news.story()[:2])
    drain(service, ["filter"])
    payloads = {date(2020, 1, 1) + timedelta(n): f"[{n}]" * 300 for n in range(100)}
    common = {"entity": entity, "precision": "day"}
    rows = [
        common | {"article": article, "day": day, "payload": f"{article}{payload}"}
        for day, payload in payloads.items()
        for article in (2, 1)
    ]
    with service.database.write() as connection:
        bundles.add(connection, rows)
        stored = article_search.reports_in(connection, [2], entity)
        longest = max(map(len, connection.scalars(select(schema.bundles.c.payloads))))
    assert sorted(stored) == [(entity, day, f"2{payload}") for day, payload in payloads.items()]
    assert longest < 1.1 * bundles.BUNDLE_CHARACTERS


def test_a_bundle_goes_with_the_last_name_that_uses_it(any_store_service):
    service = any_store_service
    mara, firm = (tracking.track(service, one) for one in (news.MARA, news.TIDEWATER))
    service.submit(news.story())
    drain(service, ["filter"])
    tracking.rebuild(service, [mara, firm])
    drain(service, ["filter"])
    assert count(service, schema.bundles) == len(news.story())

    def reports():
        with service.database.read() as connection:
            return sorted(article_search.reports_in(connection, range(20), firm.id))

    before = reports()
    tracking.untrack(service, mara)
    assert reports() == before != []
    tracking.untrack(service, firm)
    assert count(service, schema.bundles) == 0


def test_freed_space_goes_back_to_the_disk_in_turns(service, monkeypatch):
    monkeypatch.setattr(shrinking, "TURN_SECONDS", 0.01)
    upkeep.prune_if_due(service, "first", Event())
    before = on_disk(service)
    fill(service, 2)
    empty(service)
    assert on_disk(service) > before + 2 * MEGABYTE
    upkeep.prune_if_due(service, "within the hour", Event())
    assert on_disk(service) < before + MEGABYTE / 10


def test_a_reader_is_not_disturbed_or_waited_for(service):
    fill(service, 1)
    with service.database.read() as connection:
        letters = select(schema.dead_letters.c.value)
        before = connection.scalars(letters).all()
        empty(service)
        upkeep.prune_if_due(service, "", Event())
        assert connection.scalars(letters).all() == before
    shrinking.hand_back(service.database, Event())
    assert on_disk(service) < MEGABYTE


def test_an_old_file_is_written_anew_once_there_is_room(service, monkeypatch, caplog):
    service.database.close()
    with closing(sqlite3.connect(service.database.file)) as file:
        file.executescript("PRAGMA auto_vacuum = NONE; VACUUM")
    fill(service, 2)
    empty(service)
    with monkeypatch.context() as patch:
        free_space(patch, 100_000)
        upkeep.prune_if_due(service, "worker", Event())
    assert "cannot hand space back" in caplog.text
    assert on_disk(service) > 2 * MEGABYTE

    upkeep.prune_if_due(service, "worker", Event())
    assert on_disk(service) < MEGABYTE
    fill(service, 2)
    empty(service)
    shrinking.hand_back(service.database, Event())
    assert on_disk(service) < MEGABYTE


def test_status_foresees_a_full_disk_and_is_not_misled_by_an_import(service, monkeypatch):
    free_space(monkeypatch, 2 * MEGABYTE)
    live(service, [0.1, 2, 2, 0.1, 0.1])
    assert status(service).growth.bytes_a_day is None
    assert "It takes 5 days of running" in command(service.settings, "status")

    live(service, [0.1])
    growth = json.loads(command(service.settings, "status", "--format", "json"))["growth"]
    assert growth["bytes_a_day"] == pytest.approx(0.1 * MEGABYTE, rel=0.1)
    assert 18 <= growth["days_until_full"] <= 22
    with client_of(service) as client:
        assert client.get("/api/v1/status").json()["growth"] == growth
        warning = texts(page_of(client.get("/status")), ".warning")[0]
        assert f"will be full in {growth['days_until_full']} days" in warning
        free_space(monkeypatch, 100 * MEGABYTE)
        page = page_of(client.get("/status"))
        assert "in about 3 years" in texts(page, "#growth")[0]
        assert not any("full" in text for text in texts(page, ".warning"))


def test_four_weeks_of_sizes_are_kept_and_a_wrong_clock_is_forgotten(any_store_service):
    service, now = any_store_service, any_store_service.clock()
    with service.database.write() as connection:
        for day in [5000, *range(40)]:
            sizes.note(connection, now + timedelta(day))
        assert [(size.at - now).days for size in sizes.noted(connection)] == list(range(11, 40))
    growth = status(service).growth
    assert growth.bytes_a_day is not None
    assert ("PostgreSQL does not tell" in growth.outlook) != service.database.is_sqlite


def test_a_store_that_does_not_grow_is_never_full():
    growth = Growth(bytes_a_day=-5, free_bytes=MEGABYTE)
    assert (growth.pace, growth.outlook) == (
        "The store is not growing.",
        "Its disk has 1.0 MB free.",
    )
