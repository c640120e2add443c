"""Pages that would put a false line on a timeline, from the feed to the store."""

import json
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from ingest.feeds import search
from newstext import Entity
from tests.ingest.newsroom import STORY, Answer, item, page, sitemap
from tests.ingest.test_odd_pages import CASES, WHOLE
from tests.timelines.crawl.conftest import START, TODAY
from timelines import crawl
from timelines.names.tracking import track

RESIGNS = "Mara Quill resigned on Monday after a dispute with the board."


def served(world, name, path="/story"):
    text = (CASES / name).read_text().replace("8641", str(world.room.server_port))
    return world.room.serve(path, text.replace("127.0.0.1", "daily.test"))


def test_a_live_blog_is_an_article_for_each_post_and_is_submitted_once(world):
    world.now = START.replace(month=6, day=5)
    world.add(item(served(world, "live-blog.html"), "Quill resigns: live", pubDate="2024-06-03"))
    world.crawl()
    world.wait(hours=3)
    told = sorted((a.published[:10], a.title, a.text.split()[3]) for a in world.articles())
    assert told == [
        ("2024-06-03", "", "ordered"),
        ("2024-06-04", "", "suspended"),
        ("2024-06-05", "", "resigned"),
    ]
    assert (len(world.room.asked("/story")), len(world.submitted)) == (2, 3)


def test_an_article_is_read_through_a_forwarding_page_and_on_its_second(world):
    served(world, "first-of-two-pages.html", "/new")
    world.room.serve("/year/2", [page(), Answer(status=500)])
    world.add(item(served(world, "meta-refresh.html"), "Ferry to Gannet Island", pubDate=TODAY))
    world.crawl()
    world.wait(hours=3)
    [article] = world.articles()
    assert article.url == world.room.url("/new")
    assert article.text.startswith("The ferry to Gannet Island")
    assert article.text.endswith(f"made use of it.\n\n{WHOLE}")


@pytest.mark.parametrize(
    ("later", "stays"),
    [
        ((CASES / "not-found-with-200.html").read_text(), True),
        (page("Seite nicht gefunden", ["Diese Seite gibt es leider nicht mehr."]), True),
        (page("Note", ["This story has been withdrawn, since it was wrong."]), False),
    ],
    ids=["not found", "in German", "withdrawn"],
)
def test_only_a_withdrawal_takes_the_place_of_a_stored_article(world, later, stays):
    world.add(item(world.room.serve("/pier", [page(), later]), pubDate=TODAY))
    world.crawl()
    world.wait(hours=3)
    assert len(world.room.asked("/pier")) == 2
    assert [article.text == WHOLE for article in world.articles()] == [stays]


def test_a_sitemaps_lastmod_is_only_a_guess_at_the_day(world):
    dated = page(head='<meta property="article:published_time" content="2024-01-02">')
    pages = [served(world, "undated.html", "/a"), world.room.serve("/b", dated)]
    url = world.room.serve("/map", sitemap(dict.fromkeys(pages, "2024-03-01")))
    crawl.add_source(world.service, url, look=False)
    world.crawl()
    found = [(article.published[:10], article.estimated) for article in world.articles()]
    assert found == [("2024-03-01", True), ("2024-01-02", False)]


def test_a_guess_gives_way_to_the_date_on_a_page_that_comes_late(world):
    dated = page(head='<meta property="article:published_time" content="2024-01-02">')
    world.add(item(world.room.serve("/pier", [Answer(status=500), Answer(status=500), dated])))
    for _ in range(3):
        world.crawl()
    assert [(a.published[:10], a.estimated) for a in world.articles()] == [("2024-01-02", False)]


@pytest.mark.parametrize(("text", "days"), [(RESIGNS, ["03-05", "06-03"]), (None, ["03-05"])])
def test_a_later_story_at_one_address_is_another_article(any_store_world, text, days):
    world = any_store_world
    first = page("Quill to lead", ["Mara Quill was appointed to lead the harbour.", *STORY])
    world.add(item(world.room.serve("/today", first), "Quill to lead", pubDate=TODAY))
    world.crawl()
    world.wait(days=60)
    world.room.serve("/today", page("Quill resigns", [text, *STORY]) if text else first)
    world.add(item(world.room.url("/today"), "Quill resigns", pubDate="2024-06-03T09:00Z"))
    world.wait(days=30)
    world.wait(hours=3)
    articles = world.articles()
    assert [article.published[5:10] for article in articles] == days
    assert articles[0].text.startswith("Mara Quill was appointed")
    assert articles[-1].text.startswith(text or "Mara")


def test_an_aggregators_item_is_its_outlets(world):
    world.now = START.replace(month=7)
    world.room.serve("/articles/Zx81", "<html><script>go()</script><body>Opening the story.")
    crawl.add_source(world.service, served(world, "aggregator.rss"), look=False)
    world.crawl()
    [article] = world.articles()
    assert (article.outlet, article.text[-10:]) == ("Ansel Courier", "with board")
    assert article.url.startswith(world.room.url("/articles/Zx81"))


class Gdelt:
    """Its index lags, it refuses a whole query for one short word, and it may say nothing."""

    def __init__(self, world, lag):
        self.world, self.lag, self.seen = world, lag, {}

    def __call__(self, request):
        asked = {name: values[0] for name, values in parse_qs(urlsplit(request.path).query).items()}
        if "(pbx " in asked["query"]:
            return "One or more of your keywords were too short, too long or too common"
        hits = [
            {"url": url, "title": "", "seendate": f"{time:%Y%m%dT%H%M%SZ}"}
            for url, time in sorted(self.seen.items(), key=lambda hit: hit[1], reverse=True)
            if asked["startdatetime"] <= f"{time:%Y%m%d%H%M%S}" <= asked["enddatetime"]
            if time + self.lag.get(url[-1], timedelta()) <= self.world.now
        ]
        return json.dumps({"articles": hits[: search.GDELT_MAX_HITS]})


@pytest.mark.parametrize("most_hits", [250, 2])
def test_an_article_that_gdelt_indexes_late_is_found(world, monkeypatch, most_hits):
    monkeypatch.setattr(search, "GDELT_DELAY", 0)
    monkeypatch.setattr(search, "GDELT_MAX_HITS", most_hits)
    gdelt = Gdelt(world, {"0": timedelta(hours=37)})
    for number in range(4):
        world.story(number)
        gdelt.seen[world.room.url(f"/{number}")] = START + timedelta(hours=1 + 11 * number)
    world.set(gdelt=True, gdelt_url=world.room.serve("/doc", ["", gdelt]))
    track(world.service, Entity("PBX", ("Port Bureau",), "organization"))
    world.crawl()
    assert "answered with nothing" in world.source().error
    for _ in range(12):
        world.wait(hours=5)
    assert [article.estimated for article in world.articles()] == [True] * 4
