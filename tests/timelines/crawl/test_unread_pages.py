"""A page that gave no article is owned up to, with its cause, and can be asked for again."""

import time

from tests.ingest.newsroom import STORY, Answer, item, page
from tests.timelines.crawl.conftest import TODAY
from tests.timelines.web.serving import client_of, page_of, texts
from timelines.crawl import mending
from timelines.operations.status import source_counts
from timelines.runtime import uploads


def test_an_import_whose_pages_all_fail_says_why_and_tries_again(any_store_world):
    world = any_store_world
    urls = [world.room.serve(f"/{n}", Answer(status=404)) for n in range(2)]
    world.set(allowed_hosts=["daily.test"])
    client = client_of(world.service)
    rows = "url,published\n" + "".join(f"{url},2024-03-05\n" for url in urls)
    client.post("/import", files={"files": ("list.csv", rows)}, data={"fetch": "on"})
    while not all(one.done for one in uploads.latest(world.service).values()):
        time.sleep(0.02)

    def badge():
        return texts(page_of(client.get("/import")), "#uploads .badge")[0]

    assert (badge(), world.source().state) == ("Fetching", "ok")
    world.crawl()
    assert (badge(), world.source().state, source_counts(world.service)) == (
        "Failed",
        "failing",
        (1, 1),
    )
    causes = texts(page_of(client.get("/import")), "#uploads details li")
    assert [(url in cause, "404" in cause) for url, cause in zip(urls, causes, strict=True)] == [
        (True, True)
    ] * 2
    world.room.serve("/0", page("ferry timetable", STORY))
    for again in ("2 pages", "No pages"):
        assert f"{again} will be" in client.post(f"/sources/{world.source().id}/retry").text
    world.crawl()
    assert (badge(), len(world.articles())) == ("Done in part", 1)
    assert (world.source().state, world.source().unread) == ("done", 1)


def test_reading_a_feed_now_asks_again_for_the_pages_that_failed(world):
    url = world.room.serve("/0", Answer(status=403))
    world.add(item(link=url, title="ferry timetable", pubDate=TODAY))
    world.crawl()
    assert (world.source().state, world.source().unread) == ("failing", 1)
    world.story(0)
    mending.change(world.service, world.source().id, "", "")
    world.wait(seconds=1)
    assert (world.source().state, world.source().unread) == ("ok", 0)
    assert STORY[1] in world.articles()[0].text
