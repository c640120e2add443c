from datetime import UTC, date, datetime, timedelta, timezone
from urllib.parse import parse_qsl, urlsplit

import pytest

from ingest.feeds.search import (
    Hit,
    Throttled,
    gdelt_url,
    google_news_url,
    parse_gdelt,
    parse_google_news,
)
from newstext import Entity, Problem

NOON = datetime(2024, 3, 5, 12, tzinfo=timezone(timedelta(hours=2)))
QUILL = Entity("Mara Quill", ("Quill", "Mara J. Quill", "Mayor Mara Quill"))


def asked(url):
    return dict(parse_qsl(urlsplit(url).query))


def test_gdelt_is_asked_in_utc_for_an_hour_or_more():
    assert asked(gdelt_url(QUILL, NOON, NOON)) == {
        "query": '("mara quill" OR "mara j quill")',
        "mode": "artlist",
        "format": "json",
        "maxrecords": "250",
        "sort": "datedesc",
        "startdatetime": "20240305090000",
        "enddatetime": "20240305100000",
    }


@pytest.mark.parametrize(
    ("entity", "query"),
    [
        (Entity("Kelp, Inc.", kind="organization"), "kelp"),
        (Entity("Port Bureau", ("PB", "PBX"), "organization"), '"port bureau"'),
        (Entity("AT&T", ("AT&T Inc.", "H&M"), "organization"), '"at t inc"'),
        (Entity("WHO", ("World Health Office",), "organization"), '"world health office"'),
        (Entity("PBX", ("Port Bureau",), "organization"), '(pbx OR "port bureau")'),
        (Entity('Al" OR (x) -y site:z&mode=b'), '"al or x y site z mode b"'),
        (Entity("Zoë O’Marsh"), '"zoë o\'marsh"'),
    ],
)
def test_names_stay_text_in_a_query(entity, query):
    assert asked(gdelt_url(entity, NOON, NOON))["query"] == query


def test_a_registers_name_is_searched_for_as_papers_write_it():
    names = {
        Entity("Quill, Mara"): '"mara quill"',
        Entity("Halvex Energy A/S", kind="organization"): '"halvex energy"',
    }
    for entity, phrase in names.items():
        assert asked(gdelt_url(entity, NOON, NOON))["query"] == phrase


def test_a_name_without_words_is_refused():
    with pytest.raises(Problem, match="no words"):
        google_news_url(Entity("?!"))
    with pytest.raises(Problem, match="add an alias"):
        gdelt_url(Entity("H&M"), NOON, NOON)


def test_gdelts_illegal_characters_and_odd_rows_spoil_nothing():
    body = (
        b'{"articles": [{"url": "https://a.example/1", "seendate": "20240305T031500Z",'
        b'"title": "Quill\\\'s\x02 plan ( $ 5 ) passes , barely", "domain": "a.example"}, 7,'
        b'{"url": "https://a.example/2", "seendate": "20240305T031500Z", "language": "Spanish"},'
        b'{"url": "file:///x", "seendate": "20240305T031500Z"}, {"url": "https://a.example/3"}]}'
    )
    seen = datetime(2024, 3, 5, 3, 15, tzinfo=UTC)
    title = "Quill's plan ($5) passes, barely"
    assert parse_gdelt(body) == [
        Hit(title, seen, "a.example", url="https://a.example/1"),
        Hit("", seen, "", url="https://a.example/2", language="Spanish"),
    ]
    assert parse_gdelt(b"{}") == []


@pytest.mark.parametrize(
    ("body", "message", "again"),
    [
        (b"Please limit requests to one every 5 seconds", "fewer requests", True),
        (b"The specified phrase is too short.\n", "phrase is too short", False),
        (b"\n", "answered with nothing", False),
        (b'{"articles": [{"url": "ht', "cut off", False),
    ],
)
def test_gdelts_refusals(body, message, again):
    with pytest.raises(Problem, match=message) as caught:
        parse_gdelt(body)
    assert isinstance(caught.value, Throttled) == again


def test_google_gets_dates_or_a_span_never_both():
    dated = asked(google_news_url(QUILL, date(2024, 3, 1), date(2024, 3, 9)))
    assert dated == {
        "q": '"mara quill" OR "mara j quill" after:2024-03-01 before:2024-03-09',
        "hl": "en-US",
        "gl": "US",
        "ceid": "US:en",
    }
    assert asked(google_news_url(QUILL, days=3))["q"].endswith('quill" when:3d')


def test_google_gives_headline_outlet_and_date_but_no_link():
    items = "".join(
        f"<item><title>{title}</title><link>https://news.example/rss/articles/CBMi</link>"
        f"<pubDate>{day}</pubDate><source url='https://a.example'>A - B</source></item>"
        for title, day in [
            ("Quill wins - A - B", "Tue, 05 Mar 2024 10:00:00 GMT"),
            ("Quill wins - again", "Tue, 05 Mar 2024 10:00:00 GMT"),
            ("Undated", ""),
        ]
    )
    assert parse_google_news(f"<rss><channel>{items}</channel></rss>".encode()) == [
        Hit(title, NOON, "A - B", site="https://a.example")
        for title in ("Quill wins", "Quill wins - again")
    ]


@pytest.mark.parametrize("body", [b"<html><p>Before you continue</p></html>", b"<rss><chan", b""])
def test_a_page_from_google_is_not_an_empty_result(body):
    with pytest.raises(Problem, match="refusing"):
        parse_google_news(body)
