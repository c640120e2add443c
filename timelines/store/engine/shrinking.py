"""Hands the space that a SQLite file no longer uses back to its disk."""

import logging
import shutil
import time
from pathlib import Path
from threading import Event

from sqlalchemy import Connection

from timelines.errors import Unavailable
from timelines.store.engine.database import BUSY_SECONDS, Database

# Less than this is used again within minutes.
WORTH_BYTES = 100_000
# Others may write between turns. What is left after `LONGEST_SECONDS` waits for the next call.
TURN_SECONDS, PAUSE_SECONDS, LONGEST_SECONDS = 0.1, 0.025, 10.0

log = logging.getLogger(__name__)


def used_and_unused(connection: Connection) -> tuple[int, int]:
    """The bytes of a SQLite file's pages, read from its header."""
    size, pages, free = (
        _pragma(connection, name) for name in ("page_size", "page_count", "freelist_count")
    )
    return (pages - free) * size, free * size


def hand_back(database: Database, stop: Event) -> None:
    """Cut unused pages off the file, and empty its write-ahead log."""
    if not database.file:
        return
    with database.read() as connection:
        worth = used_and_unused(connection)[1] >= WORTH_BYTES and _can_shrink(connection)
    end = time.monotonic() + LONGEST_SECONDS
    while worth and _take_turn(database) and time.monotonic() < end:
        if stop.wait(PAUSE_SECONDS):
            return
    _empty_log(database)


def make_shrinkable(database: Database) -> None:
    """A file made without `auto_vacuum` must be written anew, once. A kill leaves it as it was."""
    if not database.file:
        return
    with database.read() as connection:
        used, _ = used_and_unused(connection)
        if _can_shrink(connection):
            return
    try:
        _rewrite(database, database.file, used)
    except Unavailable as failure:
        log.warning("The store cannot hand space back until it is written anew. %s", failure)


def _rewrite(database: Database, file: Path, used: int) -> None:
    # SQLite makes a temporary copy, and then passes that through its log.
    if shutil.disk_usage(file.parent).free < 2 * used:
        raise Unavailable(f"That takes {2 * used / 1e6:,.0f} MB of free space in {file.parent}.")
    with database.alone() as connection:
        connection.exec_driver_sql("PRAGMA auto_vacuum = INCREMENTAL")
        connection.exec_driver_sql("VACUUM")


def _take_turn(database: Database) -> bool:
    """Returns whether unused pages remain."""
    with database.write() as connection:
        end, left = time.monotonic() + TURN_SECONDS, _pragma(connection, "freelist_count")
        # Page by page, since each costs more the more of them are unused.
        while left and time.monotonic() < end:
            connection.exec_driver_sql("PRAGMA incremental_vacuum(1)")
            left -= 1
        return left > 0


def _empty_log(database: Database) -> None:
    """It waits for no reader, since all writers would wait with it."""
    with database.alone() as connection:
        connection.exec_driver_sql("PRAGMA busy_timeout = 0")
        try:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")


def _can_shrink(connection: Connection) -> bool:
    return _pragma(connection, "auto_vacuum") > 0


def _pragma(connection: Connection, name: str) -> int:
    value: int = connection.exec_driver_sql(f"PRAGMA {name}").scalar_one()
    return value
