import json
from dataclasses import replace
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from ingest.feeds import search
from newstext import Article, Problem, slugify
from tests.ingest.newsroom import Answer, Newsroom, page, redirect, sitemap
from tests.ingest.wikipedia_stand_in import WikipediaStandIn
from tests.timelines.cited_world import NAME, START, World


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "GDELT_DELAY", 0.0)
    monkeypatch.setattr(search, "GOOGLE_NEWS_DELAY", 0.0)
    with WikipediaStandIn({}) as wiki, Newsroom() as newsroom:
        yield World(wiki, newsroom, tmp_path / "dataset")


def urls(*articles):
    return {article.url for article in articles}


def test_half_the_rows_are_cited_and_half_from_the_middle_of_the_gaps(world):
    cited = [world.cite(world.story(day)) for day in (0, 30, 70)]
    own = {day: world.story(day) for day in (3, 5, 14, 27, 40, 51, 80)}
    world.own = [*cited, *own.values()]
    (tally,) = world.build()
    assert (tally.citations, tally.positives, tally.candidates, tally.pairs) == (3, 3, 4, 3)
    assert (world.urls(1), world.urls(0)) == (urls(*cited), urls(own[51], own[14], own[40]))
    row = world.read()[0]
    assert (row["entity"], row["kind"], row["source"]) == (NAME, "cited", "daily.test")
    assert (row["published"], row["title"], row["text"]) == (
        str(START),
        cited[0].title,
        cited[0].text,
    )
    (profile,) = world.read("profiles")
    assert (profile["entity"], profile["lead"]) == (NAME, world.wiki.pages[NAME].lead)


def test_a_stored_article_is_read_again_by_the_same_extractor(world):
    world.cite(world.story(0)), world.cite(world.story(30))
    uncited = world.story(15)
    world.own = [Article(f"{NAME} ADVERTISEMENT", uncited.published, uncited.url, uncited.title)]
    world.build()
    assert [row["text"] for row in world.read() if not row["label"]] == [uncited.text]
    assert len(world.urls(1)) == 1


def test_the_archive_serves_dead_links_but_is_no_way_round_a_refusal(world):
    faults = {
        "marked": None,
        "missing": Answer(status=404),
        "sent home": redirect("/"),
        "paywall": Answer(status=402),
        "notice": page(
            "Subscribe", ["Subscribe now to continue reading this and all our stories."]
        ),
        "robots": None,
    }
    world.newsroom.serve("/", page())
    stories = {}
    for number, (fault, answer) in enumerate(faults.items()):
        story = stories[fault] = world.story(number * 10, path=f"/{slugify(fault)}")
        saved = world.newsroom.answers["daily.test", urlsplit(story.url).path]
        world.newsroom.serve(f"/web/20200101000000id_/{story.url}", saved, "archive.test")
        copy = world.newsroom.url(f"/web/20200101000000/{story.url}", "archive.test")
        world.cite(story, more=f"|archive-url={copy}" + "|url-status=dead" * (fault == "marked"))
        if answer:
            world.answer(story, answer)
    world.newsroom.serve("/robots.txt", "User-agent: *\nDisallow: /robots$")
    world.own = [world.story(day) for day in (5, 14, 15)]
    (tally,) = world.build()
    assert world.urls(1) == urls(stories["marked"], stories["missing"], stories["sent home"])
    assert {row["source"] for row in world.read()} == {"daily.test"}
    assert tally.skipped.total() == 3
    assert not world.newsroom.asked("/marked")


def test_the_archive_serves_a_site_that_is_gone(world):
    story = world.story(0)
    saved = world.newsroom.answers["daily.test", urlsplit(story.url).path]
    copy = world.newsroom.serve("/saved", saved, "archive.test")
    world.cite(replace(story, url="http://folded.invalid/story"), more=f"|archive-url={copy}")
    world.cite(world.story(30))
    assert world.build()[0].positives == 2


def test_no_negative_is_a_cited_story_or_near_an_unread_citation(world):
    first, _ = world.cite(world.story(0)), world.cite(world.story(60))
    world.answer(world.cite(world.story(30)), Answer(status=404))
    reprint, redated, good = world.story(15), world.story(58), world.story(10)
    dated = f'<meta property="article:published_time" content="{reprint.day}">'
    world.answer(reprint, page(reprint.title, first.text.split("\n\n"), dated))
    listed_wrongly = Article("", reprint.published, redated.url, redated.title)
    untitled = Article("", reprint.published, reprint.url)
    world.own = [world.story(31), untitled, listed_wrongly, world.story(45, "Owen Pike"), good]
    (tally,) = world.build()
    assert world.urls(0) == urls(good)
    assert tally.skipped == dict.fromkeys(
        ("gone", "repeats", "too near a citation", "without the name"), 1
    )


def test_googles_headlines_are_found_in_the_store_or_a_sitemap_or_skipped(world):
    for day in (0, 1, 2, 40):
        world.cite(world.story(day))
    stored, mapped, lost = world.story(20, path="/?p=7"), world.story(21), world.story(22)
    world.own = [stored, world.story(19)]
    month = world.newsroom.serve("/month.xml", sitemap({mapped.url: str(mapped.day)}))
    old = world.newsroom.url("/sitemap-2001-01.xml")
    world.newsroom.serve("/sitemap.xml", sitemap({old: "", month: ""}, index=True))
    items = "".join(
        f"<item><title>{story.title} - Daily</title><pubDate>{story.day}</pubDate>"
        f"<link>{world.newsroom.url('/opaque', 'search.test')}</link>"
        f"<source url='{world.newsroom.url('')}'>Daily</source></item>"
        for story in (stored, mapped, lost)
    )
    world.newsroom.serve("/google_news", f"<rss><channel>{items}</channel></rss>", "search.test")
    (tally,) = world.build(google_news=True, sample_own=False)
    assert world.urls(0) == urls(stored, mapped)
    assert tally.skipped == {"not found by headline": 1}
    (asked,) = [request for request in world.newsroom.requests if request.host == "search.test"]
    period = f"after:{START + timedelta(days=5)} before:{START + timedelta(days=37)}"
    assert parse_qs(urlsplit(asked.path).query)["q"] == [f'"mara quill" {period}']
    assert len(world.newsroom.asked("/month.xml")) == 1
    assert not world.newsroom.asked("/sitemap-2001-01.xml")


def test_gdelt_is_asked_again_after_throttling_and_no_engine_unless_turned_on(world):
    world.cite(world.story(0)), world.cite(world.story(30))
    story = world.story(15)
    hits = {"articles": [{"url": story.url, "seendate": f"{story.day:%Y%m%d}T120000Z"}]}
    world.newsroom.serve("/gdelt", ["Please limit requests", json.dumps(hits)], "search.test")
    assert world.build()[0].pairs == 0
    assert not [request for request in world.newsroom.requests if request.host == "search.test"]
    world.build(gdelt=True)
    assert world.urls(0) == urls(story)


def test_an_engine_that_refuses_is_left_alone(world):
    for day in (0, 30, 60):
        world.cite(world.story(day))
    world.own = [world.story(15)]
    world.newsroom.serve("/google_news", Answer(status=403), "search.test")
    assert world.build(google_news=True)[0].pairs == 1
    assert (
        len([request for request in world.newsroom.requests if request.host == "search.test"]) == 1
    )
    assert "Google News is left out" in world.warnings[0]


def test_a_second_run_fetches_only_what_failed_and_keeps_earlier_names(world):
    for name in (NAME, "Sam Reed"):
        flaky = world.cite(world.story(30, name), name)
        world.cite(world.story(0, name), name), world.cite(world.story(60, name), name)
        world.own += [world.story(day, name) for day in (14, 15, 45)]
    path = urlsplit(flaky.url).path
    world.answer(flaky, [Answer(status=500), world.newsroom.answers["daily.test", path]])
    assert [tally.pairs for tally in world.build(NAME, "Sam Reed")] == [3, 2]
    before = {request.path for request in world.newsroom.requests}
    world.newsroom.requests.clear()
    assert world.build("Sam Reed")[0].pairs == 3
    assert {request.path for request in world.newsroom.requests} & before == {"/robots.txt", path}
    assert len(world.read()) == 12


def test_what_was_finished_is_written_when_wikipedia_goes_away(world):
    world.cite(world.story(0)), world.cite(world.story(30))
    world.own = [world.story(15)]
    world.wiki.script = [None] * 4 + [(500, {}, b"")]
    with pytest.raises(Problem, match=r"answered 500.*again to resume"):
        world.build("Nobody Known", NAME, "Sam Reed")
    assert world.warnings == ["Skipped Nobody Known: Wikipedia has no page of that name."]
    assert len(world.read()) == 2


def test_another_dataset_is_not_overwritten(world):
    world.output.mkdir()
    (world.output / "wiki-cited.jsonl.gz").write_bytes(b"precious")
    with pytest.raises(Problem, match="name another --output"):
        world.build()
    assert (world.output / "wiki-cited.jsonl.gz").read_bytes() == b"precious"
