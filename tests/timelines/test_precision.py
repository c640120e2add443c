"""No view makes a date surer than it is, or passes a model's words off as a source's."""

import csv
import io
import json
from dataclasses import replace
from datetime import UTC, date, datetime

import docx
import openpyxl
import pytest

from summarize import Entry, Source
from tests.timelines.web.serving import MARA, client_of, page_of, texts
from timelines.alerts import bodies
from timelines.formats import files, render
from timelines.names import tracking
from timelines.reading.dossiers import Dossier
from timelines.reading.narrowing import View
from timelines.store.updates.change_log import Change

NOW = datetime(2024, 11, 20, tzinfo=UTC)
MODEL = "worded by a language model"
SOURCES = tuple(
    Source(
        f"https://{n}.example/", f"{n}.example", "Quill", f"2024-11-{19 - n}T09:00Z", f"Said {n}."
    )
    for n in range(8)
)
ENTRIES = [
    Entry("a", date(2021, 1, 1), "Quill joined.", 0.5, SOURCES[7:], precision="year"),
    Entry(
        "b", date(2024, 9, 1), "Quill was sued.", 0.5, SOURCES, "legal", (), "month", "edited", 2
    ),
    Entry("c", date(2024, 9, 1), "Quill spoke.", 0.4, SOURCES[7:]),
    Entry("d", date(2024, 11, 12), "Quill left.", 0.5, SOURCES[7:], precision="reported"),
]
UNSURE = ["2021", "September 2024", "by 12 Nov 2024"]
SHOWN = ["2021", "September 2024", "1 Sep 2024", "by 12 Nov 2024"]
TIMELINE = Dossier("mara-quill", "Mara Quill", 1, NOW, ENTRIES)


@pytest.mark.parametrize("format", ["text", "markdown", "atom"])
def test_text_has_only_the_sure_day_as_a_day(format):
    written = render(TIMELINE, format)
    assert all(when in written for when in UNSURE)
    assert (written.count("2024-09-01"), "2021-01-01" in written) == (1, False)
    assert written.count(MODEL) == 1


def test_tables_keep_their_dates_and_say_how_to_read_them():
    rows = list(csv.DictReader(io.StringIO(render(TIMELINE, "csv"))))
    frame = TIMELINE.to_frame()
    assert [row["when"] for row in rows] == list(frame["when"]) == SHOWN
    assert [rows[1][key] for key in ("date", "precision", "wording")] == [
        "2024-09-01",
        "month",
        "edited",
    ]
    assert list(frame["precision"]) == ["year", "month", "day", "reported"]
    assert all(part in TIMELINE._repr_html_() for part in (*SHOWN, MODEL))


def test_timelinejs_gets_no_invented_day():
    events = json.loads(render(TIMELINE, "timelinejs"))["events"]
    assert [len(one["start_date"]) for one in events] == [1, 2, 3, 3]
    assert [one["display_date"] for one in events if "display_date" in one] == UNSURE


def test_word_and_excel():
    [table] = docx.Document(io.BytesIO(files.as_bytes([TIMELINE], "docx"))).tables
    assert [row.cells[0].text for row in table.rows[1:]] == SHOWN
    assert [MODEL in row.cells[1].text for row in table.rows[1:]] == [False, True, False, False]
    sheet = openpyxl.load_workbook(io.BytesIO(files.as_bytes([TIMELINE], "xlsx")))["Events"]
    formats = [cell.number_format for cell in sheet["B"][1:]]
    assert formats == ["yyyy", "mmmm yyyy", "yyyy-mm-dd", '"by "d mmm yyyy']
    assert MODEL in sheet["J3"].value


def test_slack():
    change = Change(1, "announced", "mara-quill", "Mara Quill", 1, ENTRIES[1], NOW)
    text = bodies._slack(change, "")["text"]
    assert text.startswith("Mara Quill, September 2024: ")
    assert text.endswith(MODEL)


@pytest.mark.parametrize("format", ["markdown", "atom", "timelinejs"])
def test_a_narrowed_file_says_so(format):
    narrowed = replace(TIMELINE, view=View(since=date(2020, 1, 1), type="legal"))
    assert "Only events from 1 Jan 2020, of the type legal" in render(narrowed, format)
    assert "Only events" not in render(TIMELINE, format)


@pytest.mark.parametrize(
    "path", [MARA, f"{MARA}/embed", f"{MARA}/print", "/side-by-side?name=mara-quill"]
)
def test_pages(service, monkeypatch, path):
    tracking.follow(service, "Mara Quill")
    monkeypatch.setattr("timelines.reading.research._look", lambda *_: TIMELINE)
    page = page_of(client_of(service).get(path))
    assert sorted(texts(page, ".timeline time, .handover time, .beside time")) == sorted(SHOWN)
    if path.endswith("print"):
        assert sum(MODEL in note for note in texts(page, ".events .meta")) == 1
    else:
        assert texts(page, ".timeline .badge, .beside .badge").count("Edited") == 1
    if "side" not in path:
        assert all(source.sentence in page.text_content() for source in ENTRIES[1].basis)
