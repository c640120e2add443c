import asyncio
import time
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from newstext import Entity
from tests.ingest.wikipedia_stand_in import WikipediaStandIn
from tests.timelines import news
from tests.timelines.web.serving import API, BROWSER, MARA, client_of, entries, page_of, texts
from timelines import abtest
from timelines.names import tracking
from timelines.runtime.workers import drain
from timelines.store.names.coverage import Count
from timelines.store.names.entities import Tracked
from timelines.web import slow_requests, visits
from timelines.web.chart import chart
from timelines.web.marking import used_words


def press(client, page, label, status=200, **typed):
    """Submit the first form with this button, as a browser without JavaScript would."""
    form = next(form for form in page.forms if label in texts(form, "button"))
    fields = dict(form.form_values()) | typed
    return page_of(client.post(form.action, data=fields, headers=BROWSER), status)


def test_every_page_of_an_empty_folder_says_what_to_do(service):
    client = client_of(service)
    for address in ("/brief", "/sources", "/status", "/compare", "/?q=anyone"):
        assert page_of(client.get(address)).cssselect(":is(.empty, .warning) :is(a, button)")
    entity = press(client, page_of(client.get("/")), "Follow", name="Mara Quill")
    assert "being read" in texts(entity, ".warning")[0]
    drain(service)
    searching = press(client, page_of(client.get(MARA)), "Search the last 90 days")
    assert "90 days" in texts(searching, ".notice")[0]
    assert "GDELT: Mara Quill" in client.get("/sources").text


def test_home_shows_what_came_since_the_last_visit(story, client, monkeypatch):
    def heading():
        return texts(page_of(client.get("/")), "h1")[0]

    assert heading() == "The latest events"
    assert heading() == "Nothing new since your last visit"
    news.read(story, [news.article("2024-09-02", "Mara Quill founded a diving school on Monday")])
    assert heading() == heading() == "1 new event since your last visit"
    later = time.time() + visits.PAUSE_SECONDS + 5
    monkeypatch.setattr(time, "time", lambda: later)
    assert heading() == "Nothing new since your last visit"
    [cookie] = [name for name in client.cookies if name.startswith(visits.COOKIE)]
    assert client.get("/", headers={"Cookie": f"{cookie}=all_nan_1e99_1|x"}).is_success


def test_home_shows_many_names_a_page_at_a_time(story, client):
    tracking.track_all(story, [Tracked(0, "", Entity(f"Firm {n:03}")) for n in range(100)])
    first = page_of(client.get("/"))
    second = page_of(client.get(first.cssselect("[rel=next]")[0].get("href")))
    assert texts(first, ".names a")[-1] == "Firm 039"
    assert texts(second, ".names a")[0] == "Firm 040"
    assert texts(page_of(client.get("/?q=firm+077")), ".names a") == ["Firm 077"]


def test_a_bar_of_the_chart_is_a_link_to_its_period(client):
    bars = page_of(client.get(MARA)).cssselect(".chart a:has(rect)")
    zoomed = page_of(client.get(bars[2].get("href")))
    assert texts(zoomed, ".timeline time") == ["21 Mar 2024"]


def test_an_entry_is_hidden_pinned_and_reworded_and_each_is_undone(client):
    before = entries(client)
    for label, typed, badge in [
        ("Hide", {}, "Hidden"),
        ("Pin", {}, "Pinned"),
        ("Save the wording", {"text": "She took the helm."}, "Reworded"),
    ]:
        after = press(client, page_of(client.get(MARA)), label, **typed)
        assert texts(after, ".changes .badge") == [badge]
        assert texts(after, ".timeline .badge") == [badge] * (label != "Hide")
        assert (entries(client) == before) == (label == "Pin")
        assert not press(client, after, "Undo").cssselect(".changes")
        assert entries(client) == before


def test_an_announced_entry_keeps_its_link_when_corrected_or_withdrawn(story, client):
    entry = news.events_of(story, "announced")[0].entry
    address = f"{MARA}/entries/{entry.id}"
    reworded = press(client, page_of(client.get(address)), "Save the wording", text="She led it.")
    assert f"it was announced as: “{entry.text}”" in texts(reworded, ".single .meta")[0]
    assert texts(page_of(client.get("/brief")), "del") == [entry.text]
    press(client, reworded, "Hide")
    assert "withdrawn" in texts(page_of(client.get(address)), ".warning")[0]


def test_each_article_has_reasons_and_one_click_overrules_them(client):
    listing = page_of(client.get(f"{MARA}/articles"))
    assert len(listing.cssselect(".rows .reasons:has(li)")) == 10
    marked = press(client, listing, "Not relevant")
    assert texts(marked, ".badge")[:2] == ["Rejected", "Accepted"]
    assert texts(press(client, marked, "Undo my mark"), ".badge")[0] == "Accepted"
    asked = client.get(f"{MARA}/articles", params={"url": "https://coast.example/unread"})
    assert "never seen" in asked.text


def test_editing_keeps_what_was_typed_after_a_mistake(client):
    typed = {"aliases": "Quill\r\n M. Quill, PhD\r\n\r\n", "tags": "Ports; people,"}
    form = page_of(client.get(f"{MARA}/edit"))
    refused = press(client, form, "Save", 422, threshold="high", **typed)
    assert "number from 0 to 1" in texts(refused, ".error")[0]
    press(client, refused, "Save", threshold="0,3")
    saved = client.get(API).json()
    assert saved["aliases"] == ["Quill", "M. Quill, PhD"]
    assert (saved["tags"], saved["threshold"]) == (["people", "ports"], 0.3)
    press(client, form, "Stop following Mara Quill")
    assert client.get(API).status_code == 404


def test_adding_a_name_says_whom_it_matched_or_asks(story):
    with WikipediaStandIn() as wiki:
        urls = {"wikipedia_url": wiki.api_url, "wikidata_url": wiki.wikidata_url}
        client = client_of(story, lookup=True, **urls)
        home = page_of(client.get("/"))
        assert "Cellist" in texts(press(client, home, "Follow", name="Zoë Marsh"), ".notice")[0]
        choices = press(client, home, "Follow", name="Sam Reed")
        assert client.get("/api/v1/entities/sam-reed").status_code == 404
        assert "is a rower" in texts(press(client, choices, "Follow"), ".profile")[0]
        known = press(client, home, "Follow", name="sam reed")
        assert texts(known, ".badge") == ["Followed already"]
        press(client, known, "Follow without Wikipedia")
    profiles = [one["profile"] for one in client.get("/api/v1/entities?q=reed").json()["items"]]
    assert profiles == ["Samuel Reed is a rower.", ""]


def test_an_opml_upload_adds_its_feeds_or_names_the_fault(client):
    opml = '<opml><body><outline text="Côte" xmlUrl="https://coast.example/feed"/></body></opml>'
    added = page_of(client.post("/sources/opml", files={"file": ("mine.opml", opml.encode())}))
    assert texts(added, ".rows b") == ["Côte", "Not read yet"]
    refused = client.post("/sources/opml", files={"file": ("photo.png", b"\x89PNG\0")})
    assert texts(page_of(refused, 422), ".error")[0].startswith("photo.png: ")
    assert not press(client, added, "Remove this source").cssselect(".rows")


def test_a_webhook_is_added_from_its_form(story):
    client = client_of(story, allowed_hosts=["hooks.example"])
    form = page_of(client.get("/alerts"))
    refused = press(client, form, "Add the webhook", 422, url="https://hooks.example", names="Mara")
    assert "Mara Quill" in texts(refused, ".error")[0]
    added = press(client, refused, "Add the webhook", names="Mara Quill\r\n")
    assert texts(added, ".warning code")[0].startswith("whsec_")
    assert not press(client, added, "Remove").cssselect(".rows")


def test_the_reference_lists_every_route(client):
    routes = sum(map(len, client.get("/api/v1/openapi.json").json()["paths"].values()))
    assert len(page_of(client.get("/api/v1/docs")).cssselect("details")) == routes


def test_the_filters_side_is_shuffled_and_made_of_accepted_articles(story, client):
    passing = "The ferry company raised its fares on Monday, to the dismay of Mara Quill"
    mondays = [str(date(2023, 1, 2) + timedelta(weeks=week)) for week in range(10)]
    news.read(story, [news.article(day, passing) for day in mondays])
    scores = sorted(one["score"] for one in client.get(f"{API}/articles").json()["items"])
    client.patch(API, json={"threshold": scores[-4]})
    drain(story)
    listed = client.get(f"{API}/articles?verdict=accepted").json()["items"]
    accepted, by_side = {one["url"] for one in listed}, {True: set(), False: set()}
    for draw in range(1, 7):
        pair = client.get(f"{API}/comparison", params={"draw": draw}).json()
        for side in ("left", "right"):
            urls = {source["url"] for entry in pair[side] for source in entry["sources"]}
            by_side[side == abtest.filter_side(draw)] |= urls
    assert by_side[True]
    assert by_side[True] <= accepted
    assert by_side[False] - accepted
    assert 450 < sum(abtest.filter_side(draw) == "left" for draw in range(1000)) < 550


def test_votes_count_once_and_add_up_to_a_result(any_story):
    client = client_of(any_story)
    for draw in range(1, 7):
        vote = {"draw": draw, "choice": abtest.filter_side(draw)}
        result = client.post(f"{API}/votes", json=vote).json()
        assert result["significant"] == (draw == 6)
    assert client.post(f"{API}/votes", json={"draw": 6, "choice": "neither"}).status_code == 409
    voted = press(client, page_of(client.get("/compare")), "Neither is better")
    assert "won 6 votes and the random choice 0; 1 vote went" in texts(voted, "#result p")[0]
    assert "p = 0.031" in texts(voted, "#result p")[0]


@pytest.mark.parametrize(("wins", "losses"), [(1, 0), (5, 5), (9, 2), (3, 14), (1100, 1000)])
def test_the_sign_test_agrees_with_scipy(wins, losses):
    assert abtest.sign_test(wins, losses) == pytest.approx(binomtest(wins, wins + losses).pvalue)


def test_the_words_that_were_used_are_marked():
    sentence = "On Monday, Quill opened the pier, which the town had paid for."
    marked = [
        text
        for text, used in used_words(sentence, "Mara Quill opened the pier to the sea.")
        if used
    ]
    assert marked == ["Quill opened the pier"]


@given(st.text(), st.text())
def test_marking_changes_no_character(sentence, entry):
    assert "".join(text for text, _ in used_words(sentence, entry)) == sentence


@given(st.sets(st.dates(date(1000, 1, 1), date(2999, 12, 31)), min_size=1), st.integers(1, 200))
def test_a_chart_holds_every_article_within_its_width(days, most_bars):
    drawn = chart(dict.fromkeys(days, Count(3, 1)), min(days), max(days), most_bars)
    assert drawn.articles == 3 * len(days)
    assert len(drawn.bars) <= most_bars
    assert all(0 <= drawn.x(bar.first) <= drawn.x(bar.last, 1) <= 100 for bar in drawn.bars)
    assert len(drawn.ticks()) <= 7


def test_a_full_queue_refuses_costly_requests_but_not_the_standing_timeline(client):
    async def fill():
        async def hold():
            async with client.app.state.reading_queue.turn():
                await asyncio.Event().wait()

        return [
            asyncio.create_task(hold())
            for _ in range(slow_requests.AT_ONCE + slow_requests.MOST_WAITING)
        ]

    holders = client.portal.call(fill)
    assert client.get(f"{API}/timeline?length=3").status_code == 429
    assert all(client.get(address).is_success for address in (f"{API}/timeline", MARA, "/"))
    hide = {"entry": entries(client)[0]["id"], "action": "hide"}
    assert client.post(f"{API}/corrections", json=hide).status_code == 201
    for holder in holders:
        client.portal.call(holder.cancel)
    assert client.get(f"{API}/timeline?length=3").is_success
