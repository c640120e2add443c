"""What a page says of the service stays true while the page is open."""

import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from newstext import Problem
from summarize.english.parsing import load_parser
from tests.timelines.receiving import receiving
from tests.timelines.web.serving import MARA, client_of, page_of, serving, texts
from timelines.alerts import webhooks
from timelines.service import real_time
from timelines.store.crawl.sources import PolledSource, Sources

TOKEN = "main-secret"
OFFLINE = {"lookup": False, "gdelt": False, "google_news": False}


def test_status_owns_up_to_a_failed_check_and_to_a_stopped_service(story, open_page, tmp_path):
    page = open_page()
    heading = page.get_by_role("heading", level=1)
    del story.model
    with serving(story, relevance_model=tmp_path / "missing.txt", **OFFLINE) as address:
        page.goto(f"{address}/status")
        page.get_by_role("button", name="Try everything").click()
        expect(page.locator("#checks ~ .rows")).to_contain_text("Fails")
        with page.expect_response(lambda reply: "failed=" in reply.url) as refreshed:
            expect(heading).to_have_text("Something needs a look")
        assert "Something needs a look" in refreshed.value.text()
    expect(heading).to_have_text("The service does not answer")
    with serving(story, port=story.settings.port):
        expect(heading).to_have_text("Something needs a look")
        expect(page.locator("#outage")).to_be_hidden()


def test_signing_out_clears_the_other_tabs(story, open_page):
    with serving(story, token=TOKEN) as address:
        page = open_page()
        page.request.post(f"{address}/login", form={"token": TOKEN})
        tabs = [page, page.context.new_page()]
        for tab, path in zip(tabs, (MARA, "/alerts"), strict=True):
            tab.goto(address + path)
            expect(tab.get_by_role("button", name="Sign out")).to_be_visible()
        page.request.post(f"{address}/logout")
        for tab in tabs:
            expect(tab.locator("form[action='/login']")).to_be_visible()
            assert "Quill" not in tab.content()
            tab.close()


def test_a_failed_test_is_shown_as_a_failure(service):
    client = client_of(service, allowed_hosts=["127.0.0.1"])
    with receiving() as receiver:
        number, _ = webhooks.add(service, receiver.url)
        for status, alerts in ((500, ["The test failed: it answered 500."]), (204, [])):
            receiver.answer = status, {}
            page = page_of(client.post(f"/alerts/{number}/test"))
            assert texts(page, ".notice.failed p") == alerts


@pytest.mark.parametrize(("hours", "heading"), [(0, "Up to date"), (2, "Something needs a look")])
def test_sources_that_nobody_reads_are_not_up_to_date(service, hours, heading):
    due = (real_time() - timedelta(hours=hours)).timestamp()
    Sources(service.database).add([PolledSource("feed", "https://a.example/", due=due)])
    page = page_of(client_of(service).get("/status"))
    assert texts(page, "h1") == [heading]


@pytest.mark.parametrize("file", ["config.cfg", "meta.json", "parser/model"])
def test_a_damaged_parser_is_named_with_its_folder(parser_model, tmp_path, file):
    folder = shutil.copytree(parser_model, tmp_path / "parser")
    (folder / file).write_bytes((folder / file).read_bytes()[:40])
    with pytest.raises(Problem, match="damaged") as refusal:
        load_parser(str(folder))
    assert str(folder) in str(refusal.value)
