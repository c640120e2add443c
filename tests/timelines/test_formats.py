import csv
import io
import json
from dataclasses import replace
from datetime import UTC, date, datetime

import feedparser
import lxml.html
from markdown_it import MarkdownIt

from summarize import Entry, Source
from tests.timelines import news
from timelines.corrections import correcting
from timelines.formats import render
from timelines.formats.feeds import atom_feed
from timelines.reading.views import Timeline

HOSTILE = '=1+1 <script>x</script> [a](http://b.example) *c* & "d" \x1b[2J\x00end'
PLAIN = '=1+1 <script>x</script> [a](http://b.example) *c* & "d"'
SOURCES = (
    Source("javascript:alert(1)", "<i>bad</i>", HOSTILE, "2024-01-09T00:00:00+00:00", HOSTILE),
    Source('https://ok.example/a_(b) "c"', "ok.example", "", "2024-01-09T00:00:00+00:00", "It is."),
)
LINK = "https://ok.example/a_%28b%29%20%22c%22"
TIMELINE = Timeline(
    "x",
    HOSTILE,
    3,
    datetime(2024, 2, 1, tzinfo=UTC),
    [Entry("abc", date(2024, 1, 9), HOSTILE, 0.5, SOURCES)],
)


def assert_only_text_and_the_good_link(markup):
    page = lxml.html.fromstring(f"<div>{markup}</div>")
    assert page.xpath("//a/@href") == [LINK]
    assert not page.xpath("//script | //i | //em")
    assert PLAIN in page.text_content()


def test_a_terminal_gets_no_control_character():
    for format in ("text", "json", "markdown", "csv", "atom", "timelinejs"):
        assert not {"\x1b", "\x00"} & set(render(TIMELINE, format))


def test_json_keeps_everything():
    [entry] = json.loads(render(TIMELINE, "json"))["entries"]
    assert Entry.from_json(entry) == TIMELINE.entries[0]


def test_markdown_stays_text():
    assert_only_text_and_the_good_link(MarkdownIt().render(render(TIMELINE, "markdown")))


def test_timelinejs_stays_text():
    [event] = json.loads(render(TIMELINE, "timelinejs"))["events"]
    assert event["start_date"] == {"year": 2024, "month": 1, "day": 9}
    assert_only_text_and_the_good_link(event["text"]["headline"] + event["text"]["text"])


def test_atom_stays_text():
    feed = feedparser.parse(io.BytesIO(render(TIMELINE, "atom").encode()), sanitize_html=False)
    [entry] = feed.entries
    assert not feed.bozo
    assert entry.title.startswith(PLAIN)
    assert not [link for link in entry.get("links", []) if "javascript" in link.href]
    assert_only_text_and_the_good_link(entry.content[0].value)


def test_no_cell_is_a_formula():
    [row] = csv.DictReader(io.StringIO(render(TIMELINE, "csv")))
    assert row["text"].startswith(f"'{PLAIN}")
    assert (row["entity"][0], row["urls"]) == ("'", LINK)


def test_csv_has_no_formula_for_a_spreadsheet_that_splits_on_semicolons():
    text = 'Up;=4+4; +1;"-2";;@SUM(A1); and on'
    source = Source("https://ok.example/a;=4+4;b", "=x", text, "2024-01-09T00:00:00+00:00", text)
    entry = replace(TIMELINE.entries[0], text=text, sources=(*SOURCES, source))
    written = render(replace(TIMELINE, entries=[entry]), "csv")
    for separator in ",;":
        for row in csv.reader(io.StringIO(written), delimiter=separator):
            assert not [cell for cell in row if cell.lstrip(' "').startswith(tuple("=+-@"))]
    [row] = csv.DictReader(io.StringIO(written))
    assert row["text"].replace("'", "") == text
    assert row["urls"].endswith("/a;%3D4+4;b")


def test_an_article_without_an_address_is_still_credited():
    source = Source("", "", "", "2024-01-09T00:00:00+00:00", "It is.")
    timeline = replace(TIMELINE, entries=[replace(TIMELINE.entries[0], sources=(source,))])
    assert "[article of 2024-01-09]" in render(timeline, "text")


def test_a_revised_entry_does_not_show_as_new_in_a_feed(service):
    def items():
        feed = atom_feed(service, None, "http://127.0.0.1:8000", "http://127.0.0.1:8000/feed.atom")
        return {
            (e.id, e.published): e.title
            for e in feedparser.parse(io.BytesIO(feed.encode())).entries
        }

    tracked = news.follow(service)
    before = items()
    correcting.correct_entry(
        service, tracked, news.entries(service, tracked)[0], "reword", "New words."
    )
    assert len(before) == 5
    after = items()
    assert [after[key] for key in after.keys() - before.keys()] == ["Corrected: New words."]
    assert before.keys() <= after.keys()
    assert "New words." in items().values()


def test_a_feed_reader_files_an_old_events_correction_under_today(service):
    tracked = news.follow(service)
    service.clock = lambda: datetime(2030, 5, 6, 7, tzinfo=UTC)
    first = news.entries(service, tracked)[0]
    correcting.correct_entry(service, tracked, first, "reword", "New words.")
    feed = atom_feed(service, None, "http://127.0.0.1:8000", "http://127.0.0.1:8000/feed.atom")
    correction, *_ = feedparser.parse(io.BytesIO(feed.encode())).entries
    assert correction.title == "Corrected: New words."
    assert correction.published == "2030-05-06T07:00:00+00:00"
    assert "2024-01-09: Corrected" in correction.content[0].value
