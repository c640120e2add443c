"""Backs up either store as one SQLite file, and fills an empty store from such a file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, select, text

from newstext import Problem
from timelines.batching import chunks
from timelines.service import Service
from timelines.store import schema
from timelines.store.database import FILE_NAME, Database
from timelines.store.migrations import migrate
from timelines.store.transfer import transfer
from timelines.stream.embedded import TABLES, unhandled
from timelines.stream.latest import latest_timeline

_REVISION = "SELECT version_num FROM alembic_version"


def back_up(service: Service, path: Path) -> None:
    """Write one moment of the store, while others go on writing. The file appears whole."""
    if _is_the_store(service, path):
        raise Problem(f"{path} is the store itself. Name another file.")
    if not path.parent.is_dir():
        raise Problem(f"There is no folder {path.parent}.")
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        partial = Path(folder, "partial.db")
        partial.touch(mode=0o600)
        if service.database.is_sqlite:
            _duplicate(Path(str(service.database.name)), partial)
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
    try:
        with closing(sqlite3.connect(path)) as connection:
            [theirs] = connection.execute(_REVISION).fetchone()
    except sqlite3.Error as error:
        raise Problem(f"{path} cannot be read as a store or a backup: {error}.") from None
    with service.database.read() as store:
        ours = store.scalar(text(_REVISION))
    with TemporaryDirectory(dir=service.settings.home) as folder:
        if theirs != ours:
            _duplicate(path, path := Path(folder, path.name))
        with closing(_open(path)) as file:
            migrate(file)
            yield file


def _duplicate(original: Path, copy: Path) -> None:
    try:
        with closing(sqlite3.connect(original)) as source:
            source.execute("VACUUM INTO ?", [str(copy)])
        with closing(sqlite3.connect(copy)) as target:
            target.execute("PRAGMA journal_mode = WAL")
    except sqlite3.Error as error:
        raise Problem(f"{original} could not be copied: {error}.") from None


def _open(path: Path) -> Database:
    return Database(URL.create("sqlite", database=str(path)), path.parent)


def _is_the_store(service: Service, path: Path) -> bool:
    database = service.database
    return database.is_sqlite and path.exists() and path.samefile(str(database.name))
