"""The SQLite file on its disk: making it, and saying why it cannot be used."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from newstext import Problem
from timelines.errors import Unavailable
from timelines.store.engine.privacy import FILE_MODE, keep_private

SMALLEST_PAGE = 512
# A packed text has about 3 kB, and would leave a quarter of the usual 4 kB page empty.
PAGE_BYTES = 1024
# SQLite reports no room for its shared memory or its log as a mere I/O error.
NEARLY_NO_BYTES = 65_536
_LOCKS = (".lock", "-writer", "-next-writer")


def is_missing(path: Path) -> bool:
    """A path that cannot be looked at is not missing: opening it will say what is wrong."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def prepare(path: Path) -> None:
    """Make the file if there is none. It never appears empty, so an empty one has been cut."""
    try:
        if is_missing(path):
            _create(path)
        size = path.stat().st_size
    except (OSError, sqlite3.Error) as error:
        raise failure(path, error) from error
    if size < SMALLEST_PAGE:
        raise _damaged(path, f"it has {size} bytes, and is not a database")
    for ending in ("", "-wal", "-shm", *_LOCKS):
        own = Path(f"{path}{ending}")
        if ending in _LOCKS and is_missing(own):
            with suppress(OSError):
                own.touch(FILE_MODE)
        keep_private(own, path)


def is_at_rest(path: Path) -> bool:
    """Whether the file alone holds all that was committed."""
    log = Path(f"{path}-wal")
    return os.access(path, os.R_OK) and not (log.exists() and log.stat().st_size)


def is_full(folder: Path, error: BaseException | None) -> bool:
    return _code(error) == sqlite3.SQLITE_FULL or shutil.disk_usage(folder).free < NEARLY_NO_BYTES


def failure(path: Path, error: BaseException | None) -> Problem:
    """The cause and the way out, for an error of SQLite or of the system."""
    cause = error.strerror if isinstance(error, OSError) else str(error)
    if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return _damaged(path, str(cause))
    if os.access(path.parent, os.F_OK):
        if barred := [p for p in (path.parent, path) if _is_read_only(p)]:
            return Unavailable(
                f"The database {path} cannot be used for this: {barred[0]} is read-only for this "
                "user. Make it writable, or copy the data folder to a place that is."
            )
        if is_full(path.parent, error):
            return Unavailable(
                "Make room, or move the data folder to a larger disk: "
                f"the database {path} cannot be written while its disk is full."
            )
    return Unavailable(f"The database {path} cannot be used: {cause}.")


def _create(path: Path) -> None:
    from filelock import FileLock

    with FileLock(f"{path}.lock"):
        if is_missing(path):
            # The log of a file that was moved aside must not be played into the new one.
            for ending in ("-wal", "-shm", ".new"):
                Path(f"{path}{ending}").unlink(missing_ok=True)
            (new := Path(f"{path}.new")).touch(FILE_MODE)
            with closing(sqlite3.connect(new)) as connection:
                connection.execute(f"PRAGMA page_size = {PAGE_BYTES}")
                connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
                connection.execute("PRAGMA journal_mode = WAL")
            new.replace(path)


def _damaged(path: Path, cause: str) -> Problem:
    return Problem(
        f"The database {path} is damaged: {cause}. Move it aside, with its -wal file if it has "
        "one, and restore a backup with `timelines copy FILE`."
    )


def _is_read_only(path: Path) -> bool:
    return os.access(path, os.F_OK) and not os.access(path, os.W_OK)


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
