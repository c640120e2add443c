import csv
import gzip
import json
from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.dates.published import read_time
from ingest.feeds.opml import ListedFeed, read_opml, starter_list, write_opml
from ingest.feeds.reading import read_listing
from ingest.feeds.sitemaps import newest, within
from newstext import Problem
from tests.ingest.newsroom import item, rss, sitemap

NOW = datetime(2024, 3, 5, 12, tzinfo=UTC)
URL = "https://daily.test/feeds/all"


def read(text):
    return read_listing(text.encode(), URL, now=NOW)


def test_real_feeds_give_their_count_link_title_and_time(shared_data):
    with (shared_data / "feeds/expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        body = (shared_data / "feeds" / row["file"]).read_bytes()
        if row["items"] == "0":
            with pytest.raises(Problem, match="cut off"):
                read_listing(body)
            continue
        items = read_listing(body).items
        first = items[0]
        time = f"{first.time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if first.time else "none"
        assert (len(items), first.title or "none") == (int(row["items"]), row["first_title"])
        assert time == row["first_published"]
        assert first.url == row["first_link"] or f"({first.url}) is equally right" in row["note"]


def test_real_sitemaps_and_opml_give_their_counts(shared_data):
    sitemaps = sorted((shared_data / "feeds/sitemaps").iterdir())
    assert [len(read_listing(path.read_bytes()).items) for path in sitemaps] == [0, 4, 74, 6, 3, 22]
    lists = sorted((shared_data / "feeds/opml").iterdir())
    assert [len(read_opml(path.read_bytes())[0]) for path in lists] == [207, 207, 36, 11]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2016/6/29 15:07:41", "2016-06-29T15:07:41+00:00"),
        ("Wed, 29 Jun 2016 15:07:41 CEST", "2016-06-29T15:07:41+02:00"),
        ("Wed,29 Jun 2016 4:7:1 GMT+9", "2016-06-29T04:07:01+09:00"),
        ("mar., 12 déc. 2023 08:00:00 +0100", "2023-12-12T08:00:00+01:00"),
        ("Di, 3 Okt 2023 08:00:00 +0200", "2023-10-03T08:00:00+02:00"),
        ("3 juillet 2023 08:00", "2023-07-03T08:00:00+00:00"),
        ("Lundi, 5 Juin, 2023 - 12:00", "2023-06-05T12:00:00+00:00"),
        ("Mon, 05 Jun 2023 12:00:00 MEST", "2023-06-05T12:00:00+02:00"),
        ("terça-feira, 5 de março de 2024 9:30", "2024-03-05T09:30:00+00:00"),
        ("mar, 6 giu 2023 08:00:00 +0200", "2023-06-06T08:00:00+02:00"),
        ("1er août 2023 à 12:00", "2023-08-01T12:00:00+00:00"),
        ("8. Jänner 2024 um 12:00 Uhr", "2024-01-08T12:00:00+00:00"),
        ("di, 5 maa 2024 08:00:00 +0100", "2024-03-05T08:00:00+01:00"),
        ("3 jui 2024", None),
        ("3 Marketing 2024", None),
        ("3 gestern 2024", None),
        ("Sat, Dec 16 2023 02:02:33 PM", "2023-12-16T14:02:33+00:00"),
        ("2025-03-05T12:00:00Z", None),
        ("Thu, 01 Jan 1970 00:00:00 GMT", None),
        ("03/02/2024", None),
        ("yesterday", None),
    ],
)
def test_a_date_is_right_or_absent(written, meant):
    time = read_time(written, NOW)
    assert (time and time.isoformat()) == meant


@pytest.mark.parametrize(
    ("feed", "link"),
    [
        (rss(item("../a")), "https://daily.test/a"),
        ('<feed xml:base="/en/"><entry xml:base="x/"><link href="a"/></entry></feed>', "https://daily.test/en/x/a"),
        (rss(item(guid="https://daily.test/a")), "https://daily.test/a"),
        (rss(item(guid="1234")), ""),
        (rss(item("javascript:alert(1)")), ""),
        (rss("<item><link>https://daily.test/?a=1&b=2</link></item>"), "https://daily.test/?a=1&b=2"),
        (rss(item("https://daily.test/?a=1&copy=2&reg=3")), "https://daily.test/?a=1&copy=2&reg=3"),
        ("<urlset><url><loc>/a?b=1&c=2</loc></url></urlset>", "https://daily.test/a?b=1&c=2"),
        (json.dumps({"items": [{"id": 7, "url": "/a", "title": None}]}), "https://daily.test/a"),
    ],
)  # fmt: skip
def test_links_are_resolved_and_only_to_the_web(feed, link):
    assert [found.url for found in read(feed).items] == [link]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "koi8-r"])
def test_encodings_give_the_same_text(encoding):
    feed = f'<?xml version="1.0" encoding="{encoding}"?>' + rss(item("/a", "Новый причал"))
    assert read_listing(gzip.compress(feed.encode(encoding)), URL).items[0].title == "Новый причал"


@pytest.mark.parametrize("whole", [rss(item("/a"), item("/bcd")), sitemap({"/a": "", "/bcd": ""})])
def test_a_cut_off_document_keeps_its_whole_items(whole):
    listing = read(whole[: whole.index("/bcd") + 2])
    assert [found.url for found in listing.items] == ["https://daily.test/a"]
    assert "cut off" in listing.warning


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ('<!DOCTYPE rss [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + rss(), "other entities"),
        ('<!DOCTYPE urlset [<!ENTITY a SYSTEM "other.xml">]>' + sitemap({}), "refer to files"),
        (f'<!DOCTYPE rss [<!ENTITY a "{"x" * 9000}">]>' + rss("&a;" * 200), "expand to more"),
        (rss("<a>" * 300), "nested more than 200"),
        ('{"items":' + "[" * 200_000, "nested too deeply"),
        (rss("<item></item>" * 10_001), "more than 10,000 items"),
        ("<urlset>" + "<url></url>" * 50_001 + "</urlset>", "more than 50,000"),
        ("<!doctype html><html><p>Hello", "a web page"),
        (" ", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_limits_and_other_documents_are_refused_by_name(document, cause):
    with pytest.raises(Problem, match=cause):
        read(document)


def test_a_plain_entity_is_read():
    feed = '<!DOCTYPE rss [\n<!ENTITY town "Saltby">\n]>\n' + rss(
        "<item><title>&town;</title></item>"
    )
    assert read(feed).items[0].title == "Saltby"


PIECES = [
    "<rss>", "</rss>", "<feed>", "<urlset>", "</urlset>", "<url><loc>", "</loc></url>", "<item>",
    "</item>", "<entry>", "</entry>", "<link>", "</link>", "<link href='http://[' />", "<title>",
    "<ttl>", "<guid>", "http://a:b/", "&#xD800;", "&#99999999999;", "<![CDATA[", "]]>", "<!--",
    "\0", "é", "<pubDate>", "</pubDate>", "0000-00-00", "<content type='xhtml'>", "<opml>",
    "<outline xmlUrl='", "'", ">", '{"items": [', "{}", "]}",
]  # fmt: skip


@given(
    st.sampled_from(["<rss>", "<feed>", "<urlset>", "<opml>", ""]),
    st.lists(st.sampled_from(PIECES)),
)
def test_any_input_gives_web_links_or_a_problem(root, pieces):
    text = root + "".join(pieces)
    with suppress(Problem):
        assert all(found.url[:4] in ("", "http") for found in read(text).items)
    with suppress(Problem):
        assert all(feed.url.startswith("http") for feed in read_opml(text.encode())[0])


def test_a_poll_takes_the_newest_and_a_period_takes_its_own():
    months = {f"/map-2023-{month:02}.xml": "" for month in range(1, 13)}
    index = read(sitemap({**months, "/tag-map.xml": "2024-03-01"}, index=True))
    assert [found.url[-6:-4] for found in newest(index)] == ["12", "11", "10", "09", "08"]
    period = (date(2023, 2, 20), date(2023, 3, 2))
    assert [found.url[-6:-4] for found in within(index, period)] == ["02", "03"]
    pages = {"/2023/02/21/edited": "2024-01-01", "/in": "2023-03-02", "/out": "2023-03-03"}
    assert [found.url[-2:] for found in within(read(sitemap(pages)), period)] == ["ed", "in"]


def test_opml_goes_out_and_comes_back():
    feeds = [ListedFeed("https://daily.test/?a=1&copy=2", 'Q&A <"late"> l’été')]
    assert read_opml(write_opml(feeds).encode()) == (feeds, [])
    assert len(read_opml(starter_list())[0]) == 12


def test_opml_as_readers_really_write_it():
    feeds, faults = read_opml(
        """<opml><body><outline text="Folder">
        <OUTLINE TEXT='A > B & C' XMLURL=' feed://a.test/?x&y '/>
        <!-- <outline xmlUrl="https://gone.test/"/> --><outline text="Local" xmlUrl="file:///a"/>
        <outline xmlUrl="https://a.test/?x&amp;y"/></outline></body></opml>""".encode("utf-16")
    )
    assert feeds == [ListedFeed("https://a.test/?x&y", "A > B & C")]
    assert faults == ["Local has no http or https address in xmlUrl"]
