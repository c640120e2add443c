import gzip
from datetime import UTC, datetime

import pytest

from ingest.files import read_articles
from ingest.pages.reading import extract_page
from ingest.pages.text import summary_text
from newstext import Problem
from tests.ingest.newsroom import STORY, page

URL = "https://www.daily.test/news/pier"
NOW = datetime(2024, 3, 9, tzinfo=UTC)
DATED = '<meta property="article:published_time" content="2024-03-05T23:30:00-05:00">'


@pytest.mark.parametrize("extractor", ["trafilatura", "newspaper"])
def test_both_extractors_give_the_article(extractor):
    pytest.importorskip(extractor)
    found = extract_page(page(head=DATED).encode(), URL, extractor=extractor)
    assert found.title == "Pier to be rebuilt"
    assert found.published.isoformat() == "2024-03-05T23:30:00-05:00"
    assert found.text == "\n\n".join(STORY)


@pytest.mark.parametrize(
    "furniture",
    [
        "<figure><img src=a.jpg><figcaption>The mayor opens the old pier.</figcaption></figure>",
        "<p class='wp-caption-text'>The mayor stands on the old pier in a storm.</p>",
        "<p>Story Continued Below</p>",
        "<p>Sign up for our morning newsletter and never miss a story.</p>",
        "<p>Get the harbour news in your inbox every day.</p>",
        "<p>Read more: The mayor resigns over the lighthouse.</p>",
        "<h3>Read more</h3><ul><li><a href=/a>The mayor resigns.</a></li></ul>",
        "<p>Related stories</p><p>The mayor resigns</p><p>Is the lighthouse next?</p>",
    ],
)
def test_furniture_is_left_out(furniture):
    html = page().replace("<p>Engineers", f"{furniture}<p>Engineers")
    assert extract_page(html.encode()).text == "\n\n".join(STORY)


def test_an_article_inside_a_misleading_class_is_kept():
    html = page().replace("</h1>", "</h1><div class='subscriber-content has-caption'>")
    assert extract_page(html.encode()).text.split() == " ".join(STORY).split()


def test_a_brief_keeps_its_paragraphs():
    brief = [STORY[0], "Work begins in May."]
    assert extract_page(page(paragraphs=brief).encode()).text == "\n\n".join(brief)


@pytest.mark.parametrize(
    ("encoding", "head", "charset"),
    [
        ("gb2312", "<meta charset=gb2312>", None),
        ("gb2312", "", "gb2312"),
        ("utf-8", "", None),
        ("utf-8", "<meta charset=iso-8859-1>", "iso-8859-1"),
    ],
)
def test_encodings(encoding, head, charset):
    text = "港口委员会星期二投票决定重建北码头。" * 20
    found = extract_page(page("码头", [text], head).encode(encoding), charset=charset)
    assert (found.title, found.text) == ("码头", text)


@pytest.mark.parametrize(
    ("head", "extra", "url", "day"),
    [
        ('<script type="application/ld+json">{"datePublished": "2024-03-04"</script>', "", URL, 4),
        ("", "<time datetime='2024-03-03T10:00Z'>Sunday</time>", URL, 3),
        ("", "<div class=byline>By Ann Lee | March 6, 2024</div>", URL, 6),
        (DATED.replace("2024", "2025"), "", "https://daily.test/2024/mar/2/pier", 2),
        ("", "", URL, None),
    ],
)  # fmt: skip
def test_where_the_time_is_found(head, extra, url, day):
    published = extract_page(page(head=head, extra=extra).encode(), url, now=NOW).published
    assert (published and published.day) == day


@pytest.mark.parametrize(
    ("claimed", "believed"),
    [
        ("/story/17", "https://www.daily.test/story/17"),
        ("https://daily.test/story/17?utm_source=x", "https://daily.test/story/17"),
        ("/", URL),
        ("/news/", URL),
        ("https://wire.test/story/17", URL),
        ("javascript:alert(1)", URL),
    ],
)
def test_which_canonical_addresses_are_believed(claimed, believed):
    html = page(head=f'<link rel="canonical" href="{claimed}">')
    assert extract_page(html.encode(), URL).url == believed


@pytest.mark.parametrize(
    ("paragraphs", "extra", "wall"),
    [
        (["We and our partners use cookies to store and access data on your device."], "", True),
        (STORY[:2], "<p>Subscribe to continue reading.</p>", True),
        (STORY[:2], "<div class=paywall><button>Subscribe</button></div>", True),
        (STORY[:1], "<p>This article is reserved for our subscribers.</p>", True),
        (["Please enable JavaScript and disable your ad blocker."], "", True),
        (["The regulator fined the paper, which uses cookies and has few subscribers."], "", False),
        (STORY[:2], "<p>Subscribe to our newsletter.</p><footer>Subscribe</footer>", False),
        ([f"{n}. {line}" for n in "12" for line in STORY], "<p>Already a subscriber?</p>", False),
    ],
)
def test_walls_are_told_from_news(paragraphs, extra, wall):
    assert extract_page(page(paragraphs=paragraphs, extra=extra).encode()).is_wall == wall


def test_a_summary_becomes_paragraphs_of_text():
    markup = "<p>The pier\n<b>reopens</b>.</p><script>x()</script>Fish &amp; chips\x1b.<p>Read more"
    assert summary_text(markup) == "The pier reopens.\n\nFish & chips."


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ("<i>a</i>" * 30_001, "30,000 elements"),
        ("<i>a</i>" * 5_001, "side by side"),
        ("<p" + " a=1" * 5_001 + ">", "attributes"),
        ("words " * 200_000, "characters of text"),
    ],
    ids=lambda value: value[:10],
)
def test_a_page_past_a_limit_is_refused(extra, cause):
    with pytest.raises(Problem, match=cause):
        extract_page(page(extra=extra).encode())


def test_saved_pages(tmp_path):
    saved = f"<!-- saved from url=(0032){URL} -->{page(head=DATED)}"
    (tmp_path / "a_files").mkdir()
    (tmp_path / "a_files/advert.html").write_text(saved)
    (tmp_path / "a.HTML").write_text(saved)
    (tmp_path / "b.html.gz").write_bytes(gzip.compress(page().encode()))
    (tmp_path / "c.htm").write_text("")
    article, undated, empty = read_articles(tmp_path)
    assert (article.url, str(article.day)) == (URL, "2024-03-05")
    assert undated.cause == "b.html.gz: the page does not say when it was published"
    assert "no article text" in empty.cause


@pytest.mark.parametrize("head", ["<meta charset=utf-8>", "", "<meta charset=iso-8859-1>"])
def test_a_stray_byte_garbles_no_page(head):
    text = "José Muñoz opened the new pier on Monday, after two years of work. " * 5
    found = extract_page(page("Muñoz", [text], head).encode() + b"\x92")
    assert (found.title, found.text) == ("Muñoz", text.strip())
