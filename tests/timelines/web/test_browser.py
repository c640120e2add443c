"""The dashboard in Chromium. Any error in its console, such as a breach of the policy, fails."""

import csv
import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.timelines import news
from tests.timelines.web.serving import MARA, serving
from timelines.crawl import Crawler
from timelines.demo import Newsroom, demo_settings
from timelines.runtime.workers import drain
from timelines.service import Service


def test_from_an_empty_folder_to_an_export(open_page, tmp_path, prepared):
    with (
        Newsroom() as newsroom,
        Service(demo_settings(tmp_path, prepared.settings.parser_model), newsroom.clock) as service,
        serving(service) as address,
    ):
        service.writer = prepared.writer

        def publish_until(evening):
            newsroom.clock.now = newsroom.evenings()[evening]
            with ThreadPoolExecutor(1) as pool:  # Playwright has an event loop in this thread
                pool.submit(Crawler(service).once).result()
            drain(service)

        page, asked = open_page(), []
        page.on("request", lambda request: asked.append(request.url))
        newsroom.clock.now = newsroom.evenings()[4]
        page.goto(address)
        page.get_by_role("link", name="add your own sites").click()
        for outlet in newsroom.outlets:
            page.get_by_placeholder("A site, feed or sitemap").fill(newsroom.address(outlet))
            page.get_by_role("button", name="Add", exact=True).click()
            expect(page.locator(".rows")).to_contain_text(outlet.host)
        page.get_by_role("link", name="Today").click()
        page.get_by_label("A name to follow").fill("Nora Halvane")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text("Nora Halvane")

        shown = page.locator(".timeline > li")
        expect(shown).to_have_count(0)
        page.evaluate("window.notReloaded = true")
        publish_until(4)
        expect(shown.first).to_contain_text("Halvane")
        publish_until(-1)
        api = f"{address}/api/v1/entities/nora-halvane/timeline"
        whole = page.request.get(api).json()["entries"]
        expect(shown).to_have_count(len(whole))
        expect(shown.last).to_have_class(re.compile("arrived"))
        assert page.evaluate("window.notReloaded")

        box = page.locator(".chart svg").bounding_box()
        page.mouse.move(box["x"] + box["width"] * 0.3, box["y"] + 50)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + 50, steps=4)
        page.mouse.up()
        page.wait_for_url(re.compile(r"\?since=[\d-]{10}&until=[\d-]{10}$"))
        zoomed = page.url
        in_period = page.request.get(f"{api}?{zoomed.partition('?')[2]}").json()["entries"]
        assert 1 < len(in_period) < len(whole)
        expect(shown.locator(".text")).to_contain_text([entry["text"] for entry in in_period])

        unwanted = in_period[0]
        shown.first.locator("summary").first.click()
        expect(shown.first.locator("blockquote").first).to_have_text(
            next(s for s in unwanted["sources"] if s["published"] == unwanted["first_reported"])[
                "sentence"
            ]
        )
        expect(shown.first.locator("mark").first).to_be_visible()
        shown.first.get_by_role("button", name="Hide").click()
        expect(page.get_by_role("status")).to_contain_text("hidden")
        assert page.url.startswith(zoomed)

        page.get_by_text("Export", exact=True).click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Spreadsheet").click()
        with download.value.path().open(newline="", encoding="utf-8-sig") as file:
            exported = [row["text"] for row in csv.DictReader(file)]
        assert unwanted["text"] not in exported
        assert in_period[-1]["text"] in exported
        assert all(url.startswith(address) for url in asked)


def test_an_arrival_disturbs_neither_open_sources_nor_the_focus(open_page, story):
    with serving(story) as address:
        page = open_page()
        page.goto(address + MARA)
        page.keyboard.press("/")
        expect(page.get_by_role("searchbox")).to_be_focused()
        first = page.locator(".timeline summary").first
        for _ in range(40):
            if not first.evaluate("summary => summary === document.activeElement"):
                page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        news.read(
            story, [news.article("2024-09-02", "Mara Quill founded a diving school on Monday")]
        )
        expect(page.locator("#announcer")).to_contain_text("diving school")
        expect(page.locator("blockquote").first).to_be_visible()
        expect(first).to_be_focused()


def test_the_search_box_stays_beside_the_brand_at_any_width(open_page, story):
    with serving(story) as address:
        page = open_page()
        page.goto(address)
        for width in range(340, 1200, 20):
            page.set_viewport_size({"width": width, "height": 700})
            brand, box = (page.locator(one).bounding_box() for one in (".brand", ".top input"))
            assert box["y"] <= brand["y"], width


def test_on_a_phone_without_javascript_one_signs_in_and_reads(open_page, story):
    with serving(story, token="main-secret") as address:
        page = open_page(java_script_enabled=False, viewport={"width": 340, "height": 700})
        page.goto(address + MARA)
        page.get_by_label("Token").fill("main-secret")
        page.keyboard.press("Enter")
        page.locator(".chart rect.accepted").nth(2).click()
        expect(page.locator(".timeline time")).to_have_text(["21 Mar 2024"])
        page.locator(".timeline summary").first.click()
        expect(page.locator("mark").first).to_be_visible()
        own = (MARA + path for path in ("", "/articles", "/edit"))
        for path in ("/", "/brief?since=2024", "/sources", "/alerts", "/compare", *own):
            page.goto(address + path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 340, path


def test_dark_pages_print_on_white_without_controls(open_page, story):
    with serving(story) as address:
        page = open_page(color_scheme="dark")
        page.goto(f"{address}/brief?since=2024")
        expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 27)")
        page.emulate_media(media="print")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(page.get_by_role("button")).to_have_count(0)
        expect(page.locator(".text")).to_have_count(len(news.DAYS))


def test_a_timeline_shows_in_another_sites_frame_with_the_read_token(open_page, story):
    with serving(story, token="main-secret", read_token="read") as address, Newsroom() as other:
        page = open_page()
        page.goto(other.address(other.outlets[0]).replace(other.outlets[0].host, "127.0.0.1"))
        page.set_content(f'<iframe src="{address}{MARA}/embed?token=read"></iframe>')
        embedded = page.frame_locator("iframe").locator(".timeline > li")
        expect(embedded).to_have_count(len(news.DAYS))
        expect(embedded.first).to_have_css("display", "grid")
