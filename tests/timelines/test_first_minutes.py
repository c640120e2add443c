"""A new user's first commands, against services that refuse and delay as the real ones do."""

import io
import json
from datetime import timedelta
from threading import Event

import pytest

from ingest.feeds import search
from tests.ingest.newsroom import Answer, Newsroom, item, page, rss
from tests.ingest.wikipedia_stand_in import WikipediaStandIn
from tests.timelines.commands import timelines
from timelines.names import following, tracking, wikipedia
from timelines.names.late_lookups import finish_due
from timelines.operations.waiting import waiting_for
from timelines.service import open_folder, real_time
from timelines.settings import load_settings

HOST = "127.0.0.1"


@pytest.fixture
def room():
    with Newsroom() as newsroom:
        yield newsroom


@pytest.fixture
def wiki(monkeypatch):
    monkeypatch.setattr("ingest.wikipedia.mediawiki._GAP", 0)
    with WikipediaStandIn() as stand_in:
        yield stand_in


@pytest.fixture
def run(tmp_path, monkeypatch, wiki, room, parser_model):
    """Every outside address leads to loopback."""
    settings = {
        "wikipedia_url": wiki.api_url,
        "wikidata_url": wiki.wikidata_url,
        "gdelt_url": room.url("/gdelt", HOST),
        "google_news_url": room.url("/google", HOST),
        "parser_model": parser_model,
        "host_delay": "0",
    }
    for name, value in settings.items():
        monkeypatch.setenv(f"TIMELINES_{name.upper()}", value)
    monkeypatch.setattr(search, "GDELT_DELAY", 0)
    return lambda *arguments: timelines(tmp_path, *arguments)


@pytest.fixture
def asking(any_store_service, wiki):
    changes = {"lookup": True, "wikipedia_url": wiki.api_url, "wikidata_url": wiki.wikidata_url}
    any_store_service.settings = any_store_service.settings.model_copy(update=changes)
    return any_store_service


def follow(service, name, page=""):
    return following.add(service, wikipedia.look_up(service, following.new_name(name), page))


@pytest.mark.parametrize(
    ("typed", "kept"), [("me\nann@example.org\n", "ann@example.org"), ("\n", "")]
)
def test_a_terminal_is_asked_for_the_contact_once(run, wiki, tmp_path, monkeypatch, typed, kept):
    (tmp_path / "timelines.toml").write_text("timeline_length = 7")
    monkeypatch.setattr("timelines.cli.names._is_interactive", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert "Your e-mail" in run("track", "Zoë Marsh").err
    assert "Your e-mail" not in run("track", "Kelp").err
    settings = load_settings(tmp_path)
    assert (settings.contact, settings.timeline_length) == (kept, 7)
    assert {"@" in headers["User-Agent"] for _, headers in wiki.requests} == {bool(kept)}


def test_a_refused_look_up_is_finished_once_there_is_a_contact(run, wiki, tmp_path):
    wiki.strict = "refuse"
    refused = run("track", "Mara Quill", "--alias", "MQ", "--tag", "port")
    assert (refused.status, "403" in refused.err, "`contact`" in refused.err) == (0, True, True)
    told = run("show", "mara quill").err
    assert ("asked again" in told, "no source yet" in told) == (True, True)
    (tmp_path / "timelines.toml").write_text('contact = "ann@example.org"')
    run("run", "--once", "--only", "crawl")
    [name] = run("list", "--format", "json").json()
    assert (name["aliases"][:2], name["tags"]) == (["MQ", "Mara Josephine Quill"], ["port"])
    assert "asked again" not in run("show", "mara quill").err


def test_the_background_waits_as_long_as_it_was_asked_to(asking, wiki):
    wiki.script = [(429, {"Retry-After": 600}, b"")]
    follow(asking, "Zoë Marsh")
    asking.settings.contact = "ann@example.org"
    for minutes, has_page in ((9, False), (11, True)):
        asking.clock = lambda minutes=minutes: real_time() + timedelta(minutes=minutes)
        finish_due(asking, Event())
        assert bool(tracking.find(asking, "Zoë Marsh").page) == has_page
    assert len(wiki.requests) == 3


def test_a_late_answer_that_is_doubtful_is_left_to_the_user(asking, wiki):
    wiki.script = [(500, {}, b"")]
    tracked = follow(asking, "Sam Reed")
    finish_due(asking, Event())
    [note] = waiting_for(asking, tracked, is_empty=False).notes
    assert "several meanings" in note
    following.save(asking, [wikipedia.rematched(asking, tracked, "Sam Reed (judge)")])
    assert waiting_for(asking, tracked, is_empty=False).notes == []


def test_what_wikidata_failed_to_say_is_added_later(asking, wiki):
    wiki.script = [None, None, (500, {}, b"")]
    assert "Tidewater Subsea" not in follow(asking, "Tidewater Robotics").entity.aliases
    finish_due(asking, Event())
    assert "Tidewater Subsea" in tracking.find(asking, "Tidewater Robotics").entity.aliases


@pytest.mark.parametrize("front", ["command", "page"])
@pytest.mark.parametrize(("stated", "left"), [((), "person"), (("--kind", "topic"), "topic")])
def test_a_dropped_page_takes_its_kind_along_but_not_a_stated_one(
    run, tmp_path, front, stated, left
):
    run("track", "Mara Quill", "--page", "Tidewater Robotics", *stated)
    [before] = run("list", "--format", "json").json()
    assert before["kind"] == ("topic" if stated else "organization")
    if front == "command":
        run("track", "Mara Quill", "--page", "none")
    else:
        with open_folder(tmp_path) as service:
            proposal = wikipedia.rematched(service, tracking.find(service, "Mara Quill"), "")
            following.save(service, [proposal])
    [after] = run("list", "--format", "json").json()
    assert (after["kind"], after["aliases"], after["page"]) == (left, [], "")


def test_a_name_that_was_denied_a_page_is_not_looked_up_later(run, wiki):
    wiki.script = [(500, {}, b"")]
    run("track", "Mara Quill")
    run("track", "Mara Quill", "--page", "none")
    run("run", "--once", "--only", "crawl")
    assert len(wiki.requests) == 1


def test_an_empty_timeline_says_what_it_waits_for(run, room):
    run("track", "Mara Quill", "--no-lookup")
    feed = room.serve("/feed", [Answer(status=500), rss()], HOST)
    run("sources", "add", feed, "--no-look")
    for expected in ("not yet asked: 1 of 1", "answered 500", "up to date"):
        assert expected in run("show", "Mara Quill").err
        run("run", "--once", "--only", "crawl")


def test_a_list_of_addresses_is_fetched(run, room, tmp_path, monkeypatch):
    monkeypatch.setenv("TIMELINES_ALLOWED_HOSTS", f'["{HOST}"]')
    url = room.serve("/pier", page(), HOST)
    (path := tmp_path / "cloud.csv").write_text(f"publish_date,title,url\n2024-03-05,Pier,{url}")
    assert "--fetch" in run("import", path).err
    assert [run("import", path, "--fetch").out[:12] for _ in "12"] == [
        "Queued 1 new",
        "Queued 0 new",
    ]
    run("run", "--once", "--only", "crawl")
    listed = run("sources", "list").out
    assert ("done " in listed, "1 article" in listed) == (True, True)


def states(outcome):
    return {check["name"]: check["state"] for check in json.loads(outcome.out)["checks"]}


def test_the_doctor_calls_nothing_that_is_switched_off(run, wiki, room, monkeypatch):
    monkeypatch.setenv("TIMELINES_LOOKUP", "false")
    outcome = run("doctor", "--format", "json")
    assert (outcome.status, wiki.requests, room.requests) == (0, [], [])
    found = states(outcome)
    inside = "Store", "Filter model", "Language models", "Ranking model"
    assert [found[name] for name in inside] == ["ok"] * 4
    assert [found[name] for name in ("GDELT", "Sources")] == ["off", "warning"]


def test_the_doctor_names_each_fault_and_goes_on(run, wiki, room, tmp_path, monkeypatch):
    wiki.strict = "refuse"
    monkeypatch.setenv("TIMELINES_GDELT", "true")
    monkeypatch.setenv("TIMELINES_PARSER_MODEL", str(tmp_path))
    monkeypatch.setenv("TIMELINES_RANKER_MODEL", str(tmp_path))
    room.serve("/gdelt", "", HOST)
    good = room.serve("/feed", rss(item(room.serve("/a", page(), HOST))), HOST)
    run("sources", "add", good, "--no-look")
    with Newsroom() as other:
        closed = other.serve("/feed", rss(item(other.serve("/a", Answer(status=403), HOST))), HOST)
        run("sources", "add", closed.replace("//", "//ann:hush@"), "--no-look")
        outcome = run("doctor")
    failed = [line[9:] for line in outcome.out.splitlines() if line.startswith("failed")]
    assert [line.partition(": ")[0] for line in failed] == [
        *("Language models", "Wikipedia", "Wikidata", "GDELT", f"Source {closed}")
    ]
    assert ("`contact`" in failed[1], "403" in failed[4], outcome.status) == (True, True, 1)
    assert f"ok       Source {good}" in outcome.out
    assert "warning  Ranking model" in outcome.out and "`ranker_model`" in outcome.out
    assert "hush" not in outcome.out


def test_a_damaged_store_is_a_finding(run, tmp_path):
    (tmp_path / "timelines.db").write_text("not a database " * 100)
    assert states(run("doctor", "--format", "json")) == {"Store": "failed"}
