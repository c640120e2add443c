import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select, update

from newstext import Entity, Problem
from tests.timelines import news
from tests.timelines.news import DAYS, days, follow
from tests.timelines.processes import command
from tests.timelines.topics import values
from timelines.names import tracking
from timelines.runtime.workers import drain
from timelines.service import Service
from timelines.store.engine import schema, transfer
from timelines.stream import LATEST


def half_done(service):
    """A timeline of two days, a name that was dropped, and three days still queued."""
    tracked = follow(service, news.story()[:4])
    dropped = tracking.track(service, Entity("Owen Pike"))
    tracking.untrack(service, dropped)
    service.submit(news.story()[4:])
    return tracked, dropped


def contents(service):
    with service.database.read() as connection:
        # The index of words is made anew from the texts. The tests of search restore one.
        tables = transfer.reflect(connection)
        return {
            name: sorted(map(repr, connection.execute(select(*sorted(table.c, key=str)))))
            for name, table in tables.tables.items()
        }


@pytest.mark.parametrize("by_command", [True, False])
def test_a_backup_made_during_a_write_is_restored_whole(any_store_service, tmp_path, by_command):
    service, home = any_store_service, tmp_path / "restored"
    tracked, dropped = half_done(service)
    before, file = contents(service), tmp_path / "what? #1's.db"
    with service.database.write() as connection:
        connection.execute(update(schema.entities).values(name="Uncommitted"))
        command(service.settings, "backup", file)
    assert file.stat().st_mode & 0o077 == 0

    settings = service.settings.model_copy(update={"home": home, "database_url": ""})
    if by_command:
        command(settings, "copy", file)
    else:
        home.mkdir()
        file.rename(home / "timelines.db")
    with Service(settings) as restored:
        assert contents(restored) == before
        assert tracking.track(restored, Entity("Sam Reed")).id > dropped.id
        drain(restored)
        assert days(restored, tracked) == DAYS


@pytest.mark.parametrize("to_kafka", [False, True])
def test_an_installation_moves_with_its_queue(service, database_url, request, to_kafka):
    tracked, dropped = half_done(service)
    stream = request.getfixturevalue("kafka_options") if to_kafka else {}
    settings = service.settings.model_copy(update={"database_url": database_url, **stream})
    command(settings, "copy")
    with Service(settings) as moved:
        if not to_kafka:
            assert contents(moved) == contents(service)
        assert values(moved, LATEST) == values(service, LATEST)
        assert tracking.track(moved, Entity("Sam Reed")).id > dropped.id
        drain(moved)
        assert days(moved, tracked) == DAYS
    with pytest.raises(Problem, match="not empty"):
        command(settings, "copy")


def test_no_file_is_lost_by_mistake(service, tmp_path):
    settings, notes = service.settings, tmp_path / "notes.txt"
    notes.write_text("Not a database, and not to be lost.")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE theirs (x)")
    for arguments, cause in {
        ("backup", notes): "exists",
        ("backup", service.database.name, "--force"): "the store itself",
        ("backup", tmp_path / "missing" / "backup.db"): "no folder",
        ("copy",): "Set 'database_url'",
        ("copy", "postgresql://localhost/timelines"): "TIMELINES_DATABASE_URL",
        ("copy", notes): "not a database",
        ("copy", tmp_path / "other.db"): "cannot be read as a store",
        ("copy", tmp_path / "missing.db"): "no file",
    }.items():
        with pytest.raises(Problem, match=cause):
            command(settings, *arguments)
    assert notes.read_text().startswith("Not a database")


def test_a_newer_backup_is_refused(service, tmp_path):
    command(service.settings, "backup", tmp_path / "backup.db")
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup, backup:
        backup.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Problem, match="newer release"):
        command(service.settings, "copy", tmp_path / "backup.db")
