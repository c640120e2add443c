"""A first visit in the browser: the look-up, the past, the sources, an upload and the checks."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from ingest.feeds import search
from tests.ingest.newsroom import Answer, Newsroom, rss
from tests.ingest.test_odd_pages import CASES
from tests.ingest.wikipedia_stand_in import WikipediaStandIn
from tests.timelines.web.serving import client_of, serving
from timelines import crawl
from timelines.runtime.workers import drain
from timelines.service import real_time

HOST = "127.0.0.1"


@pytest.fixture
def room():
    with Newsroom() as newsroom:
        yield newsroom


@pytest.fixture
def wiki():
    with WikipediaStandIn() as stand_in:
        stand_in.strict = "refuse"
        yield stand_in


@pytest.fixture
def page(open_page, service, prepared, wiki, room, monkeypatch):
    monkeypatch.setattr(search, "GDELT_DELAY", 0)
    service.writer, service.model = prepared.writer, prepared.model
    urls = {"wikipedia_url": wiki.api_url, "wikidata_url": wiki.wikidata_url}
    urls |= {"gdelt_url": room.url("/gdelt", HOST), "google_news_url": room.url("/none", HOST)}
    with serving(service, lookup=True, host_delay=0, crawl_tick=0.01, **urls) as address:
        opened = open_page(base_url=address)
        opened.goto("/")
        yield opened
        opened.close()


def crawl_once(service):
    with ThreadPoolExecutor(1) as pool:  # Playwright has an event loop in this thread
        pool.submit(crawl.Crawler(service).once).result()
    drain(service)


def follow(page, name):
    page.get_by_label("A name to follow").fill(name)
    page.get_by_role("button", name="Follow", exact=True).click()


def test_the_look_up_asks_for_a_contact_once_and_loses_nothing_to_a_refusal(page, wiki):
    page.get_by_label("Your e-mail").fill("ann@example.org")
    follow(page, "sam Reed")
    expect(page.locator("h1")).to_have_text("Which sam Reed?")
    page.locator("li", has_text="(rower)").get_by_role("button").click()
    page.get_by_role("link", name="Not the one you mean?").click()
    wiki.script = [(500, {}, b"")]
    page.get_by_label("The Wikipedia page's").fill("Sam Reed (judge)")
    page.get_by_role("button", name="Use this page").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was changed. Wikipedia answered 500")
    page.get_by_role("button", name="Use this page").click()
    expect(page.locator(".profile")).to_contain_text("is a judge")
    page.goto("/")
    expect(page.get_by_label("Your e-mail")).to_have_count(0)


def test_a_search_of_the_past_says_how_it_goes(page, service, room):
    story = room.serve("/quill", (CASES / "struck-words.html").read_text(), HOST)
    hits = json.dumps({"articles": [{"url": story, "seendate": "20240604T080000Z"}]})
    room.serve("/gdelt", [Answer("Please limit requests to one every 5 seconds", 429), hits], HOST)
    follow(page, "Mara Quill")
    expect(page.locator("#timeline")).to_contain_text("Wikipedia will be asked again")
    drain(service)
    page.get_by_role("button", name="Search the last 90 days").click()
    expect(page.locator("#timeline")).to_contain_text("periods left: 6 of 6")
    crawl_once(service)
    expect(page.locator("#timeline")).to_contain_text("It is held up")
    service.clock = lambda: real_time() + timedelta(minutes=10)
    crawl_once(service)
    expect(page.locator(".timeline .text").first).to_contain_text("Mara Quill resigned")
    expect(page.locator("#timeline")).not_to_contain_text("GDELT")


def test_sources_and_status_keep_themselves_current(page, service, room):
    feed = room.serve("/feed", [rss(), rss(), Answer("", 429, {"Retry-After": "7300"})], HOST)
    page.goto("/sources")
    page.get_by_label("The address of a site").fill(feed.removeprefix("http://"))
    for _ in ("offered on http", "accepted"):
        page.get_by_role("button", name="Add", exact=True).click()
        page.wait_for_load_state()
    expect(page.locator(".badge")).to_have_text("Not read yet")
    crawl_once(service)
    expect(page.locator(".badge")).to_have_text("Failing")
    page.get_by_text("Change", exact=True).click()
    page.get_by_label("Title").fill("Mine")
    page.get_by_label("Address", exact=True).fill("not an address")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("not an http")
    page.get_by_label("Address", exact=True).fill(feed)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".notice")).to_contain_text("Mine is read in 2 hours")
    page.goto("/status")
    page.get_by_role("button", name="Try everything").click()
    expect(page.locator("li", has_text="Wikidata answered")).to_contain_text("set `contact`")
    crawl.remove_source(service, "Mine")
    expect(page.locator("#status")).to_contain_text("No news comes in")
    expect(page.locator("h1")).to_have_text("Something needs a look")
    expect(page.locator("li", has_text="Language models")).to_contain_text("Works")


def test_an_upload_shows_what_was_read_and_what_was_left_out(page, service):
    bad = {"name": "<b>.csv", "mimeType": "text/csv", "buffer": b"date,text\n03/04/2024,It rained."}
    good = {**bad, "name": "g.json", "buffer": (CASES / "guardian.json").read_bytes()}
    page.get_by_role("link", name="import a file").click()
    for told in ("3 articles read.", "3 articles read, 3 of them known already"):
        page.get_by_label("Files").set_input_files([bad, good])
        page.get_by_role("button", name="Import").click()
        latest = page.locator("#uploads .rows > li").first
        expect(latest).to_contain_text("Done")
        expect(latest).to_contain_text(told)
        drain(service)
    expect(latest).to_contain_text("<b>.csv, line 2: '03/04/2024' could have the day or the month")
    assert not list((service.settings.home / "uploads").iterdir())


def test_an_upload_has_a_limit_of_its_own_and_is_the_owners(service):
    client = client_of(service, max_body_bytes=1000, max_upload_bytes=3000, lookup=False)
    assert client.post("/import", files={"files": ("a.csv", b"x" * 3000)}).status_code == 413
    assert client.post("/import", files={"other": ("a.csv", b"x" * 2000)}).status_code == 422
    reader = client_of(service, token="main-secret", public_reading=True)
    assert reader.post("/import", files={"files": ("a.csv", b"x")}).status_code in (401, 403)
    assert reader.get("/import").status_code in (401, 403)
