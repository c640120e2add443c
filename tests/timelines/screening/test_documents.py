import csv
import io
import zipfile
from dataclasses import replace

import docx
import openpyxl
import pytest
from docx.table import Table

import timelines
from newstext import Entity
from tests.timelines import commands, news
from tests.timelines.editor_stand_in import batch_answers, faithful
from tests.timelines.screening.court import ACCUSED, ARCHIVE, CONVICTED, FIRM, article, stock
from tests.timelines.screening.test_editor import LINE, editor, finding


@pytest.fixture
def run(service):
    stock(service)
    return lambda *arguments: commands.timelines(service.settings.home, *arguments)


def text_of(path):
    parts = []
    for block in docx.Document(path).iter_inner_content():
        rows = block.rows if isinstance(block, Table) else ()
        parts += [cell.text for row in rows for cell in row.cells] if rows else [block.text]
    return "\n".join(parts)


def is_in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_a_list_gives_a_workbook_and_a_bad_row_stops_no_other(run, tmp_path):
    listing, book = tmp_path / "names.csv", tmp_path / "names.xlsx"
    rows = [f"{FIRM},company,", "Helen Marsh,person,A judge", "Ann Lee,robot,", "=Nobody Atall,,"]
    listing.write_text("\n".join(["name,kind,description", *rows]))
    done = run("screen", ACCUSED, "--from", listing, "--output", book)
    assert done.status == 1 and "line 4" in done.err

    sheets = openpyxl.load_workbook(book)
    assert [row[:2] for row in sheets["Names"].iter_rows(min_row=2, values_only=True)] == [
        (ACCUSED, "Adverse"),
        (FIRM, "Adverse"),
        ("Helen Marsh", "Nothing adverse"),
        ("=Nobody Atall", "Not in the archive"),
    ]
    assert sheets["Names"]["A5"].data_type == "s"
    first = dict(zip(*sheets["Findings"].iter_rows(max_row=2, values_only=True), strict=True))
    assert (first["Standing"], first["Link"]) == ("convicted", CONVICTED.url)
    about = dict(sheets["About"].iter_rows(values_only=True))
    assert about["Rests on"].startswith("4 articles from 2 outlets, published from 6 Mar 2024")


def test_json_and_csv_have_every_name(run):
    [subject, absent] = run("screen", ACCUSED, "Nobody Atall", "--format", "json").json()[
        "subjects"
    ]
    assert (subject["verdict"], subject["articles"], subject["unread"]) == ("adverse", 2, 0)
    told = {"risk": "financial-crime", "date": "2024-06-19", "precision": "day"}
    assert told.items() <= subject["findings"][0].items()
    assert absent["verdict"] == "no-coverage"
    rows = csv.DictReader(
        io.StringIO(run("screen", ACCUSED, "Nobody Atall", "--format", "csv").out)
    )
    assert [row["standing"] for row in rows] == ["convicted", "charged", ""]


def test_a_dismissal_and_its_note_are_shown_until_it_is_taken_back(run):
    [found] = run("screen", FIRM, "--format", "json").json()["subjects"][0]["findings"]
    assert (
        run("dismiss", FIRM, found["id"], "--reason", "not-them", "--note", "A twin.").status == 0
    )
    shown = run("screen", FIRM).out
    assert "NOTHING ADVERSE" in shown and "Dismissed as not them. A twin." in shown
    assert run("dismiss", FIRM, found["id"], "--undo").status == 0
    assert f"{FIRM}: ADVERSE" in run("screen", FIRM).out
    assert "has no finding" in run("dismiss", FIRM, "0000", "--reason", "not-them").err


@pytest.mark.parametrize("is_followed", [False, True])
def test_a_report_opens_with_what_counts_against_its_subject(service, run, tmp_path, is_followed):
    if is_followed:
        news.follow(service, [], Entity(ACCUSED))
    assert run("report", ACCUSED, "--output", tmp_path / "vasko.docx").status == 0
    text = text_of(tmp_path / "vasko.docx")
    assert is_in_order(
        text,
        *("\nSummary\n", "Adverse:", "A jury convicted Oren Vasko", "Rests on: 4 articles"),
        *("Named in: 2 articles", "\nFindings\n", "\nTimeline\n", "\nConnections\n"),
        *("\nSources\n", CONVICTED.url),
    )


def test_a_report_on_a_name_that_is_absent_does_not_read_as_clean(run, tmp_path):
    run("report", "Nobody Atall", "--output", tmp_path / "nobody.docx")
    text = text_of(tmp_path / "nobody.docx")
    assert "Not in the archive" in text and "Nothing adverse" not in text and "None." not in text


@pytest.mark.parametrize("kind", [b"ml.document.main+xml", b"ml.template.main+xml"])
def test_a_template_keeps_its_header_and_needs_none_of_our_styles(run, tmp_path, kind):
    letterhead, packed = docx.Document(), io.BytesIO()
    letterhead.sections[0].header.paragraphs[0].text = "Harbour Advisers"
    for name in ("Title", "Heading 1", "Heading 2"):
        letterhead.styles[name].delete()
    letterhead.save(packed)
    with zipfile.ZipFile(packed) as old, zipfile.ZipFile(tmp_path / "ours", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"ml.document.main+xml", kind))
    path = tmp_path / "both.docx"
    assert not run(
        "report", ACCUSED, FIRM, "--output", path, "--template", tmp_path / "ours"
    ).status
    assert docx.Document(path).sections[0].header.paragraphs[0].text == "Harbour Advisers"
    assert "$180 million" in text_of(path)


def test_what_cannot_be_done_is_refused_with_its_cause(run, tmp_path):
    (notes := tmp_path / "notes.docx").write_text("plain text")
    output = tmp_path / "x.docx"
    for arguments, cause in (
        (["report", ACCUSED, "--output", output, "--template", notes], "no Word file"),
        (["report", ACCUSED, "--output", output, "--template", tmp_path / "gone"], "gone"),
        (["report", ACCUSED, "--output", tmp_path / "x.csv"], ".docx"),
        (["screen", ACCUSED, "--format", "xlsx"], "needs a file"),
        (["screen", "--tag", "unknown"], "No name has the tag"),
        (["screen"], "from 1 to 1,000 names"),
    ):
        done = run(*arguments)
        assert done.status and cause in done.err, done.err
    assert not output.exists()


def test_in_three_batches_an_editor_writes_a_summary_that_is_checked(run, tmp_path, monkeypatch):
    def model(body):
        name = body["response_format"]["json_schema"]["name"]
        if name != "summary":
            return editor([finding()])(body) if name == "findings" else faithful(body)
        said = ["Oren Vasko was a finance director.", "Oren Vasko fled to Panama."]
        return {"sentences": [{"cites": [1], "text": text} for text in said]}

    monkeypatch.setenv("TIMELINES_EDITOR", "batch")
    requests, answers, path = (tmp_path / name for name in ("asked", "answered", "vasko.docx"))
    for _ in range(3):
        assert "has yet to answer" in run("report", ACCUSED, "--output", path).err
        run("editor", "export", requests)
        assert batch_answers(requests, answers, model)
        run("editor", "import", answers)
    assert "has yet to answer" not in run("report", ACCUSED, "--output", path).err
    summary = text_of(path).partition("\nFindings\n")[0]
    assert is_in_order(summary, LINE, "Oren Vasko was a finance director. [")
    assert "Panama" not in text_of(path)


def test_an_exported_timeline_says_what_it_rests_on(service, tmp_path):
    foreign = replace(article("2024-07-01", "Oren Vasko"), text="Орен Васко не был в суде. " * 9)
    tracked = news.follow(service, [*ARCHIVE, foreign], Entity(ACCUSED))
    timelines.export(timelines.timeline(service, tracked), tmp_path / "vasko.docx")
    text = text_of(tmp_path / "vasko.docx")
    assert "Rests on: 5 articles from 2 outlets, published from 6 Mar 2024 to 10 Sep 2024." in text
    assert "Named in: 3 articles" in text and "Of these, 1 could not be read." in text
    assert "Not read: 1 article in a language that is not read" in text
