"""Word and Excel files as LibreOffice reads them, and timelines in a notebook."""

import csv
import os
import shutil
import subprocess
from dataclasses import replace
from datetime import UTC, date, datetime

import lxml.html
import openpyxl
import pandas
import pytest

import timelines
from newstext import Problem
from summarize import Entry, Source
from tests.timelines import commands, news
from tests.timelines.test_formats import LINK, PLAIN, TIMELINE
from timelines.reading.dossiers import Dossier
from timelines.reading.narrowing import View

SOURCES = (
    Source("https://late.example/a", "late.example", "Zoë goes", "2024-03-02T09:00:00Z", "Later."),
    Source("https://first.example/b", "first.example", "Zoë quits", "2024-03-01T09:00:00Z", "1/2"),
)
ZOE = Dossier(
    "zoe",
    "Zoë Łuk",
    1,
    datetime(2024, 3, 3, tzinfo=UTC),
    [Entry("z", date(2024, 3, 1), "Zoë left.", 0.5, SOURCES, marks=("reworded",))],
    View(since=date(2024, 1, 1), until=date(2024, 6, 30)),
    made=datetime(2024, 7, 4, tzinfo=UTC),
    hidden=2,
)


def converted(path, target):
    if not shutil.which("soffice"):
        give_up = pytest.fail if os.environ.get("REQUIRE_SERVERS") == "1" else pytest.skip
        give_up("there is no LibreOffice on PATH")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", target, path.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True, timeout=300)


def test_word_cites_each_source_by_number_and_marks_the_users_changes(tmp_path):
    timelines.export([ZOE, TIMELINE], tmp_path / "both.docx")
    converted(tmp_path / "both.docx", "html")
    page = lxml.html.parse(tmp_path / "both.html").getroot()
    text = " ".join(page.text_content().split())
    for expected in (
        "Made on 4 Jul 2024",
        "Period: from 1 Jan 2024 to 30 Jun 2024",
        "Hidden by the user: 2 events",
        "Zoë left. [1] [2] Reworded by the user",
        "[1] first.example, Zoë quits, 1 Mar 2024, 09:00 UTC “1/2” https://first.example/b",
        f"[3] <i>bad</i>, {PLAIN}",
    ):
        assert expected in text
    links = set(page.xpath("//a/@href"))
    inner = {f"#{name}" for name in page.xpath("//a/@name")}
    assert len(inner) == 4
    assert len(links - inner) == 3
    assert all(link.startswith("https://") for link in links - inner)


def test_excel_has_events_and_sources_and_no_formula(tmp_path):
    timelines.export([ZOE, TIMELINE], tmp_path / "both.xlsx")
    every_sheet = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
    converted(tmp_path / "both.xlsx", every_sheet)

    def rows(sheet):
        return list(
            csv.DictReader((tmp_path / f"both-{sheet}.csv").read_text("utf-8").splitlines())
        )

    (zoe, hostile), sources = rows("Events"), rows("Sources")
    assert (zoe["Name"], zoe["Date"], zoe["Sources"]) == ("Zoë Łuk", "2024-03-01", "[1] [2]")
    assert zoe["Marks"] == "Reworded by the user"
    assert hostile["Event"].startswith(PLAIN)
    assert [one["Link"] for one in sources] == [SOURCES[1].url, SOURCES[0].url, "", LINK]
    assert (sources[0]["Headline"], sources[0]["Sentence"]) == ("Zoë quits", "1/2")
    assert "4 Jul 2024" in [row["Value"] for row in rows("About")]
    book = openpyxl.load_workbook(tmp_path / "both.xlsx")
    assert book["Events"]["B2"].is_date
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_the_command_writes_what_the_files_name_says(service, tmp_path):
    news.follow(service)

    def show(*options):
        return commands.timelines(service.settings.home, "show", "Mara Quill", *options)

    assert "--output" in show("--format", "docx").err
    assert ".docx" in show("--output", tmp_path / "mara.pdf").err
    assert "5 events" in show("--all", "--output", tmp_path / "Mara.XLSX").err
    assert openpyxl.load_workbook(tmp_path / "Mara.XLSX")["Events"].max_row == 1 + 5
    assert show("--output", tmp_path / "mara.csv").status == 0
    header = (tmp_path / "mara.csv").read_text("utf-8").splitlines()[0]
    assert header.startswith("\ufeffentity,date,text,importance,outlets,urls,id,headline,sentence,")


@pytest.fixture
def frame(monkeypatch, tmp_path):
    monkeypatch.setenv("TIMELINES_HOME", str(tmp_path))
    rows = [(one.published, one.text, one.url, None) for one in news.story()]
    return pandas.DataFrame(rows, columns=["Published At", "words", "Link", "title"])


def test_a_frame_goes_in_and_a_frame_comes_out(frame):
    named = {"text": "words"}
    timeline = timelines.timeline_from(frame, "Mara Quill", columns=named, since="2024-02")
    events = timeline.to_frame()
    assert list(events["date"].dt.strftime("%Y-%m-%d")) == news.DAYS[1:]
    assert list(events["text"]) == [entry.text for entry in timeline.entries]
    assert list(replace(timeline, entries=[]).to_frame().columns) == list(events.columns)
    articles = timelines.articles_from(frame, named)
    assert timelines.articles_from(frame.to_dict("records"), named) == articles
    assert timelines.articles_from(frame.set_index("Published At"), named) == articles
    frame.loc[3, "Published At"] = pandas.NaT
    with pytest.warns(UserWarning, match="row 3: 'published'"):
        assert timelines.articles_from(frame, named) == articles[:3] + articles[4:]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (None, "no column 'text'. The columns are Published At, words"),
        ({"text": "word"}, "no column 'word'. Did you mean 'words'"),
        ({"body": "words"}, "has no 'body'"),
    ],
)
def test_a_wrong_column_is_named(frame, columns, message):
    with pytest.raises(Problem, match=message):
        timelines.timeline_from(frame, "Mara Quill", columns=columns)


def test_a_timeline_displays_itself_as_text():
    table = lxml.html.fromstring(TIMELINE._repr_html_().replace("\0", ""))
    assert PLAIN in table.text_content()
    assert not table.xpath("//script | //i | //a[not(starts-with(@href, 'https://'))]")


def test_addresses_past_excels_most_links_stay_as_text(tmp_path, monkeypatch):
    monkeypatch.setattr("timelines.formats.excel.MOST_LINKS", 1)
    timelines.export(ZOE, tmp_path / "zoe.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "zoe.xlsx")["Sources"].iter_rows()
    cells = [cell for row in rows for cell in row if str(cell.value).startswith("https://")]
    assert [bool(cell.hyperlink) for cell in cells] == [True, False]
