"""A mistyped folder, a damaged file, a read-only mount and a full disk, as commands meet them."""

import shutil
import subprocess
from contextlib import suppress

import pytest

from newstext import Problem
from tests.timelines.commands import timelines
from tests.timelines.processes import command
from timelines.store.database import Database

NAME = "Mara Quill"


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


def test_a_database_without_tables_is_not_backed_up(settings, database_url, tmp_path):
    with pytest.raises(Problem, match="no store"):
        command(
            settings.model_copy(update={"database_url": database_url}), "backup", tmp_path / "b"
        )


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


def test_a_reading_without_locks_is_not_trusted_if_the_file_changed(home, disk):
    stuck = shutil.copytree(home, disk / "home")
    fill(disk)

    def read_during_a_write():
        with Database("", stuck).read():
            (disk / "ballast").unlink()
            assert track(stuck, "Owen Pike").status == 0

    with pytest.raises(Problem, match="changed while it was read"):
        read_during_a_write()
