"""Connections and transactions, alike on SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Engine,
    Insert,
    NullPool,
    Table,
    create_engine,
    event,
    exc,
    make_url,
    text,
)

from newstext import Problem
from timelines.errors import Unavailable
from timelines.store.engine import packing, sqlite_file
from timelines.store.engine.privacy import FILE_MODE

if TYPE_CHECKING:
    from filelock import BaseFileLock
    from sqlalchemy.dialects import postgresql, sqlite

FILE_NAME = "timelines.db"
BUSY_SECONDS = 120
CHECKPOINT_BYTES = 32_000_000
INSUFFICIENT_PRIVILEGE = "42501"


class Database:
    """`read()` sees one snapshot; `write()` commits on leaving. Both raise `Unavailable`."""

    def __init__(self, url: str | URL, home: Path, *, synchronous: bool = False) -> None:
        address = _address(url, home)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        self.engine = _sqlite(address, synchronous) if self.is_sqlite else _postgresql(address)
        self.file = Path(str(address.database)) if self.is_sqlite else None
        self.name = str(self.file or address.set(query={}))

    def read(self) -> AbstractContextManager[Connection]:
        return self._transaction(self._snapshot, reading=True)

    @contextmanager
    def paused(self, reading: Connection) -> Iterator[None]:
        """Ends a read for as long as a model runs. What is read afterwards may be newer."""
        reading.exec_driver_sql("COMMIT")
        try:
            yield
        finally:
            reading.exec_driver_sql(self._snapshot)

    @property
    def _snapshot(self) -> str:
        return "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"

    def write(self) -> AbstractContextManager[Connection]:
        # A SQLite transaction that starts by reading fails, without waiting, if it then writes.
        # On PostgreSQL, a worker that froze or lost its network must not keep its locks.
        lapse = f"SET LOCAL idle_in_transaction_session_timeout = '{BUSY_SECONDS}s'"
        return self._only_writer() if self.is_sqlite else self._transaction(lapse)

    def outside_transaction(self) -> AbstractContextManager[Connection]:
        """For the statements that SQLite refuses inside one."""
        return self._transaction("SELECT 1", reading=True)

    def alone(self) -> AbstractContextManager[Connection]:
        """As the only writer of a SQLite file, and outside a transaction."""
        return self._only_writer("SELECT 1")

    def close(self) -> None:
        self.engine.dispose()

    @cached_property
    def _writer_locks(self) -> "list[BaseFileLock]":
        from filelock import FileLock

        roles = ("next-writer", "writer")
        return [
            FileLock(f"{self.name}-{role}", mode=FILE_MODE, thread_local=True) for role in roles
        ]

    @contextmanager
    def _only_writer(self, opening: str = "BEGIN IMMEDIATE") -> Iterator[Connection]:
        """SQLite frees its own lock before the checkpoint that a commit may start.

        Up to 3.51.2, another connection's write at that instant can corrupt the file. This lock
        is held until the commit has returned, so no write ever meets a checkpoint.
        """
        place, lock = self._writer_locks
        try:
            # Whoever waits holds the place, so one who writes without a pause cannot keep the lock.
            with place.acquire(BUSY_SECONDS, poll_interval=0.01):
                lock.acquire(BUSY_SECONDS, poll_interval=0.002)
        except TimeoutError as error:
            raise Unavailable(f"The database {self.name} cannot be used: it is locked.") from error
        except OSError as error:
            raise sqlite_file.failure(Path(self.name), error) from error
        try:
            with self._transaction(opening) as connection:
                yield connection
        finally:
            lock.release()

    @contextmanager
    def _transaction(self, opening: str, *, reading: bool = False) -> Iterator[Connection]:
        try:
            with self._connect(reading) as connection, connection.begin():
                connection.exec_driver_sql(opening)
                yield connection
        except exc.DBAPIError as error:
            damaged = type(error) is exc.DatabaseError
            passing = isinstance(error, exc.OperationalError) or error.connection_invalidated
            forbidden = getattr(error.orig, "sqlstate", None) == INSUFFICIENT_PRIVILEGE
            if not (damaged or passing or forbidden):
                raise
            if self.file:
                raise sqlite_file.failure(self.file, error.orig) from error
            cause = str(error.orig).strip().partition("\n")[0]
            kind = Unavailable if passing else Problem
            raise kind(f"The database {self.name} cannot be used: {cause}.") from error

    def _connect(self, reading: bool) -> AbstractContextManager[Connection]:
        try:
            return self.engine.connect()
        except exc.OperationalError:
            if reading and self.file and sqlite_file.is_at_rest(self.file):
                return _without_locks(self.file)
            raise


@contextmanager
def _without_locks(file: Path) -> Iterator[Connection]:
    """Reads where SQLite cannot make its shared memory: a read-only folder or a full disk."""
    written = file.stat().st_mtime_ns
    options = {"uri": "true", "mode": "ro", "immutable": "1"}
    address = URL.create("sqlite", database=file.absolute().as_uri(), query=options)
    engine = create_engine(address, poolclass=NullPool, connect_args={"isolation_level": None})
    event.listen(engine, "connect", packing.teach)
    with engine.connect() as connection:
        yield connection
    if file.stat().st_mtime_ns != written:
        raise Unavailable(f"The database {file} changed while it was read. Try again.")


def upsert(connection: Connection, table: Table) -> "sqlite.Insert | postgresql.Insert":
    """An INSERT that offers `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return _insert(connection.dialect.name, table)


@cache
def _insert(dialect: str, table: Table) -> "sqlite.Insert | postgresql.Insert":
    if dialect == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def put(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Insert rows, replacing the given columns of those whose primary key exists."""
    if rows:
        connection.execute(_replacing(connection.dialect.name, table, tuple(rows[0])), rows)


@cache  # making the statement takes longer than running it
def _replacing(dialect: str, table: Table, columns: tuple[str, ...]) -> Insert:
    insert, key = _insert(dialect, table), table.primary_key.columns
    fresh = {name: insert.excluded[name] for name in columns if name not in key}
    return insert.on_conflict_do_update(index_elements=key, set_=fresh)


def add_up(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Insert rows of amounts, adding to those whose primary key exists."""
    if rows:
        connection.execute(adding(connection.dialect.name, table), rows)


@cache
def adding(dialect: str, table: Table, *returned: ColumnElement[Any]) -> Insert:
    insert, key = _insert(dialect, table), table.primary_key.columns
    sums = {c.name: c + insert.excluded[c.name] for c in table.columns if c.name not in key}
    statement = insert.on_conflict_do_update(index_elements=key, set_=sums)
    return statement.returning(*returned) if returned else statement


def take_turn(connection: Connection, name: str) -> None:
    """Keep others who ask for `name` waiting until this write ends, as SQLite always does."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext(:name))"), {"name": name})


def _address(url: str | URL, home: Path) -> URL:
    if not url:
        return URL.create("sqlite", database=str(home / FILE_NAME))
    try:
        address = make_url(url)
    except (exc.ArgumentError, ValueError):
        address = URL.create("unknown")
    if address.get_backend_name() in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if address.get_backend_name() == "sqlite" and address.database:
        return address
    raise Problem("The setting 'database_url' must look like postgresql://user:password@host/name.")


def _sqlite(address: URL, synchronous: bool) -> Engine:
    options = {"timeout": BUSY_SECONDS, "isolation_level": None}
    engine = create_engine(
        address,
        connect_args=options,
        max_overflow=-1,
        json_serializer=packing.to_json,
        hide_parameters=True,
    )

    event.listen(engine, "connect", packing.teach)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(f"PRAGMA synchronous = {'FULL' if synchronous else 'NORMAL'}")
        connection.execute("PRAGMA journal_size_limit = 67108864")
        [page_bytes] = connection.execute("PRAGMA page_size").fetchone()
        connection.execute(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_BYTES // page_bytes}")
        # Some builds would write zeros over every handled message, doubling what reaches the disk.
        connection.execute("PRAGMA secure_delete = FAST")
        connection.execute("PRAGMA cache_size = -16000")

    return engine


def _postgresql(address: URL) -> Engine:
    return create_engine(
        address,
        connect_args={"connect_timeout": 10, "keepalives_idle": 60, "client_encoding": "utf8"},
        pool_pre_ping=True,
        max_overflow=-1,
        json_serializer=packing.to_json,
        hide_parameters=True,
    )
