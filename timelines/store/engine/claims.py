"""Tells workers that another is at a piece of work. A claim ends with the process that has it."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from timelines.errors import Unavailable
from timelines.store.engine.database import Database

# Names share so many locks, which keeps the files few.
LOCKS = 251


@contextmanager
def claim(database: Database, folder: Path, name: str) -> Iterator[bool]:
    """Yields whether the claim was free. It never waits, and writes nothing to the store."""
    number = zlib.crc32(name.encode()) % LOCKS
    if not database.is_sqlite:
        with database.outside_transaction() as connection:
            taken = func.pg_try_advisory_xact_lock(func.hashtext("claim"), number)
            yield bool(connection.scalar(select(taken)))
        return
    lock = FileLock(folder / f"claim.{number}")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        pass
    except OSError as error:
        raise Unavailable(f"{folder} cannot be used: {error.strerror}.") from error
    try:
        yield lock.is_locked
    finally:
        lock.release()
