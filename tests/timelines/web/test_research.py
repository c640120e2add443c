"""Every event, narrowing, muting, a query's timeline, connections and the weighing of a line."""

import csv
import io
from dataclasses import replace
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.timelines import news
from tests.timelines.commands import timelines
from tests.timelines.web.serving import (
    API,
    BROWSER,
    MARA,
    client_of,
    entries,
    page_of,
    serving,
    texts,
)
from timelines.corrections import correcting
from timelines.reading import research
from timelines.reading.narrowing import View
from timelines.web.pages import research as pages

HIRING = news.article(
    "2024-08-06", "Mara Quill hired Peter Lindqvist as chief financial officer on Tuesday"
)
ALL = {"all": "true"}


def dates(client, **view):
    return [entry["date"] for entry in entries(client, **view)]


@pytest.fixture
def short(story):
    """Its standing timeline has two dates, and nobody has asked for the other days."""
    story.settings = story.settings.model_copy(update={"timeline_length": 2})
    news.read(story, [HIRING])
    return story


def test_every_event_holds_the_timeline_and_what_it_says_it_leaves_out(short):
    client = client_of(short)
    every, standing = entries(client, **ALL), entries(client)
    assert [entry["date"] for entry in every] == [*news.DAYS, "2024-08-06"]
    assert len(standing) == 2
    assert all(entry in every for entry in standing)
    assert all(
        client.get(f"{API}/entries/{one['id']}").json()["text"] == one["text"] for one in every
    )
    assert "4 more events" in texts(page_of(client.get(MARA)), ".rest")[0]
    assert (
        "fewer than 40 dates because" in texts(page_of(client.get(f"{MARA}?length=40")), ".rest")[0]
    )
    first = client.get(f"{API}/timeline", params={**ALL, "limit": 4}).json()
    assert first["entries"] + client.get(first["next"]).json()["entries"] == every


def test_a_page_of_every_event_is_one_of_several(client, monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 3)
    first = page_of(client.get(MARA, params=ALL))
    second = page_of(client.get(first.cssselect("[rel=next]")[0].get("href")))
    shown = [
        day.get("datetime") for one in (first, second) for day in one.cssselect(".timeline time")
    ]
    assert shown == news.DAYS


def test_days_that_there_was_no_time_for_are_read_at_the_next_look(story):
    tracked = news.follow(story, [], replace(news.MARA, name="Quill", aliases=("Mara Quill",)))
    with story.database.write() as connection:
        connection.exec_driver_sql("DELETE FROM drafts")
    looks = [research.look(story, tracked, View(every=True), 1e-9) for _ in news.DAYS]
    assert [one.unread for one in looks] == [4, 3, 2, 1, 0]


def test_a_retelling_is_told_once_and_corrections_hold(story):
    client, lead = client_of(story), "Mara Quill sued a former supplier over faulty batteries"
    news.read(story, [news.article("2024-04-29", f"{lead} on Monday", "herald.example")])
    [suit] = entries(client, **ALL, match="batteries")
    client.post(f"{API}/corrections", json={"entry": suit["id"], "action": "hide"})
    assert dates(client, **ALL) == [day for day in news.DAYS if day != "2024-04-26"]
    own = {"date": "2024-05-05", "url": "https://court.example/1", "text": "The suit was settled."}
    assert client.post(f"{API}/entries", json=own).is_success
    assert dates(client, match="settles") == ["2024-05-05"]
    assert client.get(f"{API}/timeline?format=docx").is_success


def test_a_narrowed_view_is_the_same_on_the_page_in_exports_and_embedded(short):
    client = client_of(short)
    kind = entries(client, **ALL)[0]["type"]
    assert {one["type"] for one in entries(client, type=kind.upper())} == {kind}
    assert dates(client, match="resigns OR testifies") == [news.DAYS[2], news.DAYS[4]]
    assert dates(client, match="tidewater -resigned") == [news.DAYS[0]]
    assert dates(client, **{"with": "peter lindqvist"}) == ["2024-08-06"]
    assert dates(client, **ALL, outlet="www.Herald.example") == news.DAYS
    wanted = [entry["text"] for entry in entries(client, match="tidewater")]
    page = page_of(client.get(MARA, params={"match": "tidewater"}))
    assert len(wanted) == 2
    assert texts(page, ".timeline .text") == wanted
    [download] = page.xpath("//a[contains(., 'CSV')]/@href")
    saved = client.get(download).content
    assert saved.startswith(b"\xef\xbb\xbf")
    assert [row["text"] for row in csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))] == wanted
    embedded = page.cssselect("#export textarea")[0].text.split('"')[1]
    assert texts(page_of(client.get(embedded)), ".text") == wanted
    printed = page_of(client.get(page.xpath("//a[contains(., 'PDF')]/@href")[0]))
    assert [text.partition(" [")[0] for text in texts(printed, ".text")] == wanted


def test_a_zoomed_period_opens_with_its_main_event(client):
    period = {"since": "2024-02", "until": "2024-04"}
    main = max(entries(client, **period), key=lambda entry: entry["importance"])
    assert texts(page_of(client.get(MARA, params=period)), "#overview .text") == [main["text"]]


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ("since=soon", "since", "not a day"),
        ("since=2025&until=2024", "until", "after its end"),
        ("length=many", "length", "from 1 to 1,000"),
        ("type=legl", "type", "legal"),
    ],
)
def test_a_bad_field_gets_the_page_back_with_the_message_beside_it(client, typed, field, words):
    for address in (f"{MARA}?", "/query?q=quill&", "/side-by-side?name=mara-quill&"):
        page = page_of(client.get(address + typed, headers=BROWSER), 422)
        [wrong] = page.cssselect("form [aria-invalid]")
        assert wrong.get("name") == field
        assert words in page.get_element_by_id(wrong.get("aria-describedby")).text


def test_an_outlet_is_muted_for_one_name_or_for_all(any_story):
    news.follow(any_story, [], news.TIDEWATER)
    client = client_of(any_story)

    def outlets(slug):
        found = client.get(f"/api/v1/entities/{slug}/timeline").json()["entries"]
        return {source["outlet"] for entry in found for source in entry["sources"]}

    before, both = entries(client), {"coast.example", "herald.example"}
    for _ in range(2):
        client.post(f"{MARA}/mutes", data={"outlet": "https://www.Coast.example/a"})
    assert (outlets("mara-quill"), outlets("tidewater-robotics")) == ({"herald.example"}, both)
    assert client.get("/api/v1/mutes?name=mara-quill").json()["total"] == 1
    client.delete("/api/v1/mutes?name=mara-quill&outlet=coast.example")
    assert entries(client) == before
    client.post("/api/v1/mutes", json={"outlet": "herald.example"})
    assert outlets("mara-quill") == outlets("tidewater-robotics") == {"coast.example"}
    assert client.get("/api/v1/search?q=resigned").json()["total"] == 1
    assert "coast.example" in client.post("/api/v1/mutes", json={"outlet": "cost.example"}).text


def test_search_finds_an_event_that_no_standing_timeline_has(short):
    client = client_of(short)
    standing = dates(client)
    words = dict(zip(news.DAYS, ["appoints", "drones", "senate", "battery", "resign"], strict=True))
    day = next(day for day in news.DAYS if day not in standing)
    [found] = client.get("/api/v1/search", params={"q": words[day]}).json()["entries"]
    assert (found["date"], found["entity"]["slug"]) == (day, "mara-quill")


def test_a_query_has_a_timeline_and_one_click_follows_it(client, story):
    def told(query, **view):
        found = client.get("/api/v1/timeline", params={"q": query, **view}).json()["entries"]
        return [entry["date"] for entry in found]

    both = [news.DAYS[0], news.DAYS[4]]
    assert told("tidewater robotics") == told("mara quill", **{"with": "tidewater"}) == both
    assert told("batteries supplier") == [news.DAYS[3]]
    assert told("zeppelin") == []
    assert client.get("/api/v1/entities").json()["total"] == 1
    for query in ("tidewater robotics", "tidewater robotics", '"mara quill" tidewater'):
        followed = client.post("/query/follow", data={"q": query}).url.path
        news.read(story, [])
        found = client.get(f"/api/v1{followed}/timeline").json()["entries"]
        assert [entry["date"] for entry in found] == both
    again = client.post("/api/v1/timeline/follow", json={"q": 'Tidewater "Mara Quill"'})
    assert followed.endswith(again.json()["entity"]["slug"])
    assert client.get("/api/v1/entities").json()["total"] == 3
    assert dates(client) == news.DAYS


def test_each_connection_opens_the_events_that_it_shares(short):
    news.follow(short, [], news.TIDEWATER)
    client = client_of(short)
    found = {one["name"]: one for one in client.get(f"{API}/connections").json()["items"]}
    assert found["Peter Lindqvist"]["kind"] == "person"
    assert found["Tidewater Robotics"]["slug"] == "tidewater-robotics"
    assert not [name for name in found if "Quill" in name]
    for link in page_of(client.get(f"{MARA}/connections")).cssselect(".connections p > a"):
        shared = page_of(client.get(link.get("href"))).cssselect(".timeline > li")
        assert len(shared) == found[link.text]["events"]


def test_names_lie_side_by_side_on_one_axis(story):
    news.follow(story, [], news.TIDEWATER)
    page = page_of(client_of(story).get("/side-by-side?name=mara-quill&name=tidewater"))
    rows = [[bool(text) for text in texts(row, "td")] for row in page.cssselect("tbody tr")]
    assert rows == [[True, day in (news.DAYS[0], news.DAYS[4])] for day in news.DAYS]
    both = timelines(story.settings.home, "side-by-side", "quill", "tidewater", "--format", "csv")
    assert len(both.out.splitlines()) == 1 + 5 + 2


def test_a_line_is_weighed_by_its_reports(story):
    lead = "Mara Quill dismissed {} workers at the harbour shipyard after a strike on Tuesday"
    first = news.article("2024-09-03", lead.format(40))
    first = replace(first, published=first.published - timedelta(hours=5))
    reprint = replace(first, url="https://wire.example/a", published=first.seen)
    other = news.article("2024-09-03", lead.format(90), "herald.example")
    column = news.article("2024-10-01", "Mara Quill sued the harbour ferry company for fraud")
    column = replace(column, text=f"{column.text} I think that I know why. Do you? Would you?")
    tracked = news.follow(story, [reprint, other, first, column])
    client = client_of(story)
    reply = client.get(f"{API}/timeline", params={**ALL, "since": "2024-09", "details": 1}).json()
    fired = reply["evidence"][reply["entries"][0]["id"]]
    cited = [(one["source"]["outlet"], one["copy_of"]) for one in fired["citations"]]
    assert cited[0] == ("coast.example", "")
    assert cited[-1] == ("wire.example", "coast.example")
    assert (fired["independent"], fired["dating"]) == (len(cited) - 1, "stated")
    assert fired["dissent"]
    sold = correcting.find_entry(story, tracked, column.day)
    weighing = research.weighing_of(story, tracked, sold)
    assert (weighing.opinion, weighing.dating, weighing.dissent) == (True, "publication", ())


def test_an_entry_opens_its_stored_article_at_the_sentence_or_the_headline(story):
    client = client_of(story)
    source = page_of(client.get(MARA)).cssselect(".sources li")[0]
    [address] = source.xpath(".//a[. = 'Stored copy']/@href")
    page = page_of(client.get(address))
    assert texts(page, "#at mark") == texts(source, "blockquote")
    path, [headline] = address.partition("?")[0], texts(page, "h1")
    assert headline in texts(page_of(client.get(path, params={"sentence": headline})), "mark")
    assert texts(page_of(client.get(path, params={"sentence": "Gone."})), ".warning")
    public = client_of(story, token="main-secret", public_reading=True)
    assert "Sign in to read all" in page_of(public.get(address)).text_content()
    assert public.get(f"/api/v1{path}").status_code == 401


def test_a_page_fetches_the_days_that_it_had_no_time_for(open_page, story, monkeypatch):
    monkeypatch.setattr(pages, "PAGE_SECONDS", 1e-9)
    with serving(story) as address:
        page = open_page()
        page.goto(f"{address}/query?q=tidewater&all=true")
        expect(page.locator("[data-waiting]")).to_contain_text("1 more day")
        expect(page.locator("[data-waiting]")).to_have_count(0)
        expect(page.locator(".timeline > li")).to_have_count(2)


def test_from_a_search_to_a_document_on_a_phone_in_the_dark(open_page, story):
    news.follow(story, [], news.TIDEWATER)
    with serving(story) as address:
        page = open_page(viewport={"width": 340, "height": 700}, color_scheme="dark")

        def fits():
            return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        page.goto(address)
        page.keyboard.press("/")
        page.keyboard.type("resigns, tidewater\n")
        expect(page.locator(".snippet mark").first).to_have_text("resigned")
        assert fits()
        page.get_by_role("link", name="Make a timeline").press("Enter")
        expect(page.locator(".timeline > li")).to_have_count(1)
        assert fits()
        page.goto(address + MARA)
        page.get_by_text("Narrow by").press("Enter")
        page.get_by_label("Words").fill("batteries")
        page.keyboard.press("Enter")
        expect(page.locator(".timeline > li")).to_have_count(1)
        assert "match=batteries" in page.url
        assert fits()
        page.get_by_text("Export", exact=True).press("Enter")
        with page.expect_download() as download:
            page.get_by_role("link", name="Word").press("Enter")
        assert download.value.suggested_filename == "mara-quill.docx"
        page.keyboard.press("Escape")
        page.locator(".timeline summary").first.press("Enter")
        page.get_by_role("link", name="Stored copy").first.press("Enter")
        expect(page.locator("#at mark")).to_be_in_viewport()
        for path in (
            "/side-by-side?name=quill&name=tidewater",
            f"{MARA}/connections",
            f"{MARA}/print",
        ):
            assert page.goto(address + path).ok
            assert fits()
        assert page.pdf().startswith(b"%PDF")
