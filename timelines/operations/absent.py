"""Answers for a data folder or a database that has no store, without making one there."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from newstext import Problem
from timelines.service import Service
from timelines.settings import Settings
from timelines.store.engine.database import FILE_NAME, Database
from timelines.store.engine.sqlite_file import is_missing, prepare
from timelines.store.migrations import is_created


def missing_store(settings: Settings) -> str | None:
    """The file or the address of the store, if it has yet to be made."""
    with closing(Database(settings.database_url, settings.home)) as database:
        if database.file:
            if is_missing(database.file):
                return database.name
            if not os.access(database.file, os.F_OK):
                return None  # opening it will say what is wrong
            prepare(database.file)
        return None if is_created(database) else database.name


def file_to_copy(settings: Settings, given: str | None) -> Path:
    """The given file, or else the data folder's own. Without one, no store is worth making."""
    path = Path(given) if given else settings.home / FILE_NAME
    if is_missing(path):
        raise Problem(f"There is no file {path}, and so no store or backup to copy.")
    return path


@contextmanager
def stand_in(settings: Settings, name: str) -> Iterator[Service]:
    """An empty store under the missing one's name, which is gone afterwards."""
    with TemporaryDirectory(prefix="timelines-") as folder:
        elsewhere = settings.model_copy(update={"home": Path(folder), "database_url": ""})
        with Service(elsewhere) as service:
            service.store_name = name
            yield service
