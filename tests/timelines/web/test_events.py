import json
import socket
import threading
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import httpx
import pytest
from fastapi.testclient import TestClient
from sqlalchemy import delete

from tests.timelines import news
from tests.timelines.web.serving import API, serving
from timelines.names import tracking
from timelines.service import Service
from timelines.store.engine import schema
from timelines.store.updates import change_log
from timelines.updates import changes
from timelines.web import create_app, live

FOUNDING = news.article("2024-09-02", "Mara Quill founded a school for divers on Monday")


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(live, "POLL_SECONDS", 0.02)


@contextmanager
def listening(address, last=None, cookies=None, **query):
    """Yields the stream's blocks, each as a dict of its fields."""
    headers = {} if last is None else {"Last-Event-ID": str(last)}
    options = {"params": query, "headers": headers, "timeout": 60, "trust_env": False}
    with httpx.stream("GET", f"{address}/api/v1/events", cookies=cookies, **options) as reply:
        assert reply.headers["content-type"].startswith("text/event-stream")
        yield _blocks(reply.iter_lines())


def _blocks(lines):
    block = {}
    for line in lines:
        if line:
            block.update([line.split(": ", 1)])
        else:
            yield block
            block = {}


def take(blocks, count):
    return [json.loads(next(blocks)["data"]) for _ in range(count)]


def test_a_stream_resumes_across_a_restart_without_a_gap(story, monkeypatch):
    monkeypatch.setattr(changes, "BATCH", 2)
    before = len(news.events_of(story))
    with serving(story) as address, listening(address) as stream:
        place = next(stream)["id"]
    news.read(story, [FOUNDING])
    news.follow(story, [], news.TIDEWATER)
    missed = [(event.id, event.type) for event in news.events_of(story)[before:]]
    assert len(missed) > changes.BATCH
    with (
        Service(story.settings) as again,
        serving(again) as address,
        listening(address, place) as stream,
    ):
        next(stream)
        assert [(one["id"], one["type"]) for one in take(stream, len(missed))] == missed


def test_a_reader_chooses_entities_tags_and_types(story):
    tidewater = news.follow(story, [], news.TIDEWATER, tags=["firms"])
    with (
        serving(story) as address,
        listening(address, entity="mara-quill", type="added") as of_mara,
        listening(address, tag="firms") as of_firms,
        listening(address, entity=tidewater.slug, importance=1) as of_note,
    ):
        for stream in (of_mara, of_firms, of_note):
            next(stream)
        news.read(story, [FOUNDING])
        assert take(of_mara, 1)[0]["entry"]["date"] == "2024-09-02"
        news.read(story, [news.article("2024-10-07", "Tidewater Robotics sold its yard on Monday")])
        assert take(of_firms, 1)[0]["entity"]["slug"] == tidewater.slug
        tracking.untrack(story, tidewater)
        assert next(of_note)["event"] == "untracked"
        assert (
            httpx.get(f"{address}/api/v1/events?entity=nobody", trust_env=False).status_code == 404
        )


def test_a_stream_ends_with_its_session_and_no_other_does(story):
    def sign_in():
        return httpx.post(f"{address}/login", data={"token": "secret"}, trust_env=False).cookies

    with (
        serving(story, token="secret") as address,
        listening(address, cookies=(leaving := sign_in())) as ended,
        listening(address, cookies=sign_in()) as kept,
    ):
        for stream in (ended, kept):
            next(stream)
        httpx.post(f"{address}/logout", cookies=leaving, trust_env=False)
        news.read(story, [FOUNDING])
        assert take(kept, 1)[0]["entity"]["slug"] == "mara-quill"
        assert next(ended, None) is None


def test_a_reader_is_told_when_it_cannot_resume(story):
    with story.database.write() as connection:
        change_log.prune(connection, story.clock() + timedelta(days=1))
    with serving(story) as address:
        for last in (1, 10**6):
            with listening(address, last) as stream:
                next(stream)
                assert next(stream)["event"] == "reset"


def test_a_reader_that_reads_nothing_holds_up_neither_others_nor_the_stop(story):
    tracked = tracking.find(story, "Mara Quill")
    bulky = replace(news.entries(story, tracked)[0], text="word " * 20_000)
    with socket.socket() as stalled, serving(story) as address, listening(address) as stream:
        next(stream)
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect(("127.0.0.1", story.settings.port))
        stalled.sendall(b"GET /api/v1/events?after=0 HTTP/1.1\r\nHost: localhost\r\n\r\n")
        for _ in range(3):
            with story.database.write() as connection:
                change_log.append(
                    connection,
                    tracked,
                    9,
                    [change_log.Notice("revised", bulky)] * 40,
                    story.clock(),
                )
            assert len(take(stream, 40)) == 40
        assert httpx.get(f"{address}{API}/timeline", trust_env=False).is_success


def test_streams_are_limited_in_number_and_end_at_the_stop(story):
    with httpx.Client(trust_env=False, timeout=60) as client:
        with serving(story, max_event_streams=1) as address:
            request = client.build_request("GET", f"{address}/api/v1/events")
            assert client.head(request.url).status_code == 200
            blocks = _blocks(client.send(request, stream=True).iter_lines())
            next(blocks)
            assert client.send(request).status_code == 429
        assert list(blocks) == []


def test_a_view_that_has_days_to_write_gives_up_at_the_stop(story):
    story.settings = story.settings.model_copy(update={"timeline_length": 1})
    tidewater = news.follow(story, [], news.TIDEWATER)
    with story.database.write() as connection:
        connection.execute(delete(schema.drafts))
    stop = threading.Event()
    client = TestClient(create_app(story, stop), base_url="http://localhost")
    assert client.get(f"/api/v1/entities/{tidewater.slug}/timeline?length=5").json()["entries"]
    stop.set()
    assert client.get(f"{API}/timeline?length=5").status_code == 503
    assert client.get(f"{API}/timeline").status_code == 200
