"""Backs up either store as one SQLite file, and fills an empty store from such a file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, exc, select, text

from newstext import Problem
from timelines.batching import chunks
from timelines.service import Service
from timelines.store.engine import schema, sqlite_file
from timelines.store.engine.database import FILE_NAME, Database
from timelines.store.engine.transfer import transfer
from timelines.store.migrations import migrate
from timelines.stream.embedded import TABLES, unhandled
from timelines.stream.latest import latest_timeline

_ELSEWHERE = "Make room there, or use another disk."
_REVISION = "SELECT version_num FROM alembic_version"


def back_up(service: Service, path: Path) -> None:
    """Write one moment of the store, while others go on writing. The file appears whole."""
    if _is_the_store(service, path):
        raise Problem(f"{path} is the store itself. Name another file.")
    if not path.parent.is_dir():
        raise Problem(f"There is no folder {path.parent}.")
    if not os.access(path.parent, os.W_OK):
        raise Problem(f"{path.parent} is read-only for this user. Name a file in another folder.")
    try:
        _write_whole(service, path)
    except OSError as error:
        raise Problem(f"{path} cannot be written: {error.strerror}. {_ELSEWHERE}") from None


def _write_whole(service: Service, path: Path) -> None:
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        partial = Path(folder, "partial.db")
        partial.touch(mode=0o600)
        if service.database.is_sqlite:
            _duplicate(service.database, partial, path.parent)
        else:
            with closing(_open(partial)) as file:
                migrate(file)
                with service.database.read() as source, file.write() as target:
                    transfer(source, target)
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(path)


def copy_into(service: Service, path: Path | None = None) -> int:
    """Fill the service's store from a file, and Kafka with what the file's log still holds.

    Returns the number of rows. After a failure the store is still empty.
    Without a path, the file is the data folder's own.
    """
    path = path or service.settings.home / FILE_NAME
    if _is_the_store(service, path):
        raise Problem("Set 'database_url' to the store to fill, or name the file to copy from.")
    on_kafka = bool(service.settings.kafka_servers)
    with (
        _at_our_revision(service, path) as file,
        file.read() as source,
        service.database.write() as target,
    ):
        rows = transfer(source, target, leave_out=TABLES if on_kafka else ())
        if on_kafka:
            _hand_to_kafka(service, source)
    return rows


def _hand_to_kafka(service: Service, source: Connection) -> None:
    for queued in unhandled(source):
        service.stream.publish(queued)
    for slugs in chunks(source.scalars(select(schema.entities.c.slug)).all(), 50):
        service.stream.publish([latest_timeline(source, slug) for slug in slugs])


@contextmanager
def _at_our_revision(service: Service, path: Path) -> Iterator[Database]:
    """Another release's file is migrated as a copy, so that a backup stays as it was."""
    if not path.is_file():
        raise Problem(f"There is no file {path}.")
    if not os.access(path, os.R_OK):
        raise Problem(f"This user may not read {path}. Change its owner or its permissions.")
    with service.database.read() as store:
        ours = store.scalar(text(_REVISION))
    with closing(_open(path)) as original:
        if _checked_revision(original) == ours:
            yield original
            return
        with TemporaryDirectory(dir=service.settings.home) as folder:
            _duplicate(original, copy := Path(folder, path.name), service.settings.home)
            with closing(_open(copy)) as file:
                migrate(file)
                yield file


def _checked_revision(file: Database) -> str | None:
    """Damage that showed only in the middle of the copy would be blamed on the target."""
    with file.read() as connection:
        try:
            revision: str | None = connection.scalar(text(_REVISION))
            fault = connection.scalar(text("PRAGMA quick_check(1)"))
        except exc.DBAPIError as error:
            fault = error.orig
    if fault != "ok":
        cause = " ".join(str(fault).split())
        raise Problem(
            f"{file.name} cannot be read as a store or a backup: it is damaged, or another "
            f"program's ({cause}). Use another backup."
        )
    return revision


def _duplicate(original: Database, copy: Path, folder: Path) -> None:
    with original.outside_transaction() as source:
        try:
            source.exec_driver_sql("VACUUM INTO ?", (str(copy),))
            with closing(sqlite3.connect(copy)) as target:
                target.execute("PRAGMA journal_mode = WAL")
        except (exc.OperationalError, sqlite3.OperationalError) as error:
            cause = getattr(error, "orig", error)
            why = "its disk is full" if sqlite_file.is_full(folder, cause) else cause
            raise Problem(f"No copy can be written in {folder}: {why}. {_ELSEWHERE}") from None


def _open(path: Path) -> Database:
    return Database(URL.create("sqlite", database=str(path)), path.parent)


def _is_the_store(service: Service, path: Path) -> bool:
    database = service.database
    return database.is_sqlite and path.exists() and path.samefile(str(database.name))
