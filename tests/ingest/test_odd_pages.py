"""Pages and feeds that would put a false line on a timeline."""

import json
from pathlib import Path

import pytest

from ingest.feeds.reading import read_listing
from ingest.pages.reading import extract_page
from ingest.pages.text import summary_text
from ingest.pages.truncated import without_stump
from tests.ingest.newsroom import STORY, page, rss

CASES = Path(__file__).with_name("cases")
URL = "https://daily.test/year"
WHOLE = "\n\n".join(STORY)


def case(name):
    return extract_page((CASES / f"{name}.html").read_bytes(), URL)


def linked(**node):
    return f'<script type="application/ld+json">{json.dumps(node)}</script>'


@pytest.mark.parametrize(
    "name",
    [
        *("body-in-blocks", "body-in-json-ld", "reader-comments", "struck-words"),
        *("video-date-first", "masthead-date"),
    ],
)
def test_the_story_and_its_day_are_the_same_however_the_page_is_built(name):
    found = case(name)
    assert found.text == case("undated").text
    assert (found.text.count("\n\n"), str(found.published.date())) == (6, "2024-06-03")


@pytest.mark.parametrize(
    "extra",
    [
        "<h2>3 thoughts on “Pier”</h2><div><p>The mayor took a bribe, as all of us know.</p></div>",
        "<div itemtype='https://schema.org/Comment'><p>The mayor took a bribe, you know.</p></div>",
        "<p><span style='text-decoration: line-through'>The mayor took a bribe.</span></p>",
        "<p hidden>The mayor took a bribe from the builders last year.</p>",
        "<section hidden='hidden'><h1>Sign in</h1><p>The mayor took a bribe.</p></section>",
        "<p><b style='color: red; display: none'>The mayor took a bribe last year.</b></p>",
        "<p><s>The mayor took a bribe from the builders last year.</s></p>",
    ],
)
@pytest.mark.parametrize("extractor", ["trafilatura", "newspaper"])
def test_comments_and_struck_or_hidden_words_are_left_out(extra, extractor):
    pytest.importorskip(extractor)
    assert extract_page(page(extra=extra).encode(), extractor=extractor).text == WHOLE


@pytest.mark.parametrize(
    ("before", "wrapper"),
    [("<article>", "hidden"), ("<p>", "hidden id='S:0'"), ("<p>", "hidden=until-found")],
)
def test_a_story_that_the_browser_will_show_is_kept(before, wrapper):
    html = page().replace(before, f"<div {wrapper}>{before}", 1)
    assert extract_page(html.encode()).text.endswith(WHOLE)


def test_hidden_words_are_left_out_of_a_feeds_summary():
    assert summary_text("<p>The pier shut.</p><p hidden>Buy pills.</p>") == "The pier shut."


def test_a_count_of_comments_above_the_text_costs_nothing():
    html = page().replace("</h1>", "</h1><h4>12 comments</h4>")
    assert extract_page(html.encode()).text.endswith(WHOLE)


def test_a_text_kept_for_subscribers_is_not_taken_from_linked_data():
    head = linked(**{"@type": "NewsArticle", "articleBody": WHOLE, "isAccessibleForFree": "False"})
    assert extract_page(page(paragraphs=STORY[:1], head=head).encode()).text == STORY[0]


def test_a_masthead_or_a_video_alone_gives_no_date():
    video = linked(**{"@type": "VideoObject", "datePublished": "2021-02-11"})
    html = page(head=video).replace("<nav>", "<div><time datetime=2025-03-10></time></div><nav>")
    assert extract_page(html.encode()).published is None


@pytest.mark.parametrize("without", ["", "application/ld+json", "datetime"])
def test_each_post_of_a_live_blog_has_its_own_time_and_address(without):
    html = (CASES / "live-blog.html").read_text().replace(without or "\0", "x")
    posts = [post.article(URL) for post in extract_page(html.encode(), URL).posts]
    told = [(post.day.day, post.text.split()[3]) for post in posts]
    assert told == [(5, "resigned"), (4, "suspended"), (3, "ordered")]
    assert len({post.key for post in posts}) == 3


@pytest.mark.parametrize(
    ("url", "link", "followed"),
    [
        (URL, "/year/2", True),
        (f"{URL}?page=2", "/year?page=3", True),
        (f"{URL}.html", "/year-2.html", True),
        (URL, "/another-story", False),
        (URL, "/another-story-2", False),
        (f"{URL}/7", "/year/9", False),
    ],
)
def test_only_the_articles_own_next_page_is_named(url, link, followed):
    found = extract_page(page(head=f"<link rel=next href='{link}'>").encode(), url)
    assert found.next_url == (f"https://daily.test{link}" if followed else "")


def test_a_forwarding_page_names_its_target_but_a_reloading_article_stays():
    assert (case("meta-refresh").text, case("meta-refresh").moved_to[-4:]) == ("", "/new")
    found = extract_page(page(head="<meta http-equiv=refresh content='300;url=/'>").encode(), URL)
    assert (found.text, found.moved_to) == (WHOLE, "")


@pytest.mark.parametrize(
    "card",
    [
        "<article><h2><a href=/{0}>Story {0} of the pier</a></h2><p>{1}</p></article>",
        "<h3><a href=/{0}>Story {0} of the pier</a></h3><p>{1}</p>",
    ],
)
def test_a_tag_page_has_no_article(card):
    cards = "".join(card.format(n, STORY[n % 3].replace("the", f"pier {n}'s")) for n in range(6))
    assert extract_page(f"<html><main><h1>Harbour</h1>{cards}</main>".encode()).text == ""
    beside = page().replace("<footer>", f"<div>{cards}</div><footer>")
    assert extract_page(beside.encode()).text.startswith(WHOLE)


def test_error_pages_and_stubs_have_no_article_but_news_of_a_search_has():
    assert case("not-found-with-200").text == ""
    assert extract_page(page("News", ["Loading…"]).encode()).text == ""
    brief = "The sailor was not found, and the search has ended."
    assert extract_page(page("Sailor not found", [brief]).encode()).text == brief


def test_feeds_are_read_as_a_person_reads_them():
    def items(name):
        return read_listing((CASES / name).read_bytes()).items

    assert [item.time for item in items("placeholder-dates.rss")] == [None, None]
    assert summary_text(items("soft-hyphens.rss")[0].summary).startswith("Mara Quill was")
    assert all(item.guessed for item in items("rebuilt-sitemap.xml"))
    [relayed] = items("aggregator.rss")
    assert (relayed.source, relayed.title[-10:]) == ("Ansel Courier", "with board")
    assert not relayed.summary
    assert summary_text("She <del>was dismissed</del> resigned.") == "She resigned."
    feed = rss("<item><title>R&D at AT&T</title><link>http://a.test/?a=1&b=2</link></item>")
    [item] = read_listing(feed.encode()).items
    assert (item.title, item.url) == ("R&D at AT&T", "http://a.test/?a=1&b=2")
    plain = read_listing(f"{URL}/a\r\n\r\n{URL}/b\n".encode())
    assert (plain.kind, [item.url for item in plain.items]) == ("sitemap", [f"{URL}/a", f"{URL}/b"])


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("She left. The flood b… [+2100 chars]", "She left."),
        ("She left. He told Mr.... [2100 chars]", "She left."),
        ("She left. Shares fell 3.… [+21 chars]", "She left."),
        ("She left. He stayed. […]", "She left. He stayed."),
        ("She left. He said it was... Read more", "She left."),
        ("She left the b… [+2100 chars]", ""),
        ("She left. And so it goes...", "She left. And so it goes..."),
    ],
)
def test_a_cut_text_ends_at_its_last_whole_sentence(text, kept):
    assert without_stump(text) == kept


def test_a_summary_that_trails_off_is_cut():
    assert summary_text("<p>She left. He said that it was not…</p>") == "She left."
