import time

import pytest

from newstext import Entity
from tests.timelines import news
from tests.timelines.commands import timelines
from tests.timelines.web.serving import API, MARA, client_of, page_of, texts
from tests.timelines.web.test_pages import press
from timelines.names import catalog, tracking
from timelines.names.explaining import _scored
from timelines.runtime.workers import drain
from timelines.web import visits

SCHOOL = news.article("2024-09-02", "Mara Quill founded a diving school on Monday")


@pytest.mark.parametrize(
    "typed", ["ansel mills", "Ansel-Mills", "o\u2019dell MILLS inc.", "the mill"]
)
def test_a_name_that_is_followed_is_said_to_be_so(story, client, typed):
    mills = tracking.follow(story, Entity("Ansel Mills", ("The Mill",)), tags=["wool"])
    before = client.patch("/api/v1/entities/ansel-mills", json={"name": "O'Dell Mills Inc."}).json()
    known = press(client, page_of(client.get("/")), "Follow", name=typed)
    assert texts(known, ".badge") == ["Followed already"]
    assert client.post("/api/v1/entities", json={"name": typed}).status_code == 409
    assert client.patch(API, json={"name": typed}).status_code == 409
    renamed = press(client, page_of(client.get(f"{MARA}/edit")), "Save", 422, name=typed)
    assert "followed already" in texts(renamed, ".error")[0]
    outcome = timelines(story.settings.home, "track", typed, "--no-lookup")
    assert "O'Dell Mills Inc." in outcome.out + outcome.err
    assert client.get(f"/api/v1/entities/{mills.slug}").json() == before


def test_a_namesake_form_sent_twice_adds_one(story, client):
    known = press(client, page_of(client.get("/")), "Follow", name="mara quill")
    for _ in range(2):
        press(client, known, "Follow")
    assert len(catalog.followed(story)) == 2


def test_a_stale_edit_tab_overwrites_nothing_and_a_repeat_succeeds(client):
    form = page_of(client.get(f"{MARA}/edit"))
    for _ in range(2):
        press(client, form, "Save", aliases="Quill, M. Q.; Quill Marine, Inc.")
    stale = press(client, form, "Save", 409, tags="boats")
    assert client.get(API).json()["aliases"] == ["Quill", "M. Q.", "Quill Marine, Inc."]
    assert "Other names: Quill, M. Q., Quill Marine, Inc." in texts(stale, ".warning li")


def test_the_preview_gives_the_kind_headlines_and_a_topics_phrases(client):
    firm = page_of(client.get("/follow", params={"name": "Tidewater Robotics"}))
    assert texts(firm, ".preview b") == ["organization"]
    assert "resigned" in texts(firm, ".preview li")[0]
    topic = page_of(client.get("/follow", params={"name": "drone trials", "kind": "topic"}))
    assert not topic.cssselect(".preview li")
    wider = page_of(client.get(topic.cssselect("[data-phrase]")[0].get("href")))
    assert "submarine drone" in texts(wider, ".preview li")[0]
    press(client, wider, "Follow")
    followed = client.get("/api/v1/entities/drone-trials").json()
    assert (followed["kind"], followed["aliases"]) == ("topic", ["submarine drone"])


def test_every_tab_says_that_a_name_is_being_built(story, client):
    tracking.follow(story, "Tidewater Robotics")
    for tab in ("", "/articles", "/edit"):
        page = client.get(f"/entities/tidewater-robotics{tab}").text
        assert "being read" in page and "No article has named" not in page
    drain(story)
    assert "being read" not in client.get("/entities/tidewater-robotics/articles").text


def test_strictness_and_a_missing_article_explain_themselves(story, client):
    client.patch(API, json={"threshold": 1, "excluded": ["regatta", "batteries"]})
    drain(story)
    assert "None of the 8 articles" in texts(page_of(client.get(MARA)), "#strictness")[0]
    excluded, rejected = (
        page_of(client.get(f"{MARA}/articles", params={"url": f"www.coast.example/{day}"}))
        for day in news.DAYS[3:]
    )
    assert "excluded word “batteries”" in texts(excluded, ".ask")[0]
    assert "resigned" in texts(rejected, ".ask .text a")[0]
    assert "on the timeline" in texts(press(client, rejected, "Mark relevant"), ".notice")[0]
    assert _scored(0.4499, 0.45) == "It scored just under the 0.45 that is needed."


def heading(client, address="/", **headers):
    return texts(page_of(client.get(address, headers=headers)), "h1")[0]


@pytest.mark.parametrize("looked_at", [MARA, "/?tag=harbour"])
def test_an_event_is_new_until_its_name_is_looked_at(story, client, looked_at):
    heading(client)
    news.read(story, [SCHOOL])
    assert heading(client).startswith("1 new event")
    assert heading(client, "/?tag=other") == "No events yet"
    assert len(client.get("/api/v1/brief?since=visit").json()["events"]) == 1
    there = page_of(client.get(looked_at))
    assert "New" in texts(there, ".badge") or texts(there, "h1")[0].startswith("1 new event")
    assert heading(client).startswith("Nothing new")


def test_a_tab_left_open_uses_up_no_news_and_an_archive_is_none(story, client, monkeypatch):
    heading(client)
    old = news.article("2024-10-07", "Mara Quill was elected mayor of Port Ansel on Monday")
    news.read(story, [SCHOOL, *news.archived([old])])
    start = time.time()
    for hour in (1, 2):
        monkeypatch.setattr(time, "time", lambda hour=hour: start + 3600 * hour)
        assert heading(client, **{visits.UNATTENDED: "1"}).startswith("1 new event")
    assert heading(client).startswith("1 new event")


def test_the_feeds_address_works_with_the_tokens_that_are_set(story):
    client = client_of(story, token="main", read_token="read")
    page = page_of(client.get("/alerts", headers={"Authorization": "Bearer main"}))
    assert "<feed" in client.get(page.cssselect("main a")[0].get("href")).text
