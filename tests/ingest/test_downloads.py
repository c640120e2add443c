"""The three stories as databases and crawlers export them, and files that cost too much."""

import gzip
import html
import io
import json
import textwrap
import zipfile

import brotli
import docx
import openpyxl
import pytest
import zstandard
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from ingest.files import BadRow, read_articles, rows
from newstext import Problem
from tests.ingest.test_archives import STORIES, saved

RULE = "_" * 60


def proquest():
    yield from ["Report Information from ProQuest", "March 12 2025 09:00", RULE]
    for number, (day, title, text) in enumerate(STORIES, 1):
        first, *rest = text.split("\n\n")
        yield from [f"Document {number} of 3", title, "Author: Lee, Ann", "Abstract: None."]
        yield from [f"Full text: {first}", *rest, "Subject: Ports", "Taxonomic term: None"]
        yield from [f"Title: {title}", "Publication title: Ansel Courier; Ansel", "Pages: 4"]
        yield f"Publication date: {day:%b} {day.day}, {day:%Y}"
        yield from [f"Document URL: https://database.example/doc/{number}", RULE]
    yield "Contact us at: https://database.example/help"


def lexis():
    yield from ["Download Request: All Documents: 1-3", "Source: Ansel Courier"]
    for number, (day, title, text) in enumerate(STORIES, 1):
        yield from [f"     {number} of 3 DOCUMENTS", "   Ansel Courier"]
        yield from [f"{day:%B} {day.day}, {day:%Y %A}", title, "BYLINE: Ann Lee", "LENGTH: 9 words"]
        yield from [*text.split("\n\n"), "LOAD-DATE: July 1, 2024", "Copyright 2024 Ansel Courier"]


def factiva():
    for number, (day, title, text) in enumerate(STORIES, 1):
        yield from ["News", title, "By Ann Lee", "1,120 words", f"{day.day} {day:%B %Y}", "09:15"]
        yield from ["Ansel Courier", "ANSCOU", "English", "Copyright 2024 Ansel Courier"]
        yield from [*text.split("\n\n"), f"Document ANSCOU0020240603ek630000{number}"]
    yield from ["Search Summary", "Timestamp", "12 March 2025 09:00"]


def factiva_with_codes():
    for number, (day, title, text) in enumerate(STORIES, 1):
        first, *rest = text.split("\n\n")
        yield from ["HD", title, "WC", "120 words", "PD", f"{day.day} {day:%B %Y}"]
        yield from ["SN", "Ansel Courier", "LP", first, "TD", *rest, "RE", "uk : United Kingdom"]
        yield from ["AN", f"Document ANSCOU0020240603ek630000{number}"]


def as_text(lines, path):
    path.with_suffix(".txt").write_text("\r\n\r\n".join(lines), encoding="utf-8-sig")


def as_wrapped_text(lines, path):
    as_text((textwrap.fill(line, 78, break_on_hyphens=False) for line in lines), path)


def as_page(lines, path):
    body = "".join(f"<p><span>{html.escape(line)}</span></p>\n" for line in lines)
    path.with_suffix(".html").write_text(f"<html><style>p {{}}</style><body>{body}")


def as_word(lines, path):
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(path.with_suffix(".docx"))


def as_word_table(lines, path):
    document = docx.Document()
    table = document.add_table(0, 1)
    for line in lines:
        table.add_row().cells[0].text = line
    document.save(path.with_suffix(".docx"))


def read(tmp_path, lines, write):
    write(lines, tmp_path / "Documents-2025-03-12")
    return list(read_articles(tmp_path))


@pytest.mark.parametrize(
    ("layout", "write"),
    [(lexis, as_wrapped_text), (factiva_with_codes, as_word_table)]
    + [
        (layout, write)
        for layout in (proquest, lexis, factiva, factiva_with_codes)
        for write in (as_text, as_page, as_word)
    ],
)
def test_a_download_gives_each_article_with_its_own_date(tmp_path, layout, write):
    found = read(tmp_path, layout(), write)
    assert [(a.day, a.title, a.text) for a in found] == STORIES
    assert {a.publisher for a in found} == {"Ansel Courier"}


def test_a_document_without_its_text_stops_no_other(tmp_path):
    lines = list(proquest())
    lines[7] = "Full text: Not available."
    first, *rest = read(tmp_path, lines, as_text)
    assert "has no Full text" in first.cause
    assert [one.url for one in rest] == [f"https://database.example/doc/{n}" for n in (2, 3)]


def test_nexis_uni_keeps_the_headline_its_link_and_the_time(tmp_path):
    link = r'{\field{\*\fldinst{HYPERLINK "https://database.example/7"}}{\fldrslt{Quill resigns}}}'
    end = ["Body", "Link to Image", "Mara Quill resigned.", "End of Document"]
    lines = [link, "Newstex Blogs", "Harbour Blog", "June 3, 2024 Monday 9:15 PM EST", *end]
    lines += ["A year in ports", "Port Monthly", "July 2024", *end]
    (tmp_path / "files.rtf").write_text("{\\rtf1\\ansi " + "\\par\n".join(lines) + "\\par}")
    post, feature = read_articles(tmp_path)
    assert (post.title, post.publisher, post.url, post.text, post.published.isoformat()) == (
        *("Quill resigns", "Harbour Blog", "https://database.example/7"),
        *("Mara Quill resigned.", "2024-06-03T21:15:00-05:00"),
    )
    assert (str(feature.day), feature.estimated) == ("2024-07-01", True)


@pytest.mark.parametrize("indent", [None, 4])
def test_fundus_files_articles_under_their_publishers(tmp_path, indent):
    crawled = [
        {"body": {"sections": []}, "plaintext": text, "title": title, "publishing_date": str(day)}
        for day, title, text in STORIES
    ]
    saved = {"Ansel Courier": crawled[:2], "Idle Times": [], "Coast Herald": crawled[2:]}
    (tmp_path / "crawl.json").write_text(json.dumps(saved, indent=indent))
    found = list(read_articles(tmp_path))
    assert [(a.day, a.title, a.text) for a in found] == STORIES
    assert [a.publisher for a in found] == ["Ansel Courier", "Ansel Courier", "Coast Herald"]


def test_the_lead_from_factivas_api_begins_the_text(tmp_path):
    row = {"an": "A1", "snippet": "Quill left.", "body": "She is 50.", "source_name": "Courier"}
    (tmp_path / "a.json").write_text(json.dumps(row | {"publication_datetime": 1717405200000}))
    [article] = read_articles(tmp_path)
    assert (article.text, str(article.day)) == ("Quill left.\n\nShe is 50.", "2024-06-03")


def test_a_warc_file_may_be_gzipped_whole_and_its_pages_packed_in_any_way(tmp_path):
    packers = {"br": brotli.compress, "zstd": zstandard.compress, "gzip": gzip.compress}
    writer = WARCWriter(file := io.BytesIO(), gzip=False)
    for story, (name, pack) in zip(STORIES, packers.items(), strict=True):
        stated = [("Content-Type", "text/html"), ("Content-Encoding", name)]
        headers, body = StatusAndHeaders("200 OK", stated, "HTTP/1.1"), pack(saved(*story))
        writer.write_record(
            writer.create_warc_record(
                f"https://daily.test/{name}", "response", io.BytesIO(body), http_headers=headers
            )
        )
    (tmp_path / "crawl.warc.gz").write_bytes(gzip.compress(file.getvalue()))
    assert [(a.day, a.title, a.text) for a in read_articles(tmp_path)] == STORIES


@pytest.mark.parametrize(("cells", "padding"), [(290_000, 0), (400_000, 30_000)])
def test_a_workbook_of_countless_empty_cells_is_refused(tmp_path, cells, padding):
    openpyxl.Workbook().save(plain := io.BytesIO())
    path, row = tmp_path / "wide.xlsx", b"<sheetData><row>" + b"<c/>" * cells + b"</row>"
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, part + row * ("sheet1" in name))
        new.writestr("padding", b"x" * padding, zipfile.ZIP_STORED)
    with pytest.raises(Problem, match="300,000 XML tags in one row, or 20 for each"):
        list(read_articles(path))


def test_blank_lines_are_passed_over_up_to_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "MAX_BLANK_LINES", 10)
    row, path = "It rained.,2024-03-05\n", tmp_path / "a.csv"
    path.write_text("text,date\n" + ",\n" * 10 + "Snow,soon\n" + row + "\n" * 11 + row)
    bad, good, cut = read_articles(path)
    assert (bad.line, good.text) == (12, "It rained.")
    assert isinstance(cut, BadRow) and "limit of 10 blank lines" in cut.cause


def test_a_long_text_in_html_is_not_cut(tmp_path):
    row = {"date": "2024-03-05", "text": f"<p>{'It rained. ' * 30_000}</p><p>Quill left.</p>"}
    (tmp_path / "a.json").write_text(json.dumps(row))
    assert next(read_articles(tmp_path)).text.endswith("Quill left.")
