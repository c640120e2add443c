"""What publishers do to their articles, from the feed to the timeline."""

from datetime import timedelta

import pytest

from newstext import Entity
from tests.ingest.newsroom import STORY, Answer, item, page, redirect, rss
from tests.timelines.crawl.conftest import START, TODAY
from timelines.names.tracking import track
from timelines.reading import views
from timelines.runtime.workers import drain
from timelines.stages.upkeep import prune
from timelines.store.updates import change_log

HEADLINE = "Marta Quell resigns as harbour master"
NEWS = (
    "Marta Quell resigned as harbour master of Saltby on Tuesday after 12 years in the post.",
    "Quell told the harbour board that she would leave at the end of the month.",
    *STORY[1:],
)
CONSENT = "We and our partners use cookies to store data on your device. Accept all or choose."
FOREIGN_CONSENT = "Wir verarbeiten Daten, um Inhalte zu personalisieren. Stimmen Sie bitte zu."


@pytest.fixture
def entries(world):
    tracked = track(world.service, Entity("Marta Quell"), threshold=0)

    def read():
        drain(world.service)
        return views.timeline(world.service, tracked).entries

    return read


def news(world, path="/quell", title=HEADLINE, paragraphs=NEWS, host="daily.test", **fields):
    url = world.room.serve(path, page(title, paragraphs), host)
    return item(url, title, **{"pubDate": TODAY, "guid": path, **fields})


def event_types(world):
    with world.service.database.read() as connection:
        return [event.type for event in change_log.after(connection, 0)]


@pytest.mark.parametrize("date", [TODAY, ""])
def test_a_new_headline_slug_and_guid_make_no_second_source_entry_or_alert(world, entries, date):
    world.add(news(world, pubDate=date))
    world.crawl()
    before, told = entries(), event_types(world)
    world.add(news(world, "/quell-quits", "Harbour master quits", pubDate=date))
    world.wait(days=1)
    assert entries() == before
    assert [len(entry.sources) for entry in before] == ([1] if date else []), "no day is guessed"
    assert event_types(world) == told
    assert len(world.articles()) == 1


@pytest.mark.parametrize("guid", ["same", ""])
def test_items_that_share_a_guid_or_have_none_are_each_an_article(world, guid):
    world.add(*(world.story(number, guid=guid) for number in range(3)))
    world.crawl()
    assert len(world.articles()) == 3


@pytest.mark.parametrize("link", ["", "/", "/live#post{}"])
def test_items_without_a_page_of_their_own_are_each_an_article(world, link):
    world.add(*(item(link.format(n), "", description=text) for n, text in enumerate(STORY)))
    world.crawl()
    world.crawl()
    assert sorted(article.text for article in world.articles()) == sorted(STORY)


def test_tracking_amp_and_redirector_links_lead_to_canonical_addresses(any_store_world):
    world = any_store_world
    room = world.room
    seven = room.serve("/story?id=7", page(HEADLINE, NEWS))
    eight = room.serve("/story?id=8", page())
    light = room.serve("/light/8", page(head=f'<link rel="canonical" href="{eight}">'))
    short = room.serve("/s/x7", redirect(f"{seven}&utm_medium=short", 301))
    links = [short, f"{seven}&utm_source=rss", f"{seven}&fbclid=x", light, f"{eight}&amp=1"]
    world.add(*(item(link, "") for link in links))
    world.crawl()
    assert [article.url for article in world.articles()] == [seven, eight]
    assert len(world.submitted) == 2


def test_pages_that_all_claim_one_canonical_address_stay_apart(world):
    world.add(*(world.story(n, head="<link rel=canonical href=/article.php>") for n in range(3)))
    world.crawl()
    assert len(world.articles()) == 3


def test_a_wire_story_at_three_outlets_is_one_entry_with_three_sources(world, entries):
    titles = {"daily.test": HEADLINE, "post.test": HEADLINE, "echo.test": "Marta Quell steps down"}
    for host, title in titles.items():
        world.add(news(world, title=title, host=host), host=host)
        original = f'<link rel=canonical href="{world.room.url("/quell")}">'
        world.room.serve("/quell", page(title, NEWS, original), host)
    world.crawl()
    [entry] = entries()
    assert sorted(source.outlet for source in entry.sources) == sorted(titles)


@pytest.mark.parametrize("told_by_feed", [True, False])
def test_the_timeline_follows_a_correction(world, entries, told_by_feed):
    world.add(news(world))
    world.crawl()
    assert "12 years" in entries()[0].sources[0].sentence
    corrected = news(
        world, paragraphs=[NEWS[0].replace("12", "14"), *NEWS[1:]], description="Fixed"
    )
    if told_by_feed:
        world.add(corrected)
    world.wait(hours=1 if told_by_feed else 3)
    [entry] = entries()
    assert ["14 years" in source.sentence for source in entry.sources] == [True]
    assert "12" not in entry.text


@pytest.mark.parametrize(
    ("in_feed", "on_page", "stored"),
    [
        ("2016/6/29 15:07:41", "", "2016-06-29T15:07:41+00:00"),
        ("Mon, 04 Mar 2024 23:30:00 CEST", "", "2024-03-04T23:30:00+02:00"),
        ("Tue, 05 Mar 2024 02:00:00 GMT", "2024-03-04T20:00-05:00", "2024-03-04T21:00:00-05:00"),
        ("Wed, 05 Mar 2025 09:00:00 GMT", "2024-03-03T08:00Z", "2024-03-03T08:00:00+00:00"),
        ("Wed, 05 Mar 2025 09:00:00 GMT", "", None),
        ("", "", None),
    ],
)
def test_the_time_is_settled_once(world, in_feed, on_page, stored):
    head = f'<meta property="article:published_time" content="{on_page}">'
    world.add(world.story(0, head, pubDate=in_feed))
    world.crawl()
    world.add(world.story(0, pubDate="Wed, 06 Mar 2024 09:00:00 GMT", title="Ferry times change"))
    world.wait(days=2)
    [article] = world.articles()
    assert article.title == "Ferry times change"
    assert article.published == (stored or (START + timedelta(seconds=1)).isoformat())
    assert article.estimated == (stored is None)


@pytest.mark.parametrize(
    "feed",
    [
        rss(item("../news/pier")),
        '<feed xml:base="/news/"><entry><link href="pier"/></entry></feed>',
    ],
)
def test_a_relative_link_is_resolved(world, feed):
    url = world.room.serve("/news/pier", page())
    world.add(path="/feeds/all")
    world.room.serve("/feeds/all", feed)
    world.crawl()
    assert [(a.url, a.text) for a in world.articles()] == [(url, "\n\n".join(STORY))]


@pytest.mark.parametrize(
    ("encoding", "headers"),
    [("gb2312", {"Content-Type": "text/html; charset=gb2312"}), ("utf-8", {})],
)
def test_a_page_is_decoded(world, encoding, headers):
    text = "港口委员会星期二投票决定重建北码头。" * 20
    answer = Answer(page("码头", [text]).encode(encoding), headers=headers)
    world.add(item(world.room.serve("/pier", answer), "码头"))
    world.crawl()
    assert [article.text for article in world.articles()] == [text]


WALLS = {
    "consent": lambda title: page("Your privacy", [CONSENT], "<link rel=canonical href=/consent>"),
    "consent by redirect": lambda title: redirect("/consent"),
    "consent in German": lambda title: page("Zustimmung", [FOREIGN_CONSENT]),
    "teaser": lambda title: page(title, [f"{title}. It is a teaser.", "Subscribe to read on."]),
    "payment required": lambda title: Answer(page(title, NEWS), status=402),
    "home page": lambda title: redirect("/"),
}


@pytest.mark.parametrize("wall", WALLS)
@pytest.mark.parametrize("together", [True, False])
def test_behind_a_wall_the_summary_is_used(world, entries, wall, together):
    summaries = {
        "/1": "Marta Quell opened the new lifeboat station in Saltby on Friday.",
        "/2": "Marta Quell banned jet skis from the inner harbour on Saturday.",
        "/3": "Marta Quell resigned as harbour master of Saltby on Sunday.",
    }
    world.room.serve("/consent", page("Your privacy", [CONSENT]))
    world.room.serve("/", page("The Daily", NEWS))
    items = []
    for path, summary in summaries.items():
        url = world.room.serve(path, WALLS[wall](summary[:30]))
        items.append(item(url, summary[:30], description=summary, pubDate=TODAY))
        if not together or len(items) == 3:
            world.add(*items)
            world.now += timedelta(seconds=1)
            world.crawl()
    stored = {article.url: article.text for article in world.articles()}
    assert stored == {world.room.url(path): text for path, text in summaries.items()}
    quoted = {source.sentence for entry in entries() for source in entry.sources}
    assert quoted
    assert quoted <= {*summaries.values(), *(summary[:30] for summary in summaries.values())}


def test_a_wall_that_goes_up_later_does_not_replace_the_text(world):
    world.add(news(world, description="She is leaving."))
    world.crawl()
    world.room.serve("/quell", page(HEADLINE, [NEWS[0], "Subscribe to continue reading."]))
    world.wait(hours=3)
    assert len(world.room.asked("/quell")) == 2
    assert [article.text for article in world.articles()] == ["\n\n".join(NEWS)]


def test_furniture_is_in_no_entry(world, entries):
    furniture = """
        <figure><figcaption>Marta Quell waved from a tug on March 1, 2024.</figcaption></figure>
        <p>Story Continued Below</p>
        <p>Sign up for our newsletter, which Marta Quell praised on February 2, 2024.</p>
        <h3>Read more</h3><ul><li><a href=/x>Marta Quell won a medal on Sunday.</a></li></ul>"""
    world.add(news(world))
    world.room.serve("/quell", page(HEADLINE, NEWS).replace("</p>", f"</p>{furniture}", 1))
    world.crawl()
    assert [entry.sources[0].sentence for entry in entries()] == [NEWS[0]]
    assert world.articles()[0].text == "\n\n".join(NEWS)


@pytest.mark.parametrize("failure", [Answer(status=500), Answer(status=404), Answer(drip=True)])
def test_a_page_that_fails_once_is_tried_again(world, failure):
    world.set(fetch_deadline=1)
    world.add(item(world.room.serve("/pier", [failure, page()])))
    world.crawl()
    assert (world.articles(), world.source().waiting) == ([], 1)
    world.set(fetch_deadline=60)
    world.wait(minutes=6)
    assert [article.text for article in world.articles()] == ["\n\n".join(STORY)]


def test_a_page_that_never_comes_leaves_its_summary_and_is_given_up(world):
    world.add(item(world.room.serve("/pier", Answer(status=500)), description=STORY[0]))
    for _ in range(8):
        world.wait(days=2)
    assert len(world.room.asked("/pier")) == 6
    assert [article.text for article in world.articles()] == [STORY[0]]


def test_pruned_articles_do_not_come_back(any_store_world):
    world = any_store_world
    old = world.story(0)
    world.add(old)
    world.wait(seconds=1)
    drain(world.service)
    for _ in range(2):
        world.wait(days=60)
    world.service.settings.text_days = 90
    prune(world.service)
    asked = len(world.room.asked("/0"))
    world.add(old.replace("ferry timetable", "Ferry times"), world.story(1))
    world.wait(days=1)
    assert [article.state for article in world.articles()] == ["pruned", "read"]
    assert (len(world.room.asked("/0")), len(world.submitted)) == (asked, 2)
