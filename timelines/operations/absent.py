"""Answers for a data folder that has no store, without making one there."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from newstext import Problem
from timelines.service import Service
from timelines.settings import Settings
from timelines.store.database import Database
from timelines.store.migrations import is_created
from timelines.store.sqlite_file import is_missing, prepare


def missing_file(settings: Settings) -> Path | None:
    """The store's SQLite file, if it has yet to be made."""
    with closing(Database(settings.database_url, settings.home)) as database:
        return database.file if database.file and is_missing(database.file) else None


def require_store(settings: Settings) -> None:
    with closing(Database(settings.database_url, settings.home)) as database:
        missing = database.file and is_missing(database.file)
        if database.file and not missing:
            prepare(database.file)
        if missing or not is_created(database):
            raise Problem(f"There is no store at {database.name}. Check --home and the settings.")


@contextmanager
def stand_in(settings: Settings, file: Path) -> Iterator[Service]:
    """An empty store under the missing file's name, which is gone afterwards."""
    with TemporaryDirectory(prefix="timelines-") as folder:
        elsewhere = settings.model_copy(update={"home": Path(folder), "database_url": ""})
        with Service(elsewhere) as service:
            service.store_name = str(file)
            yield service
