"""The stages on each store and each stream, with bad messages, outages and rivals."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from sqlalchemy import text

from newstext import Problem
from tests.timelines import news
from tests.timelines.news import DAYS, days, entries, follow, read
from tests.timelines.processes import command, python
from tests.timelines.topics import reasons, records, sent_from_now, values
from timelines.errors import Unavailable
from timelines.names import tracking
from timelines.operations.status import status
from timelines.runtime.workers import drain
from timelines.service import Service
from timelines.stages import filter, upkeep
from timelines.stream import (
    ARTICLES,
    CHANGES,
    DEAD_LETTERS,
    EVENTS,
    LATEST,
    RELEVANT,
    Message,
    entity_topic,
)
from timelines.stream.messages import MAX_MESSAGE_BYTES
from timelines.writing import announce
from timelines.writing.refresh import refresh

SCHEMAS = {
    path.name: json.loads(path.read_text())
    for path in (Path(__file__).parents[2] / "docs" / "schemas").iterdir()
}


def check(schema, messages):
    known = Registry().with_resources((n, Resource.from_contents(s)) for n, s in SCHEMAS.items())
    Draft202012Validator.check_schema(SCHEMAS[schema])
    closed = SCHEMAS[schema] | {"additionalProperties": False}
    assert messages
    for message in messages:
        Draft202012Validator(closed, registry=known).validate(message)


def test_articles_become_timelines_events_and_documented_messages(any_service, monkeypatch):
    service = any_service
    service.stream.publish([Message(ARTICLES, "", b"[]")])
    sent = sent_from_now(service, monkeypatch)
    tracked = follow(service)
    assert days(service, tracked) == DAYS
    expected = [e.to_json() | {"source_count": len(e.sources)} for e in entries(service, tracked)]
    assert values(service, LATEST)[-1]["entries"] == expected

    tracking.untrack(service, tracked)
    drain(service)
    events = values(service, entity_topic(tracked.slug))
    assert events == values(service, EVENTS)
    assert [event["id"] for event in events] == sorted({event["id"] for event in events})
    assert [event["entry"] for event in events if event["type"] == "added"] == expected
    assert events[-1]["type"] == "untracked"
    *timelines, cleared = values(service, LATEST)
    assert cleared is None
    assert status(service).lag == {"filter": 0, "summarize": 0, "deliver": 0}

    check("article.json", sent[ARTICLES])
    check("relevant.json", sent[RELEVANT])
    check("change.json", sent[CHANGES])
    check("event.json", events)
    check("entry.json", expected)
    check("timeline.json", timelines)
    check("dead-letter.json", values(service, DEAD_LETTERS))


def test_a_message_has_ten_sources_and_one_topic_can_serve_all_names(service):
    service.settings.entity_topics = False
    first = news.story()[0]
    outlets = [news.replace(first, url=f"https://paper-{n}.example/quill") for n in range(12)]
    tracked = follow(service, outlets)
    entry = values(service, EVENTS)[0]["entry"]
    assert (len(entry["sources"]), entry["source_count"], entry["outlets"]) == (10, 12, 12)
    assert records(service, entity_topic(tracked.slug)) == []


def test_bad_messages_are_set_aside_with_their_reasons(any_service):
    oversized = json.dumps({"text": "x" * MAX_MESSAGE_BYTES, "published": "2024-01-01"}).encode()
    bad = [b"\xff\0{", None, b'{"text": "No date."}', b'{"v": 2}', b"[" * 100_000, oversized]
    any_service.submit(news.story()[:5])
    key = "\0" if any_service.settings.kafka_servers else ""
    any_service.stream.publish([Message(ARTICLES, key, value) for value in bad])
    any_service.stream.publish([Message(topic, "", b"{}") for topic in (RELEVANT, CHANGES)])
    any_service.submit(news.story()[5:])
    drain(any_service)

    now = status(any_service)
    assert (now.dead_letters, now.articles["unrelated"]) == (8, 10)
    announced = sorted(letter["reason"] for letter in values(any_service, DEAD_LETTERS))
    assert announced == reasons(any_service)
    for cause in ("not valid JSON", "'published'", "version 2", "larger than the limit", "slug"):
        assert any(cause in reason for reason in announced)


def test_dead_letters_are_listed_replayed_and_dropped(any_service, monkeypatch):
    settings = any_service.settings
    with monkeypatch.context() as faulty:
        faulty.setattr(filter, "Document", lambda article: 1 / 0)
        any_service.stream.publish([Message(ARTICLES, "", b"?")])
        read(any_service, news.story()[:2])
    assert "ZeroDivisionError" in command(settings, "status")

    assert command(settings, "dead-letters", "replay", "--all") == "Queued 3 messages again.\n"
    drain(any_service)
    assert status(any_service).articles["unrelated"] == 2
    [letter] = json.loads(command(settings, "dead-letters", "list", "--format", "json"))
    with pytest.raises(Problem, match="no dead letter 99"):
        command(settings, "dead-letters", "drop", letter["id"], 99)
    command(settings, "dead-letters", "drop", letter["id"])
    assert reasons(any_service) == []


@pytest.mark.parametrize("fault", [Unavailable("Down."), RuntimeError("a fluke")])
def test_a_passing_failure_is_tried_again(any_service, monkeypatch, fault):
    faults, document = [fault], filter.Document

    def fails_once(article):
        if faults:
            raise faults.pop()
        return document(article)

    monkeypatch.setattr(filter, "Document", fails_once)
    read(any_service, news.story()[:1])
    now = status(any_service)
    assert (faults, now.dead_letters, now.articles["unrelated"]) == ([], 0, 1)


def test_a_worker_that_lost_its_partition_cannot_overwrite(any_store_service, monkeypatch):
    service, review = any_store_service, announce.review
    tracked = follow(service, [])
    service.submit(news.story()[:4])
    drain(service, ["filter"])

    def stall_while_another_takes_over(*arguments):
        monkeypatch.setattr(announce, "review", review)
        read(service, news.story()[4:])
        return review(*arguments)

    monkeypatch.setattr(announce, "review", stall_while_another_takes_over)
    refresh(service, tracked.slug)
    assert days(service, tracked) == DAYS
    changes = news.events_of(service, "added", "revised", "removed")
    assert [(event.type, event.version) for event in changes] == [("added", 1)] * len(DAYS)


def test_workers_that_start_together_migrate_once(any_store_settings):
    script = (
        "import os, sys, alembic.command, psycopg, timelines.service as s\n"
        "settings = s.Settings.model_validate_json(sys.argv[1])\n"
        "print(flush=True)\n"
        "while not os.path.exists(sys.argv[2]): __import__('time').sleep(0.005)\n"
        "s.Service(settings).close()"
    )
    signal = any_store_settings.home.with_name("go")
    with ExitStack() as stack:
        arguments = ("-c", script, any_store_settings.model_dump_json(), signal)
        workers = [stack.enter_context(python(*arguments)) for _ in range(3)]
        for worker in workers:
            worker.stdout.readline()
        signal.touch()
        assert [(worker.communicate()[1], worker.returncode) for worker in workers] == [("", 0)] * 3
    with Service(any_store_settings) as service, service.database.read() as connection:
        assert connection.scalar(text("SELECT count(*) FROM alembic_version")) == 1


def test_a_newer_database_is_refused(any_store_service):
    with any_store_service.database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Problem, match="written by a newer release"):
        Service(any_store_service.settings)


def test_filters_that_get_the_same_articles_at_once_store_each_once(any_store_service):
    service = any_store_service
    tracked = follow(service, [])
    service.submit(news.story())
    batch = records(service, ARTICLES)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda order: filter.Filter(service)(batch[::order]), [1, -1, 1, -1]))
    drain(service)
    assert status(service).arrivals["new"] == len(batch)
    assert days(service, tracked) == DAYS


def test_the_log_keeps_work_until_it_is_handled_and_events_for_days(any_store_service):
    service = any_store_service
    follow(service, news.story()[:4])
    read(service, news.story()[4:8])
    service.submit(news.story()[8:])
    latest = values(service, LATEST)[-1]
    upkeep.prune(service)
    assert len(records(service, ARTICLES)) == status(service).lag["filter"] == 2
    assert records(service, RELEVANT) == records(service, CHANGES) == []
    assert records(service, EVENTS)

    later = service.clock() + timedelta(service.settings.log_days + 1)
    service.clock = lambda: later
    upkeep.prune(service)
    assert len(records(service, ARTICLES)) == status(service).lag["filter"] == 2
    assert records(service, EVENTS) == []
    assert values(service, LATEST) == [latest]
