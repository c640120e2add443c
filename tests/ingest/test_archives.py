"""The same three stories, in each form in which an archive may come."""

import gzip
import io
import json
import zipfile
from datetime import date, datetime

import docx
import openpyxl
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from ingest.files import BadRow, FileReader, read_articles
from ingest.listing import Item
from newstext import Article, Problem
from tests.ingest.newsroom import page
from tests.ingest.test_odd_pages import CASES

ROWS = json.loads((CASES / "event-registry.json").read_bytes())["articles"]["results"]
STORIES = [(date.fromisoformat(row["date"]), row["title"], row["body"]) for row in ROWS]


def saved(day, title, text):
    head = f'<meta property="article:published_time" content="{day}">'
    return page(title, text.split("\n\n"), head).encode()


def workbook(path):
    book = openpyxl.Workbook()
    for row in [["Cuttings"], [], [None, "Date", "Headline", "Body"]]:
        book.active.append(row)
    for story in STORIES:
        book.active.append([None, *story])
    book.create_sheet("Empty")
    book.save(path)


def parquet(path):
    arrow = pytest.importorskip("pyarrow")
    rows = [
        {"date": datetime(d.year, d.month, d.day, 9), "title": title, "text": text, "image": b"x"}
        for d, title, text in STORIES
    ]
    pytest.importorskip("pyarrow.parquet").write_table(arrow.Table.from_pylist(rows), path)


def warc(path, packed=True):
    answers = [("200 OK", "text/html; charset=utf-8", saved(*story)) for story in STORIES]
    answers[:0] = [("200 OK", "image/png", b"x"), ("404 Not Found", "text/html", b"<p>No.")]
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=packed)
        for number, (status, kind, body) in enumerate(answers):
            headers = StatusAndHeaders(status, [("Content-Type", kind)], "HTTP/1.1")
            record = writer.create_warc_record(
                f"https://daily.test/{number}", "response", io.BytesIO(body), http_headers=headers
            )
            writer.write_record(record)


def nexis_lines():
    yield from ["Date and Time: Monday, July 1, 2024", "Documents (3)", "1. Quill to lead"]
    for day, title, text in STORIES:
        yield from ["", title, "Ansel Courier", f"{day:%B} {day.day}, {day:%Y %A} 9:15 AM GMT"]
        yield from ["Copyright 2024 Ansel Courier", "Length:\xa0120 words", "Body", ""]
        yield from [*text.split("\n\n"), "Load-Date:\xa0July 1, 2024", "End of Document"]


def nexis_word(path):
    document = docx.Document()
    for line in nexis_lines():
        document.add_paragraph(line)
    document.save(path)


def nexis_rich_text(path):
    body = "\\par\n".join(nexis_lines()).replace("\xa0", "\\~")
    path.write_text(f"{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Arial;}}}}{body}\\par}}")


def nexis_zip(path):
    nexis_word(path)
    word = path.read_bytes()
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("../Files (3).DOCX", word)
        archive.writestr("__MACOSX/._Files (3).DOCX", b"x")


def news_please(path):
    (path / "daily.test").mkdir(parents=True)
    for day, title, text in STORIES:
        row = {"authors": [], "date_download": "2025-01-01 10:00:00", "text": None}
        row |= {"date_publish": f"{day} 09:00:00", "title": title, "maintext": text}
        (path / f"daily.test/{day}.json").write_text(json.dumps(row, indent=4))


def mixed_folder(path):
    path.mkdir()
    (path / "1.html.gz").write_bytes(gzip.compress(saved(*STORIES[0])))
    (path / "2.txt").write_text("{1}\r\nBy Ann Lee\r\n{0:%d %B %Y}\r\n\r\n{2}".format(*STORIES[1]))
    (path / f"3-{STORIES[2][0]}.md").write_text("# {1}\n\n{2}".format(*STORIES[2]))
    (path / ".DS_Store").write_bytes(b"\0")


def pages_of_answers(path):
    rows = [{"publish_date": str(d), "title": title, "text": text} for d, title, text in STORIES]
    path.write_text("".join(f"{json.dumps({'stories': [row]})}\n" for row in rows))


WRITERS = [workbook, parquet, warc, nexis_word, nexis_rich_text, nexis_zip, news_please]


@pytest.mark.parametrize("write", [*WRITERS, mixed_folder, pages_of_answers])
def test_each_form_gives_the_stories(tmp_path, write):
    write(path := tmp_path / "archive")
    assert [(a.day, a.title, a.text) for a in read_articles(path)] == STORIES


@pytest.mark.parametrize("name", ["guardian.json", "event-registry.json", "html-in-a-column.csv"])
def test_exports_give_the_stories(name):
    found = [
        (a.day, a.title, a.text.replace("health & safety", "harbour safety"))
        for a in read_articles(CASES / name)
    ]
    assert found == STORIES


def test_newsapi_gives_its_summary_in_place_of_a_stump():
    found = [article.text for article in read_articles(CASES / "newsapi.json")]
    assert found == [text.partition("\n")[0] for _, _, text in STORIES]


def test_a_live_blog_in_an_export_is_read_post_by_post(tmp_path):
    body = (CASES / "live-blog.html").read_text().partition("</h1>")[2]
    row = {"type": "liveblog", "webPublicationDate": "2024-06-03", "fields": {"body": body}}
    (path := tmp_path / "a.json").write_text(json.dumps(row))
    assert [article.day.day for article in read_articles(path)] == [5, 4, 3]


def test_a_table_without_text_says_so_and_gives_links_if_asked(tmp_path):
    (path := tmp_path / "cloud.csv").write_text(
        "id,media_name,publish_date,title,url\n7,daily.test,2024-06-03,Quill,https://daily.test/a\n"
    )
    with pytest.raises(Problem, match=r"id, media_name, .*none for the articles' text.*--fetch"):
        list(read_articles(path))
    [link] = FileReader(links=True).read(path, lambda *_: None)
    assert link == Item("https://daily.test/a", "Quill", link.published)
    assert link.published.day == 3


def test_what_a_folder_leaves_out_is_listed(tmp_path):
    mixed_folder(path := tmp_path / "folder")
    (path / "notes.txt").write_text("She resigned on Monday.")
    (path / "rows.jsonl").write_text('\n{"title": "Quill", "date": "2024-06-03"}')
    (path / "scan.pdf").write_bytes(b"%PDF-1.4")
    *articles, notes, rows, scan = read_articles(path)
    assert len(articles) == 3
    assert notes.cause.startswith("notes.txt: it has text but no date")
    assert rows.cause == "rows.jsonl, line 2: 'text' is missing or empty: the row has title, date"
    assert scan.cause.startswith("scan.pdf: it is a PDF file")


def test_a_bad_row_of_a_workbook_names_its_sheet_and_row(tmp_path):
    workbook(path := tmp_path / "a.xlsx")
    book = openpyxl.load_workbook(path)
    book.active.append([None, "soon", "", "It rained."])
    book["Empty"].append(["Headline", "Date"])
    book.save(path)
    *_, row, sheet = read_articles(path)
    assert row.described("a").startswith("a, sheet Sheet, line 7: 'soon' is not a date")
    assert "sheet Empty: it has the columns Headline, Date, but none" in sheet.described("a")


@pytest.mark.parametrize(
    "write", [workbook, parquet, nexis_word, warc, lambda path: warc(path, packed=False)]
)
def test_a_file_that_is_cut_off_says_so_and_gives_no_half_article(tmp_path, write):
    write(path := tmp_path / "archive")
    path.write_bytes(path.read_bytes()[:-200])
    try:
        *articles, last = read_articles(path)
    except Problem as problem:
        articles, last = [], BadRow(0, str(problem))
    assert "cut off" in last.cause or "damaged" in last.cause
    assert all(isinstance(a, Article) and (a.day, a.title, a.text) in STORIES for a in articles)
