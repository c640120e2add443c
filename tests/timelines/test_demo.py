import os
import re
import signal
import subprocess
import sys
from datetime import UTC, date, datetime
from pathlib import Path

import feedparser
import httpx
import pytest

from timelines.demo import Demo, Newsroom, demo_settings
from timelines.service import Service

COMMAND = [str(Path(sys.executable).with_name("timelines")), "demo"]
SPRING = datetime(2025, 3, 1, tzinfo=UTC)


def get(url):
    url = httpx.URL(url)
    return httpx.get(url.copy_with(host="127.0.0.1"), headers={"Host": url.host}, trust_env=False)


@pytest.fixture(scope="module")
def replayed(tmp_path_factory, parser_model):
    """The person's, the company's and the topic's entries, in the spring and at the end."""
    settings = demo_settings(tmp_path_factory.mktemp("demo"), parser_model)
    with Newsroom() as newsroom, Service(settings, newsroom.clock) as service:
        demo, stages = Demo(service, newsroom), []
        for now in (SPRING, newsroom.evenings()[-1]):
            demo.advance(now)
            stages.append([timeline.to_json()["entries"] for timeline in demo.timelines()])
    return stages


def test_the_newsroom_publishes_by_its_clock_and_says_it_is_fiction():
    with Newsroom() as newsroom:
        newsroom.clock.now = newsroom.evenings()[-1]
        feeds = [feedparser.parse(get(url).content) for url in newsroom.feeds()]
        assert {feed.version for feed in feeds} == {"rss20", "atom10"}
        links = [item.link for feed in feeds for item in feed.entries]
        assert len(links) >= 60
        assert all("Fiction." in get(link).text for link in links[::10])
        newsroom.clock.now = SPRING
        assert get(links[0]).status_code == 404


def test_timelines_grow(replayed):
    for early, late in zip(*replayed, strict=True):
        assert 3 <= len(early) < len(late)
        assert max(date.fromisoformat(entry["date"]) for entry in early) < SPRING.date()


def test_the_story_is_told_without_the_namesake(replayed):
    person, company, topic = ({e["date"]: e["text"] for e in entries} for entries in replayed[-1])
    assert "suspended" in person["2025-02-03"]
    assert "resigned" in company["2025-04-24"]
    assert "collapsed" in topic["2025-02-23"]
    assert not {"2025-01-25", "2025-03-29", "2025-04-30"} & set(person)


def test_passing_mentions_are_left_out(replayed):
    person, company, _ = ({entry["date"] for entry in entries} for entries in replayed[-1])
    assert not {"2025-02-14", "2025-02-15"} & person
    assert not {"2025-02-14", "2025-02-15", "2025-03-31", "2025-07-19"} & company


def test_sources_name_three_outlets_and_both_copies_of_a_wire_story(replayed):
    outlets = {e["date"]: {s["outlet"] for s in e["sources"]} for e in replayed[-1][0]}
    assert len(set().union(*outlets.values())) == 3
    assert outlets["2025-10-16"] == {"wire.localhost", "courier.localhost"}


@pytest.fixture
def environment(tmp_path, parser_model):
    (tmp_path / "tmp").mkdir()
    return os.environ | {
        "TMPDIR": str(tmp_path / "tmp"),
        "TIMELINES_HOME": str(tmp_path / "home"),
        "TIMELINES_PARSER_MODEL": parser_model,
        "TIMELINES_DATABASE_URL": f"sqlite:///{tmp_path}/real.db",
        "TIMELINES_TOKEN": "the-real-service-s-token",
    }


def test_once_prints_timelines_and_leaves_nothing_behind(environment, tmp_path):
    ran = subprocess.run([*COMMAND, "--once"], env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "Nora Halvane" in ran.stdout and "fiction" in ran.stderr
    assert list(tmp_path.rglob("*")) == [tmp_path / "tmp"]


def test_the_dashboard_serves_until_ctrl_c(environment, tmp_path):
    with subprocess.Popen(COMMAND, env=environment, stderr=subprocess.PIPE, text=True) as running:
        try:
            said = ""
            while " + " not in said and (line := running.stderr.readline()):
                said += line
            address = re.search(r"http://127\.0\.0\.1:\d+/", said)[0]
            with httpx.Client(transport=httpx.HTTPTransport(retries=5), trust_env=False) as client:
                assert "Nora Halvane" in client.get(address).text
        finally:
            running.send_signal(signal.SIGINT)
        assert "Traceback" not in running.stderr.read()
    assert running.returncode == 0
    assert list(tmp_path.rglob("*")) == [tmp_path / "tmp"]
