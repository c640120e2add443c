import json
import subprocess
import sys
from functools import partial

import pytest
from sqlalchemy import Engine, event

from tests.ingest.wikipedia_stand_in import WikipediaStandIn
from tests.timelines import commands, news


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("TIMELINES_LOOKUP", "false")
    monkeypatch.setenv("TIMELINES_WORKERS", "1")
    return partial(commands.timelines, tmp_path / "home")


@pytest.fixture
def archive(tmp_path):
    rows = [
        json.dumps({"url": a.url, "title": a.title, "text": a.text, "date": a.day.isoformat()})
        for a in news.story()
    ]
    rows.insert(2, '{"text": "No date."}')
    path = tmp_path / "archive.jsonl"
    path.write_text("\n".join(rows))
    return path


@pytest.fixture
def wikipedia(run, monkeypatch):
    with WikipediaStandIn() as stand_in:
        monkeypatch.setenv("TIMELINES_LOOKUP", "true")
        monkeypatch.setenv("TIMELINES_WIKIPEDIA_URL", stand_in.api_url)
        monkeypatch.setenv("TIMELINES_WIKIDATA_URL", stand_in.wikidata_url)
        yield stand_in


def tracked(run):
    return {row["slug"]: row for row in run("list", "--format", "json").json()}


def test_from_a_name_and_a_file_to_a_timeline(run, archive):
    assert run("track", "Mara Quill").status == 0
    assert "`timelines run` builds" in run("show", "Mara Quill").err
    imported = run("import", archive)
    assert imported.out == "Imported 10 articles; 1 bad row left out.\n"
    assert "line 3" in imported.err
    assert "published" in imported.err
    assert run("run", "--once").status == 0

    timeline = run("show", "mara quill", "--format", "json").json()
    assert timeline["entity"] == {"slug": "mara-quill", "name": "Mara Quill"}
    assert [entry["date"] for entry in timeline["entries"]] == news.DAYS
    assert (
        run("show", "Mara Quill", "--since", "March 2024", "--until", "2024-03").out.count("2024-")
        == 1
    )
    assert "is needed" in run("why", "Mara Quill", news.story()[0].url).out
    assert not run("brief", "--format", "json").json()["events"]
    assert len(run("brief", "--since", "2024", "--format", "json").json()["events"]) == 5
    assert "10 known already" in run("import", archive).out

    assert (
        run("correct", "reword", "Mara Quill", "21 March 2024", "She faced the Senate.").status == 0
    )
    assert run("rebuild").out == "Rebuilt 1 timeline.\n"
    assert "She faced the Senate." in run("show", "Mara Quill").out
    assert run("untrack", "Mara Quill").status == 0
    assert tracked(run) == {}


def test_summarize_needs_no_data_folder(run, archive, tmp_path):
    timeline = run(
        "summarize", archive, "--entity", "Mara Quill", "--length", 2, "--format", "json"
    )
    assert len(timeline.json()["entries"]) == 2
    assert not (tmp_path / "home").exists()


def test_a_missing_file_does_not_stop_the_others(run, archive, tmp_path):
    outcome = run("import", tmp_path / "absent.csv", archive)
    assert (outcome.status, outcome.out[:20]) == (1, "Imported 10 articles")
    assert "absent.csv" in outcome.err


def test_tracking_again_mends_lower_case_and_takes_the_kinds_of_a_list(run):
    run("track", "pellam bakery")
    run("track", "Pellam Bakery", "--kind", "Company")
    run("track", "pellam bakery")
    assert [(row["name"], row["kind"]) for row in tracked(run).values()] == [
        ("Pellam Bakery", "organization")
    ]
    assert run("track", "Pellam Bakery", "--kind", "shop").status != 0


def test_tracking_again_adds_and_drops(run):
    run("track", "Mara Quill", "--alias", "M. Quill", "--tag", "Ports", "--threshold", "0")
    run(
        "track",
        "MARA QUILL",
        "--alias",
        "Captain Quill",
        "--drop",
        "m. quill",
        "--exclude",
        "novelist",
    )
    [row] = tracked(run).values()
    assert (row["name"], row["aliases"], row["tags"]) == (
        "Mara Quill",
        ["Captain Quill"],
        ["ports"],
    )
    assert (row["excluded"], row["threshold"]) == (["novelist"], 0)


def test_two_people_can_share_a_name(run):
    run("track", "Sam Reed", "--slug", "sam-reed-judge", "--require", "court")
    run("track", "Sam Reed", "--slug", "sam-reed-singer", "--require", "album")
    assert "'sam-reed-judge' or 'sam-reed-singer'" in run("show", "Sam Reed").err
    assert run("show", "sam-reed-judge").status == 0


def test_names_that_give_one_slug_stay_apart(run):
    run("track", "Tide & Co")
    run("track", "Tide + Co")
    assert sorted(row["name"] for row in tracked(run).values()) == ["Tide & Co", "Tide + Co"]


def test_track_says_whom_it_matched_and_can_take_it_back(run, wikipedia):
    assert "Matched on Wikipedia: Mara Quill" in run("track", "Mara Quill").err
    assert tracked(run)["mara-quill"]["profile"]
    run("track", "Mara Quill", "--page", "none")
    assert tracked(run)["mara-quill"]["profile"] == tracked(run)["mara-quill"]["page"] == ""


def test_an_ambiguous_name_lists_the_choices(run, wikipedia):
    outcome = run("track", "Sam Reed")
    assert outcome.status == 1
    assert "Sam Reed (" in outcome.err
    assert tracked(run) == {}


def test_a_list_goes_on_past_doubtful_and_unknown_names(run, wikipedia, tmp_path):
    (tmp_path / "names.txt").write_text("Sam Reed\nNobody Known\nMara Quill\n")
    outcome = run("track", "--from", tmp_path / "names.txt")
    assert "Sam Reed is tracked without a page" in outcome.err
    assert [bool(row["page"]) for row in tracked(run).values()] == [True, False, False]


def test_a_name_is_tracked_without_a_network(run, monkeypatch):
    with WikipediaStandIn() as stopped:
        monkeypatch.setenv("TIMELINES_WIKIPEDIA_URL", stopped.api_url)
        monkeypatch.setenv("TIMELINES_WIKIDATA_URL", stopped.wikidata_url)
    monkeypatch.setenv("TIMELINES_LOOKUP", "true")
    assert "Going on without Wikipedia" in run("track", "Mara Quill").err
    assert list(tracked(run)) == ["mara-quill"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "Mara Quil"], "Did you mean 'Mara Quill'?"),
        (["show", "Quill"], "Did you mean 'Mara Quill'?"),
        (["show", "Mara Quill", "--length", "0"], "from 1 to 1,000"),
        (["show", "Mara Quill", "--since", "2024", "--until", "2023"], "after its end"),
        (["run", "--only", "fliter"], "Did you mean 'filter'?"),
        (["track"], "either a name or --from"),
        (["track", "???"], "letter or digit"),
        (["track", "A Name", "--threshold", "2"], "from 0"),
        (["track", "A Name", "--profile", "absent.txt"], "absent.txt: No such file"),
        (["brief", "--tag", "port\udcff"], "No name has the tag"),
        (["summarize", "absent.csv", "--entity", " "], "letter or digit"),
        (["import", "absent.csv", "--encoding", "utf9"], "no encoding 'utf9'"),
        (["brief", "--tag", "port"], "Did you mean 'ports'?"),
    ],
)
def test_a_mistake_gets_one_plain_message(run, arguments, message):
    run("track", "Mara Quill", "--tag", "ports")
    outcome = run(*arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert message in outcome.err


def test_reading_commands_load_no_model(service, monkeypatch):
    monkeypatch.setenv("TIMELINES_PARSER_MODEL", service.settings.parser_model)
    news.follow(service)
    script = """
import sys
from tests.timelines.commands import timelines
show = ["show", "Mara Quill"]
for command in (["--help"], ["list"], show, [*show, "--length", 2]):
    assert timelines(sys.argv[1], *command).out
heavy = "spacy lightgbm numpy sklearn networkx httpx fastapi alembic kafka trafilatura".split()
print([name for name in heavy if name in sys.modules])
"""
    command = [sys.executable, "-c", script, service.settings.home]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "[]\n"


def test_a_long_list_takes_few_queries(run, tmp_path):
    (tmp_path / "names.txt").write_text("".join(f"Mill {number}\n" for number in range(300)))
    run("track", "Mill 0")  # makes the store, whose migrations are not to be counted
    statements = []

    def note(*details):
        statements.append(details[2])

    event.listen(Engine, "before_cursor_execute", note)
    try:
        assert run("track", "--from", tmp_path / "names.txt", "--tag", "mills").status == 0
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert 0 < len(statements) < 40
    assert [row["tags"] for row in tracked(run).values()] == [["mills"]] * 300


def test_rows_of_one_name_add_up(run, tmp_path):
    rows = "name,alias\nZoë Marsh,Marsh\nTide & Co,\nZOË MARSH,Zee\nTide + Co,\n"
    (tmp_path / "names.csv").write_text(rows)
    run("track", "--from", tmp_path / "names.csv")
    run("track", "Zoe\u0308 Marsh", "--alias", "Z. Marsh")
    assert len(tracked(run)) == 3
    assert tracked(run)["zoe-marsh"]["aliases"] == ["Marsh", "Zee", "Z. Marsh"]


def test_untrack_spares_a_name_that_is_only_similar(run):
    run("track", "Tide & Co")
    assert "Did you mean 'Tide & Co'?" in run("untrack", "Tide + Co").err
    assert list(tracked(run)) == ["tide-co"]


@pytest.mark.parametrize("options", [[], ["--no-lookup"]])
def test_listing_the_same_page_again_loses_nothing(run, wikipedia, tmp_path, options):
    run("track", "Mara Quill", "--alias", "The Captain")
    before = tracked(run)
    (tmp_path / "names.csv").write_text("name,page\nMara Quill,Mara Quill\n")
    assert run("track", "--from", tmp_path / "names.csv", *options).status == 0
    assert tracked(run) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_profile_as_notepad_saves_it(run, tmp_path, encoding):
    text = "She runs a café in the port.\r\nIt opened in São Paulo.\r\n"
    (tmp_path / "profile.txt").write_bytes(text.encode(encoding))
    run("track", "Mara Quill", "--profile", tmp_path / "profile.txt")
    assert tracked(run)["mara-quill"]["profile"].splitlines() == text.splitlines()


def test_summarize_fails_when_no_row_is_good(run, tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"text": "No date."}')
    outcome = run("summarize", tmp_path / "bad.jsonl", "--entity", "Mara Quill")
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err.endswith("Error: No article could be read.\n")


def test_a_file_cannot_be_the_data_folder(archive):
    assert commands.timelines(archive, "list").err.endswith("data folder: it is a file.\n")


def test_a_very_long_name_can_be_tracked_again(run):
    name = "The Commission " + "on Harbours " * 12
    assert run("track", name).status == run("track", name, "--tag", "ports").status == 0
    assert [row["tags"] for row in tracked(run).values()] == [["ports"]]
