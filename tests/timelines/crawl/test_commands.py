import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from ingest.feeds.opml import read_opml, starter_list
from newstext import Problem
from tests.ingest.newsroom import STORY, Answer, Newsroom, item, page, rss
from tests.timelines.crawl.conftest import TODAY
from timelines.cli import app

HOST = "127.0.0.1"


@pytest.fixture
def room():
    with Newsroom() as newsroom:
        yield newsroom


@pytest.fixture
def run(tmp_path):
    def invoke(*arguments):
        words = ["--home", str(tmp_path / "home"), *map(str, arguments)]
        environment = {"TIMELINES_HOST_DELAY": "0"}
        result = CliRunner().invoke(app, words, env=environment, catch_exceptions=False)
        assert result.exit_code == 0
        return result

    return invoke


def listed(run):
    return json.loads(run("sources", "list", "--format", "json").stdout)["sources"]


def test_a_site_is_added_once_listed_and_removed(run, room):
    feed = room.serve("/news.xml", rss(), HOST)
    link = '<link rel="alternate" type="application/rss+xml" href="/news.xml">'
    assert run("sources", "add", room.serve("/", page(head=link), HOST)).stdout == f"Added {feed}\n"
    assert run("sources", "add", feed).stdout == f"Already a source: {feed}\n"
    assert [(s["url"], s["title"], s["state"]) for s in listed(run)] == [(feed, "The Daily", "new")]
    with pytest.raises(Problem, match="did you mean The Daily"):
        run("sources", "remove", "The Dailly")
    run("sources", "remove", "the daily")
    assert listed(run) == []


def test_a_server_that_is_down_is_added_with_its_error_and_without_its_password(run, room):
    feed = room.serve("/feed", Answer(status=500), HOST)
    assert "tried again" in run("sources", "add", feed.replace("//", "//ann:secret@")).stderr
    shown = run("sources", "list").stdout
    assert f"failing  {feed}" in shown
    assert "answered 500" in shown


def test_one_bad_source_does_not_stop_the_others(run, room, tmp_path):
    places = ["ftp://a.test/", tmp_path / "none.opml", room.serve("/feed", rss(), HOST)]
    with pytest.raises(Problem, match=r"not an http or https address\n.*none.opml.*No such file"):
        run("sources", "add", *places)
    assert len(listed(run)) == 1


def test_the_starter_list_goes_out_and_comes_back_as_opml(run, tmp_path):
    run("sources", "add", "--starter")
    exported = run("sources", "export").stdout_bytes
    assert read_opml(exported) == read_opml(starter_list())
    (tmp_path / "out.opml").write_bytes(exported)
    assert run("sources", "add", tmp_path / "out.opml").stdout.count("Already a source") == 12


def test_a_period_is_queued(run):
    run("sources", "add", "daily.test", "--since", "March 2024", "--until", "March 2024")
    assert [s["title"] for s in listed(run)] == ["Sitemaps from 2024-03-01 to 2024-03-31"]


def test_check_and_extract_need_no_data_folder(run, room, tmp_path):
    story = room.serve("/pier", page(), HOST)
    feed = rss(item(story, "Pier \x7f2J", pubDate=TODAY.replace("GMT", "+0100")), item(story))
    (tmp_path / "feed.xml").write_text(feed, encoding="utf-8")
    for place in (tmp_path / "feed.xml", room.serve("/feed", feed, HOST)):
        assert json.loads(run("sources", "check", place, "--format", "json").stdout)["items"] == [
            {"url": story, "title": "Pier 2J", "published": "2024-03-05T08:00:00Z"},
            {"url": story, "title": "Pier to be rebuilt", "published": None},
        ]
    assert json.loads(run("extract", story, "--format", "json").stdout) == {
        "title": "Pier to be rebuilt",
        "published": None,
        "text": "\n\n".join(STORY),
    }
    assert not (tmp_path / "home").exists()


def test_an_idle_crawler_loads_no_client_and_no_parser(tmp_path):
    program = f"""
import sys
from timelines.crawl import Crawler
from timelines.service import Service
from timelines.settings import Settings
Crawler(Service(Settings(home={str(tmp_path)!r}))).once()
print(*sorted({{"httpx", "feedparser", "trafilatura", "lxml", "spacy"}} & set(sys.modules)))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert result.stdout.strip() == b""
