import csv
import io
import socket
from datetime import UTC, datetime

import feedparser
import pytest

from newstext import Entity
from tests.ingest.wikipedia_stand_in import WikipediaStandIn
from tests.timelines import news
from tests.timelines.web.serving import API, MARA, client_of, entries
from timelines import formats
from timelines.demo import Newsroom
from timelines.errors import Unavailable
from timelines.names import tracking
from timelines.reading import views
from timelines.reading.basis import grounds_of
from timelines.reading.dossiers import Dossier
from timelines.runtime.workers import drain
from timelines.store.names.entities import Tracked

OPML = b'<opml><body><outline text="Coast" xmlUrl="https://coast.example/feed"/></body></opml>'


def test_the_timeline_is_the_one_that_show_prints(story, client):
    timeline = views.timeline(story, tracking.find(story, "Mara Quill"))
    assert client.get(f"{API}/timeline").json() == timeline.to_json()
    grounded = Dossier.of(timeline, grounds=grounds_of(story, tracking.find(story, "Mara Quill")))
    for name in ("text", "markdown", "csv", "atom", "timelinejs"):
        shown = timeline if name in ("text", "atom") else grounded
        reply = client.get(f"{API}/timeline", params={"format": name})
        assert reply.headers["content-type"].startswith(formats.MEDIA_TYPES[name])
        assert reply.text == formats.render(shown, name, f"http://localhost:8000{MARA}")


def test_a_view_has_its_length_and_period(client):
    assert len(entries(client, length=2)) == 2
    in_spring = entries(client, since="March 2024", until="2024-04", length="")
    assert [entry["date"] for entry in in_spring] == news.DAYS[2:4]


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/api/v1/entities/nobody/timeline", 404, "nobody"),
        ("/api/v1/nothing", 404, "nothing at this address"),
        (f"{API}/entries/0123", 404, "no entry"),
        (f"{API}/timeline?length=0", 422, "from 1 to 1,000"),
        (f"{API}/timeline?length=many", 422, "length"),
        (f"{API}/timeline?since=soon", 422, "not a day"),
        (f"{API}/timeline?since=2025&until=2024", 422, "after its end"),
        (f"{API}/timeline?format=pdf", 422, "markdown"),
        (f"{API}/articles/{2**70}", 422, "article"),
        ("/api/v1/brief?tag=harbor", 404, "harbour"),
        ("/api/v1/entities?q=%00", 400, "NUL"),
    ],
)
def test_every_failure_has_one_shape(client, address, status, words):
    reply = client.get(address)
    error = reply.json()["error"]
    assert set(error) == {"status", "code", "message"}
    assert reply.status_code == error["status"] == status
    assert words in error["message"]


def test_an_outage_is_a_503_that_names_no_server(story, client, monkeypatch):
    def down():
        raise Unavailable("The database postgresql://db.example cannot be used.")

    assert client.get("/healthz").json() == {"status": "ok"}
    monkeypatch.setattr(story.database, "read", down)
    for address in ("/healthz", f"{API}/timeline"):
        reply = client.get(address)
        assert reply.status_code == 503
        assert "db.example" not in reply.text


@pytest.mark.parametrize("address", [f"{API}/timeline", f"{MARA}/feed.atom", "/feed.atom"])
def test_an_etag_holds_until_something_changes(client, address):
    tag = client.get(address).headers["etag"]
    assert client.head(address).headers["etag"] == tag
    unchanged = client.get(address, headers={"If-None-Match": f'"other", W/{tag}'})
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    client.post(f"{API}/corrections", json={"entry": entries(client)[0]["id"], "action": "hide"})
    assert client.get(address, headers={"If-None-Match": tag}).status_code == 200


def test_pages_cover_a_list_once_and_search_narrows_it(any_story):
    names = [f"Firm {number:02}" for number in range(11)]
    others = [Entity("Zoë Marsh", ("The Cellist",)), Entity("100% Cotton")]
    tracking.track_all(any_story, [Tracked(0, "", e) for e in [*map(Entity, names), *others]])
    client = client_of(any_story)
    address, seen = "/api/v1/entities?q=firm&limit=4", []
    while address:
        page = client.get(address).json()
        seen += [one["name"] for one in page["items"]]
        address = page["next"]
    assert (seen, page["total"]) == (names, 11)

    def found(route, field, **query):
        return [one[field] for one in client.get(f"/api/v1/{route}", params=query).json()["items"]]

    assert (
        found("entities", "slug", q="zoe")
        == found("entities", "slug", q="cellist")
        == ["zoe-marsh"]
    )
    assert found("entities", "name", q="%") == ["100% Cotton"]
    assert found("entities", "name", tag="Harbour") == ["Mara Quill"]
    assert [one["date"] for one in found("entries", "entry", q="SUBMARINE quill")] == [news.DAYS[1]]


def test_an_entity_is_added_changed_and_removed(story, client):
    new = {"name": "Tidewater Robotics", "aliases": ["Tidewater"], "threshold": 0}
    added = client.post("/api/v1/entities", json=new)
    address = added.headers["location"]
    assert added.status_code == 201
    assert client.post("/api/v1/entities", json={"name": "tidewater robotics"}).status_code == 409
    drain(story)
    assert client.get(f"{address}/timeline").json()["entries"]

    changed = client.patch(address, json={"tags": ["Firms"], "threshold": None}).json()
    assert (changed["aliases"], changed["tags"], changed["threshold"]) == (
        ["Tidewater"],
        ["firms"],
        None,
    )
    assert "alias:" in client.patch(address, json={"alias": "x"}).json()["error"]["message"]
    assert client.delete(address).status_code == 204
    assert client.get(address).status_code == 404


def test_a_doubtful_name_lists_choices_and_takes_one(story):
    with WikipediaStandIn() as wiki:
        urls = {"wikipedia_url": wiki.api_url, "wikidata_url": wiki.wikidata_url}
        client = client_of(story, lookup=True, **urls)
        added = client.post("/api/v1/entities", json={"name": "Sam Reed"}).json()
        assert not added["page"]
        rower = added["choices"][0]["title"]
        chosen = client.patch("/api/v1/entities/sam-reed", json={"page": rower}).json()
        assert "rower" in chosen["profile"]
        bare = client.patch("/api/v1/entities/sam-reed", json={"page": ""}).json()
        assert (bare["page"], bare["profile"], bare["aliases"]) == ("", "", [])


def test_posted_articles_reach_the_timeline_and_a_bad_one_stops_none(story, client):
    good = {"text": "Mara Quill founded a school for divers on Monday.", "date": "2024-09-02"}
    receipt = client.post("/api/v1/articles", json=[{"text": "No date."}, good, 7]).json()
    assert receipt["queued"] == 1
    assert [one["index"] for one in receipt["refused"]] == [0, 2]
    assert client.post("/api/v1/articles", json=good).status_code == 202
    drain(story)
    assert [entry["date"] for entry in entries(client)] == [*news.DAYS, "2024-09-02"]
    for body in (b'{"text": "No date."}', b"{", b"[" * 100_000, b'{"text":"a","date":"\\ud800"}'):
        headers = {"Content-Type": "application/json"}
        assert client.post("/api/v1/articles", content=body, headers=headers).status_code in (
            400,
            422,
        )


def test_corrections_act_at_once_and_can_be_undone(client):
    before = entries(client)
    wording = {"entry": before[0]["id"], "action": "reword", "text": "She took the helm."}
    made = client.post(f"{API}/corrections", json=wording).json()
    assert entries(client)[0]["text"] == "She took the helm."
    assert client.get(f"{API}/corrections").json()["items"] == [made]
    assert client.delete(f"{API}/corrections/{made['id']}").status_code == 204
    assert entries(client) == before


def test_a_marked_article_leaves_the_timeline_the_list_and_the_coverage(any_story):
    client = client_of(any_story)
    last_day = client.get(f"{API}/articles", params={"since": news.DAYS[-1]}).json()["items"]
    assert [one["accepted"] for one in last_day] == [True, True]
    for one in last_day:
        assert client.put(f"{API}/articles/{one['id']}", json={"relevant": False}).is_success
    assert [entry["date"] for entry in entries(client)] == news.DAYS[:-1]
    totals = {
        verdict: client.get(f"{API}/articles", params={"verdict": verdict}).json()["total"]
        for verdict in ("all", "accepted", "rejected", "marked")
    }
    assert totals == {"all": 10, "accepted": 8, "rejected": 2, "marked": 2}
    counts = client.get(f"{API}/coverage").json()["items"]
    assert counts[-1] == {"day": news.DAYS[-1], "articles": 2, "accepted": 0}
    why = client.get(f"{API}/why", params={"url": last_day[0]["url"]}).json()
    assert why == client.get(f"{API}/articles/{last_day[0]['id']}").json()
    assert "You marked it" in why["summary"]
    assert all(client.get(page).is_success for page in ("/", "/?q=quill", MARA, "/compare"))


def test_sources_are_added_changed_and_removed(story):
    client = client_of(story, host_delay=0)
    with Newsroom() as newsroom:
        newsroom.clock.now = newsroom.evenings()[3]
        site = newsroom.address(newsroom.outlets[0])
        assert (
            client.post("/api/v1/sources", json={"url": site}).json()["new"] == newsroom.feeds()[:1]
        )
    assert client.post("/api/v1/opml", content=OPML).json()["new"] == ["https://coast.example/feed"]
    first, coast = (
        f"/api/v1/sources/{s['id']}" for s in client.get("/api/v1/sources").json()["items"]
    )
    assert client.patch(coast, json={"title": "The Coast"}).json()["title"] == "The Coast"
    moved = client.patch(coast, json={"url": "https://coast.example/rss"}).json()
    assert (moved["title"], moved["url"]) == ("The Coast", "https://coast.example/rss")
    assert client.delete(first).status_code == 204
    assert client.delete(first).status_code == 404
    assert client.get("/api/v1/opml").text.count("xmlUrl") == 1
    assert client.get("/api/v1/status").json()["sources"] == 1
    assert "timelines_sources 1.0" in client.get("/metrics").text


def test_a_webhooks_secrets_are_shown_once_and_a_private_target_is_refused(story):
    with socket.create_server(("127.0.0.1", 0)) as receiver:
        wanted = {"url": f"http://127.0.0.1:{receiver.getsockname()[1]}/hush", "tags": ["harbour"]}
        assert client_of(story).post("/api/v1/webhooks", json=wanted).status_code == 422
        client = client_of(story, allowed_hosts=["127.0.0.1"])
        made = client.post("/api/v1/webhooks", json=wanted).json()
    for listing in (client.get("/api/v1/webhooks").text, client.get("/alerts").text):
        assert "harbour" in listing
        assert made["secret"] not in listing
        assert "hush" not in listing
    assert client.post(f"/api/v1/webhooks/{made['id']}/retry").status_code == 202
    assert client.delete(f"/api/v1/webhooks/{made['id']}").status_code == 204


def test_the_brief_comes_in_each_format(client):
    brief = client.get("/api/v1/brief", params={"since": "2024"}).json()
    assert sorted(one["entry"]["date"] for one in brief["events"]) == news.DAYS
    assert client.get("/api/v1/brief?since=2999").json()["quiet"][0]["seen"] == 0
    table = client.get("/api/v1/brief", params={"since": "2024", "format": "csv"}).text
    assert len(list(csv.DictReader(io.StringIO(table)))) == len(news.DAYS)


def test_a_feeds_links_lead_to_entries_at_the_public_address(story):
    client = client_of(story, public_url="https://news.example")
    feed = feedparser.parse(io.BytesIO(client.get(f"{MARA}/feed.atom").content))
    assert len(feed.entries) == len(news.DAYS)
    for item in feed.entries:
        assert item.link.startswith(f"https://news.example{MARA}/entries/")
        assert item.title in client.get(item.link).text


def test_a_brief_of_hours_counts_from_that_moment(story, client):
    story.clock = lambda: datetime(2024, 6, 4, 9, 30, tzinfo=UTC)
    assert client.get("/api/v1/brief?since=24h").json()["since"] == "2024-06-03T09:30:00+00:00"
