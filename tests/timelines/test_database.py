import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock, Timeout
from sqlalchemy import event

from timelines.errors import Unavailable
from timelines.store.engine import counters
from timelines.store.engine.database import Database


def test_no_write_to_sqlite_begins_until_the_last_commit_has_returned(service, monkeypatch):
    """By then SQLite has freed its own lock, and may be running a checkpoint."""
    monkeypatch.setattr("timelines.store.engine.database.BUSY_SECONDS", 0.1)
    other, attempts = Database("", service.settings.home), []

    def write():
        with other.write() as connection:
            counters.add(connection, {"writes": 1})

    def try_meanwhile(*_):
        with ThreadPoolExecutor() as pool:
            attempts.append(pool.submit(write).exception())

    event.listen(service.database.engine, "checkin", try_meanwhile)
    with service.database.write() as connection:
        counters.add(connection, {"writes": 1})
    try_meanwhile()
    other.close()
    assert [type(attempt) for attempt in attempts] == [Unavailable, type(None)]


def test_a_writer_that_waits_goes_before_one_that_comes_straight_back(service):
    other, order = Database("", service.settings.home), []
    queue = FileLock(f"{service.database.name}-next-writer")

    def write(database, who):
        with database.write():
            order.append(who)

    with ThreadPoolExecutor() as pool:
        with service.database.write():
            pool.submit(write, other, "waiting")
            with pytest.raises(Timeout):
                for _ in range(3000):
                    with queue.acquire(blocking=False):
                        pass
                    time.sleep(0.01)
        write(service.database, "back")
    other.close()
    assert order == ["waiting", "back"]
