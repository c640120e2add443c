"""What servers do to the crawler, and how it treats them."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pytest

from ingest.feeds import search
from newstext import Entity, Problem
from tests.ingest.newsroom import STORY, Answer, item, page, redirect, rss, sitemap, to_loopback
from tests.timelines.crawl.conftest import TODAY
from timelines import crawl
from timelines.errors import Unavailable
from timelines.names.tracking import track, untrack
from timelines.store.crawl import turns


@contextmanager
def running(world):
    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        crawler = pool.submit(world.crawler().run, stop)
        try:
            yield
        finally:
            stop.set()
        crawler.result()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_silent_and_dripping_servers_hold_up_nobody(world):
    world.set(fetch_deadline=600, host_delay=0.01)
    for path, answer in {"/silent": Answer(silent=True), "/drip": Answer(drip=True)}.items():
        world.add(path=path)
        world.room.serve(path, answer)
    with running(world):
        wait_for(lambda: world.room.asked("/silent") and world.room.asked("/drip"))
        world.add(world.story(0))
        wait_for(lambda: world.submitted)
    world.set(fetch_deadline=0.5)
    world.wait(seconds=1)
    errors = [source.error for source in crawl.list_sources(world.service)]
    assert errors == ["no whole answer within 0.5 seconds"] * 2 + [""]


def test_a_failing_feed_backs_off_to_a_cap_and_recovers(world):
    world.set(poll_max_minutes=30)
    world.add()
    world.room.serve("/feed", [*[Answer(status=500)] * 4, rss(world.story(0))])
    pause = timedelta()
    for failures, minutes in enumerate([5, 10, 20, 30], 1):
        world.wait(seconds=pause.total_seconds())
        source = world.source()
        pause = source.next_poll - world.now
        assert (source.state, source.failures) == ("failing", failures)
        assert source.error == "the server answered 500 Internal Server Error"
        assert pause == timedelta(minutes=minutes)
    world.wait(minutes=30)
    assert (world.source().state, world.source().error, len(world.articles())) == ("ok", "", 1)


def test_busy_feeds_are_polled_more_often_than_quiet_ones_and_as_publishers_ask(world):
    def busy(request):
        # Each feed has news of its own: a shared item is new only to the feed that is read first.
        bulletin = item("", f"Bulletin of {request.path} at {world.now}")
        return rss(bulletin, channel=f"<ttl>{request.path[5:]}</ttl>")

    for path in ("/quiet", "/busy", "/busy60"):
        world.add(path=path)
    world.room.serve("/busy", busy)
    world.room.serve("/busy60", busy)
    for _ in range(7):
        world.wait(hours=4)
    waits = [source.next_poll - world.now for source in crawl.list_sources(world.service)]
    assert waits == [timedelta(minutes=minutes) for minutes in (240, 5, 60)]


def conditional(feed, **headers):
    def answer(request):
        asked = request.headers["If-None-Match"] or request.headers["If-Modified-Since"]
        return Answer(status=304) if asked else Answer(feed, headers=headers)

    return answer


@pytest.mark.parametrize(
    ("headers", "found_within_hours"),
    [({"Last-Modified": "Tue, 01 Jan 2041 00:00:00 GMT"}, 1), ({"ETag": '"stuck"'}, 25)],
)
def test_new_items_arrive_despite_304_for_ever(world, headers, found_within_hours):
    world.add()
    world.room.serve("/feed", conditional(rss(), **headers))
    world.crawl()
    world.room.serve("/feed", conditional(rss(world.story(0)), **headers))
    world.wait(hours=found_within_hours)
    assert len(world.articles()) == 1


def test_requests_are_conditional_and_name_the_operator(world):
    world.set(contact="ops@example.org")
    world.add()
    world.room.serve("/feed", conditional(rss(), **{"ETag": 'W/"1"', "Last-Modified": TODAY}))
    world.crawl()
    world.crawl()
    headers = world.room.asked("/feed")[-1].headers
    assert (headers["If-None-Match"], headers["If-Modified-Since"]) == ('W/"1"', TODAY)
    assert "ops@example.org" in headers["User-Agent"]
    assert world.source().state == "ok"


@pytest.mark.parametrize("polled_before", [True, False])
def test_a_permanent_redirect_to_a_home_page_does_not_move_the_feed(world, polled_before):
    url = world.add()
    if polled_before:
        world.crawl()
    world.room.serve("/", page())
    world.room.serve("/rss.xml", rss())
    world.room.serve("/feed", [redirect("/", 301), rss(world.story(0))])
    world.crawl()
    assert (world.source().url, world.source().error) == (url, "it is a web page, not a feed")
    world.crawl()
    assert len(world.articles()) == 1


@pytest.mark.parametrize(("status", "path"), [(301, "/new"), (302, "/feed")])
def test_only_a_permanent_redirect_to_a_feed_moves_it(world, status, path):
    url = world.add()
    world.room.serve("/feed", redirect(world.room.serve("/new", rss()), status))
    world.crawl()
    assert world.source().url == world.room.url(path)
    for known in (url, world.source().url):
        assert crawl.add_source(world.service, known, look=False).new == []


def test_a_feed_that_is_gone_stops_until_it_is_added_again(world):
    world.add()
    world.room.serve("/feed", Answer(status=410))
    world.crawl()
    world.crawl()
    assert (world.source().state, len(world.room.asked("/feed"))) == ("stopped", 1)
    world.add(world.story(0))
    world.crawl()
    assert len(world.articles()) == 1


def test_retry_after_holds_across_runs_and_loses_no_page(any_store_world):
    world = any_store_world
    world.add(world.story(0), world.story(1))
    busy = Answer(status=429, headers={"Retry-After": "3600"})
    for path in ("/0", "/1"):
        world.room.serve(path, busy)
    world.crawl()
    world.crawl()
    assert len(world.room.requests) == 3  # robots.txt, the feed and one page
    world.add(world.story(0), world.story(1))
    world.wait(hours=1)
    assert len(world.articles()) == 2


def test_forbidden_pages_are_not_asked_for(world):
    room = world.room
    room.serve("/robots.txt", "User-agent: *\nDisallow: /members")
    secret = room.serve("/secret", page(), "intranet.test")
    links = [room.serve("/members", page()), secret, room.serve("/go", redirect(secret))]
    world.add(*(item(link, f"Headline {number}") for number, link in enumerate(links)))
    world.crawl()
    assert {request.path for request in room.requests} == {"/robots.txt", "/feed", "/go"}
    assert sorted(a.text for a in world.articles()) == ["Headline 0", "Headline 1", "Headline 2"]


def test_crawlers_share_the_work_and_each_hosts_rate(any_store_world):
    world = any_store_world
    world.set(host_delay=0.1, hosts_at_once=1)
    for number in range(4):
        world.add(world.story(number), world.story(4), path=f"/feed{number}")
    with running(world), running(world), running(world):
        wait_for(lambda: sum(s.articles for s in crawl.list_sources(world.service)) == 5)
    paths = [request.path for request in world.room.requests if request.path != "/robots.txt"]
    assert (len(paths), len(set(paths)), len(world.submitted)) == (9, 9, 5)
    assert min(b.time - a.time for a, b in pairwise(world.room.requests)) >= 0.1


def test_the_work_of_a_dead_crawler_is_taken_over(world, monkeypatch):
    world.add(world.story(0))
    with monkeypatch.context() as patch:
        patch.setattr(turns, "LEASE", timedelta(seconds=0.3))
        turns.Turns(world.service.database).lease([f"source {world.source().id}"], "dead")
    world.crawl()
    assert len(world.articles()) == 1


def test_a_page_is_not_lost_when_the_stream_is_down(world, monkeypatch):
    def refuse(articles):
        raise Unavailable("The broker is down.")

    world.add(world.story(0))
    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(world.service, "submit", refuse)
        world.crawl()
    world.crawl()
    assert len(world.articles()) == 1


def test_stopping_hands_over_what_was_fetched(world):
    world.set(fetch_deadline=600)
    links = [world.room.url(path) for path in ("/a", "/b")]
    answers = [page(), Answer(silent=True)]
    world.add(*map(item, links))
    for path in ("/a", "/b"):
        world.room.serve(path, answers)
    with running(world):
        wait_for(lambda: world.room.asked("/a") and world.room.asked("/b"))
    assert (len(world.submitted), world.source().waiting) == (1, 1)


@pytest.mark.parametrize("look", [True, False])
def test_a_home_page_leads_to_a_sitemap_index_and_its_news(world, look):
    room = world.room
    world.story(0), world.story(1)
    room.serve("/robots.txt", "Sitemap: /index.map")
    index = room.serve("/index.map", sitemap({"/index.map": "", "/new.map": ""}, index=True))
    room.serve("/new.map", [*[sitemap({"/0": "2024-03-04"})] * 2, sitemap({"/1": "2024-03-05"})])
    crawl.add_source(world.service, room.serve("/", page()), look=look, resolver=to_loopback)
    for _ in range(3):
        world.crawl()
    assert world.source().url == index
    assert [article.published[:10] for article in world.articles()] == ["2024-03-04", "2024-03-05"]


def test_a_period_is_read_from_a_sites_sitemaps(world):
    room = world.room
    world.story(0), world.story(1), world.story(2)
    months = ["/map-2023-01.xml", "/map-2023-02.xml", "/map-2023-03.xml"]
    room.serve("/sitemap.xml", sitemap(dict.fromkeys(months, ""), index=True))
    room.serve(months[1], sitemap({"/0": "2023-02-03", "/1": "2023-02-20"}))
    room.serve(months[2], [Answer(status=500), sitemap({"/2": "2023-03-01"})])
    crawl.add_period(world.service, room.serve("/", page()), date(2023, 2, 10), date(2023, 3, 5))
    world.crawl()
    assert world.source().state == "failing"
    world.crawl()
    assert [article.url[-2:] for article in world.articles()] == ["/1", "/2"]
    assert (world.source().state, room.asked(months[0])) == ("done", [])


def test_the_past_is_searched_in_parts_that_gdelt_can_answer(world, monkeypatch):
    def gdelt(request):
        query = parse_qs(urlsplit(request.path).query)
        first, last = query["startdatetime"][0], query["enddatetime"][0]
        seen = ["20240226T080000Z", "20240301T080000Z", "20240304T080000Z"]
        hits = [
            {"url": world.room.url(f"/{number}"), "title": "", "seendate": time}
            for number, time in enumerate(seen)
            if first[:8] <= time[:8] <= last[:8]
        ]
        return json.dumps({"articles": hits[-2:]})

    monkeypatch.setattr(search, "GDELT_DELAY", 0)
    monkeypatch.setattr(search, "GDELT_MAX_HITS", 2)
    world.story(0), world.story(1), world.story(2)
    world.set(gdelt_url=world.room.serve("/doc", ["Please limit requests to one", gdelt]))
    track(world.service, Entity("Marta Quell"))
    assert crawl.search_past(world.service, "marta quell", 10) == 10
    world.crawl()
    assert world.source().error == "GDELT asks for fewer requests"
    world.wait(minutes=2)
    assert [article.published[:10] for article in world.articles()] == [
        "2024-02-26",
        "2024-03-01",
        "2024-03-04",
    ]
    assert crawl.list_sources(world.service) == []


def test_gdelts_pages_are_fetched_in_the_languages_that_are_read(world, monkeypatch):
    monkeypatch.setattr(search, "GDELT_DELAY", 0)
    world.story(0), world.story(1)
    hits = [
        {"url": world.room.url(f"/{number}"), "seendate": "20240304T100000Z", "language": language}
        for number, language in enumerate(["Polish", "German"])
    ]
    world.set(gdelt_url=world.room.serve("/doc", json.dumps({"articles": hits})))
    track(world.service, Entity("Marta Quell"))
    crawl.search_past(world.service, "marta quell", 10)
    world.crawl()
    assert [article.url for article in world.articles()] == [world.room.url("/1")]


def test_searches_are_opt_in_and_follow_the_tracked_names(any_store_world):
    world = any_store_world
    headline = item("/opaque", f"{STORY[0]} - The Echo", pubDate=TODAY, source="The Echo")
    world.set(google_news_url=world.room.serve("/search", rss(headline)))
    tracked = track(world.service, Entity("Marta Quell"))
    world.crawl()
    assert world.room.requests == []
    world.set(google_news=True)
    world.crawl()
    assert [(a.text, a.outlet, a.url) for a in world.articles()] == [(STORY[0], "The Echo", "")]
    assert [urlsplit(request.path).path for request in world.room.requests] == ["/search"]
    with pytest.raises(Problem, match="google_news = false"):
        crawl.remove_source(world.service, str(world.source().id))
    untrack(world.service, tracked)
    world.crawl()
    assert crawl.list_sources(world.service) == []
