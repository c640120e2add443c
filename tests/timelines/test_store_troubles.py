"""A mistyped folder, a damaged file, a read-only mount and a full disk, as commands meet them."""

import gzip
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

from newstext import Problem
from tests.commands import commands
from tests.timelines import news
from tests.timelines.commands import timelines
from tests.timelines.processes import command, variables
from timelines.store.engine.database import Database
from timelines.stream import ARTICLES

NAME = "Mara Quill"
ADDING_NOTHING = [
    "ask harbour",
    "backup saved.db",
    "brief",
    "connections Quill",
    "copy",
    "copy missing.db",
    "correct add Quill 2024-01-09 coast.example/story Elected.",
    "correct article Quill https://coast.example/story irrelevant",
    "correct hide Quill 2024-01-09",
    "correct list Quill",
    "correct move Quill 2024-01-09 2024-01-08",
    "correct pin Quill 2024-01-09",
    "correct reword Quill 2024-01-09 Elected.",
    "correct undo Quill 1",
    "dead-letters drop 1",
    "dead-letters list",
    "dead-letters replay --all",
    "dismiss Quill 0123456789 --reason not-them",
    "doctor",
    "editor export requests.jsonl",
    "editor retry",
    "editor status",
    "editor test",
    "imports list",
    "imports undo 1",
    "list",
    "mute",
    "mute coast.example",
    "mute coast.example --undo",
    "rebuild",
    "report Quill --output report.docx",
    "run --once",
    "screen Quill",
    "search harbour",
    "show Quill",
    "show --query harbour",
    "side-by-side Quill Pike",
    "sources export",
    "sources list",
    "sources remove 1",
    "status",
    "untrack Quill",
    "watch Quill",
    "webhooks list",
    "webhooks remove 1",
    "webhooks retry 1",
    "webhooks test 1",
    "why Quill https://coast.example/story",
]
ADDING = ["track", "import", "sources add", "webhooks add", "editor import", "demo"]
SERVING = ["mcp"]  # it has a test of its own, since it reads standard input
NEEDING_NO_STORE = ["evaluate", "extract", "relevance", "sources check", "summarize"]


def track(home, name=NAME):
    return timelines(home, "track", name, "--no-lookup")


def fill(disk):
    with suppress(OSError):
        (disk / "ballast").write_bytes(bytes(2**24))


def make_read_only(disk):
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)


@pytest.fixture
def disk(small_disk):
    return small_disk


@pytest.fixture
def home(tmp_path):
    assert track(tmp_path / "home").status == 0
    return tmp_path / "home"


@pytest.fixture
def backup(home, tmp_path):
    assert timelines(home, "backup", tmp_path / "nightly.db").status == 0
    return tmp_path / "nightly.db"


def test_a_mistyped_home_gets_no_store_and_replaces_no_backup(backup, tmp_path):
    mistyped, good = tmp_path / "hoem", backup.read_bytes()
    assert timelines(mistyped, "list", "--format", "json").json() == []
    status = timelines(mistyped, "status", "--format", "json").json()
    assert (status["entities"], status["store"]) == (0, str(mistyped / "timelines.db"))
    for arguments in (["sources", "list"], ["run", "--once"], ["brief"], ["mute"]):
        outcome = timelines(mistyped, *arguments)
        assert (outcome.status, "no store" in outcome.err) == (0, True), arguments
    for arguments in (["show", NAME], ["copy", "missing.db"], ["backup", backup, "--force"]):
        outcome = timelines(mistyped, *arguments)
        assert (outcome.status, "no store" in outcome.err) == (1, True), arguments
    assert not mistyped.exists()
    assert backup.read_bytes() == good


def test_every_command_is_known_to_add_something_or_not():
    known = [
        f"timelines {line} " for line in (*ADDING_NOTHING, *ADDING, *SERVING, *NEEDING_NO_STORE)
    ]
    for path in (f"{path} " for path, _ in commands()):
        assert any(line.startswith(path) or path.startswith(line) for line in known), path


def test_a_command_that_adds_nothing_makes_no_store(any_store_settings, tmp_path, monkeypatch):
    settings = any_store_settings
    monkeypatch.chdir(tmp_path)
    for name, value in variables(settings).items():
        monkeypatch.setenv(name, value)
    for line in ADDING_NOTHING:
        outcome = timelines(settings.home, *line.split())
        assert re.search("no store|There is none at", outcome.err + outcome.out), line
        assert not settings.home.exists(), line
    if settings.database_url:
        with psycopg.connect(settings.database_url) as connection:
            assert not connection.execute("SELECT * FROM pg_stat_user_tables").fetchall()


def test_an_assistant_with_a_mistyped_home_makes_no_store(tmp_path):
    line = [sys.executable, "-m", "timelines", "--home", tmp_path / "hoem", "mcp"]
    ran = subprocess.run(line, input="", capture_output=True, text=True, check=True)
    assert "no store" in ran.stderr and not (tmp_path / "hoem").exists()


def test_a_rebuild_without_a_store_leaves_the_broker_its_articles(kafka_service, tmp_path):
    kafka_service.submit(news.story()[:1])
    mistyped = kafka_service.settings.model_copy(update={"home": tmp_path / "hoem"})
    assert command(mistyped, "rebuild") == "Rebuilt 0 timelines.\n"
    assert not mistyped.home.exists()
    assert kafka_service.stream.lag("filter", ARTICLES) == 1


def test_a_query_that_is_followed_in_a_new_folder_stays_followed(tmp_path):
    assert timelines(tmp_path / "new", "show", "--query", "harbour", "--follow").status == 0
    assert "harbour" in timelines(tmp_path / "new", "list").out


def test_an_account_that_may_not_create_tables_is_told_so(tmp_path, database_url, monkeypatch):
    monkeypatch.setenv("TIMELINES_LOOKUP", "false")
    monkeypatch.setenv("TIMELINES_DATABASE_URL", f"{database_url}?options=-crole%3Dpg_monitor")
    assert "may not create tables" in timelines(tmp_path, "doctor").out
    assert "cannot be used: permission denied" in track(tmp_path).err


@pytest.mark.parametrize("kept", [0, 100_000])
def test_a_cut_store_is_damaged_and_the_advice_mends_it(home, backup, kept):
    file, good = home / "timelines.db", backup.read_bytes()
    file.write_bytes(file.read_bytes()[:kept])
    for outcome in (
        timelines(home, "list"),
        track(home),
        timelines(home, "backup", backup, "--force"),
    ):
        assert outcome.status == 1
        assert "is damaged" in outcome.err
        assert "timelines copy" in outcome.err
    assert (file.stat().st_size, backup.read_bytes()) == (kept, good)
    file.rename(home / "aside.db")
    assert timelines(home, "copy", backup).status == 0
    assert NAME in timelines(home, "list").out


def test_a_damaged_backup_is_named_as_the_cause(backup, tmp_path):
    whole = backup.read_bytes()
    backup.write_bytes(whole[:40_960] + b"\xff" * 40_960 + whole[81_920:])
    outcome = timelines(tmp_path / "new", "copy", backup)
    assert outcome.status == 1
    assert str(backup) in outcome.err
    assert "damaged" in outcome.err


@pytest.mark.parametrize(
    ("spoil", "cause"), [(make_read_only, "read-only"), (fill, "disk is full")]
)
def test_what_cannot_be_written_is_still_read_saved_and_restored(
    home, backup, disk, tmp_path, spoil, cause
):
    stuck = shutil.copytree(home, disk / "what? #1's home")
    mounted = shutil.copy(backup, disk)
    spoil(disk)
    assert NAME in timelines(stuck, "list").out
    assert timelines(stuck, "status", "--format", "json").json()["entities"] == 1
    for refused in (
        track(stuck, "Owen Pike"),
        timelines(home, "backup", mounted, "--force"),
    ):
        assert (refused.status, cause in refused.err) == (1, True), refused.err
    assert timelines(stuck, "backup", tmp_path / "rescued.db").status == 0
    for number, file in enumerate([mounted, tmp_path / "rescued.db"]):
        assert timelines(tmp_path / str(number), "copy", file).status == 0
        assert NAME in timelines(tmp_path / str(number), "list").out


@pytest.mark.parametrize(
    ("spoil", "cause"), [(make_read_only, "read-only"), (fill, "disk is full")]
)
def test_an_older_store_that_cannot_be_upgraded_is_saved_as_the_advice_says(
    disk, tmp_path, spoil, cause
):
    packed = Path(__file__).parent / "releases" / "11bf4f7" / "timelines.db.gz"
    (disk / "timelines.db").write_bytes(gzip.decompress(packed.read_bytes()))
    spoil(disk)
    refused = timelines(disk, "list")
    assert refused.status == 1
    assert all(words in refused.err for words in ("earlier release", cause, "timelines backup"))
    assert timelines(disk, "backup", tmp_path / "rescued.db").status == 0
    assert timelines(tmp_path / "new", "copy", tmp_path / "rescued.db").status == 0
    assert "resigned" in timelines(tmp_path / "new", "show", NAME).out


def test_a_reading_without_locks_is_not_trusted_if_the_file_changed(home, disk):
    stuck = shutil.copytree(home, disk / "home")
    fill(disk)

    def read_during_a_write():
        with Database("", stuck).read():
            (disk / "ballast").unlink()
            assert track(stuck, "Owen Pike").status == 0

    with pytest.raises(Problem, match="changed while it was read"):
        read_during_a_write()
