"""What is said of a source is true, whatever the user and the publisher do to it."""

import pytest

from newstext import Entity
from tests.ingest.newsroom import STORY, Answer, item, page, rss, to_loopback
from tests.timelines.crawl.conftest import START, TODAY
from timelines import crawl
from timelines.crawl import mending
from timelines.names.tracking import track
from timelines.operations.status import source_counts, status
from timelines.updates.brief import brief


@pytest.mark.parametrize("by_editing", [True, False])
def test_a_feed_at_a_new_address_keeps_its_count_and_its_corrections(any_store_world, by_editing):
    world = any_store_world
    world.add(world.story(0))
    world.crawl()
    moved = world.room.serve("/moved", rss(world.story(0, description="Corrected")))
    world.room.serve("/0", page("ferry timetable", ["The ferry timetable stays.", *STORY]))
    if by_editing:
        assert mending.change(world.service, world.source().id, moved, "").articles == 1
    else:
        mending.remove(world.service, world.source().id)
        crawl.add_source(world.service, moved, look=False)
    world.crawl()
    assert world.source().articles == 1
    assert world.articles()[0].text.startswith("The ferry timetable stays.")


@pytest.mark.parametrize(("host", "sent"), [("daily.test", True), ("other.test", False)])
def test_a_password_follows_a_new_path_but_not_a_new_host(world, host, sent):
    crawl.add_source(world.service, world.room.url("/a").replace("//", "//ann:pw@"), look=False)
    mending.change(world.service, world.source().id, world.room.serve("/b", rss(), host), "")
    world.crawl()
    assert ("Authorization" in world.room.asked("/b", host)[0].headers) == sent


def test_a_title_saved_during_a_poll_stays(any_store_world):
    world = any_store_world

    def slow_feed(_):
        mending.change(world.service, world.source().id, "", "Mine")
        return rss()

    crawl.add_source(world.service, world.room.serve("/feed", slow_feed), look=False)
    world.crawl()
    assert (world.source().title, world.source().state) == ("Mine", "ok")


def test_a_home_page_beside_its_own_feed_is_one_source(any_store_world):
    world = any_store_world
    feed = world.add(world.story(0))
    home = world.room.serve(
        "/", page(head="<link rel=alternate type=application/rss+xml href=/feed>")
    )
    crawl.add_opml(world.service, f'<opml><body><outline xmlUrl="{home}"/></body></opml>'.encode())
    world.crawl()
    assert (world.source().url, world.source().articles) == (feed, 1)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(status=403), "answered 403 Forbidden"),
        (Answer(status=500), "answered 500"),
        (page("Privacy", ["We and our partners use cookies."]), "consent or subscription notice"),
    ],
)
def test_a_feed_whose_pages_all_fail_says_why_until_one_is_read(any_store_world, answer, cause):
    world = any_store_world
    closed = [item(world.room.serve(f"/c{n}", answer), pubDate=TODAY) for n in range(2)]
    world.add(*closed)
    world.crawl()
    assert (world.source().state, cause in world.source().error) == ("failing", True)
    assert source_counts(world.service) == (1, 1)
    world.add(*closed, world.story(0))
    world.crawl()
    world.crawl()
    assert (world.source().state, world.source().error) == ("ok", "")


def test_a_site_that_answers_only_on_http_is_offered_as_that(world):
    url = world.room.serve("/feed", rss())
    with pytest.raises(crawl.OnlyHttp) as raised:
        crawl.add_source(world.service, url.removeprefix("http://"), resolver=to_loopback)
    assert (raised.value.url, crawl.list_sources(world.service)) == (url, [])


def test_a_stopped_source_is_resumed_and_a_paused_one_waits(world):
    url = world.room.serve("/feed", [Answer(status=410), Answer("", 429, {"Retry-After": "600"})])
    for resumed in ([], [url]):
        assert crawl.add_source(world.service, url, look=False).resumed == resumed
        world.crawl()
    changed = mending.change(world.service, world.source().id, "", "Mine")
    assert (changed.next_poll - world.now).total_seconds() == 600


def test_the_brief_counts_failing_sources_as_status_does(world):
    world.set(gdelt_url=world.room.serve("/doc", Answer(status=429)))
    crawl.search_past(world.service, track(world.service, Entity("Marta Quell")), 30)
    world.crawl()
    failing = brief(world.service, START).failing_sources
    assert len(failing) == len(status(world.service).failing_sources) == 2
