"""Brings a database up to this release's schema. Revisions are numbered, and never edited."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from newstext import Problem
from timelines.errors import Unavailable
from timelines.store.engine import sqlite_file
from timelines.store.engine.database import Database, take_turn

FOLDER = Path(__file__).parent
# A store from before this revision has its articles read again as it is upgraded.
REREAD_BEFORE = "0021"
# One from before this has drafts that were made from its entries, and lack their terms.
TERMS_BEFORE = "0008"


def migrate(database: Database) -> None:
    """Apply what is missing, once, however many processes start together."""
    # A file's number is its revision, so an up-to-date database needs no import of Alembic.
    known = sorted(path.name[:4] for path in (FOLDER / "versions").glob("[0-9]*.py"))
    with database.read() as connection:
        current = _revision(connection)
    if current == known[-1]:
        return
    if current and current not in known:
        raise Problem(
            f"The database {database.name} was written by a newer release (schema {current}; "
            f"this one knows up to {known[-1]}). Upgrade entity-timelines."
        )
    try:
        _upgrade(database)
    except Unavailable as error:
        if not (current and database.file):
            raise
        raise Unavailable(
            f"This store is from an earlier release, and must be upgraded to be read. {error} "
            "`timelines backup FILE` saves it as it is, and `timelines --home DIR copy FILE` "
            "restores that in a new data folder."
        ) from error


def is_created(database: Database) -> bool:
    with database.read() as connection:
        return _revision(connection) is not None


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _upgrade(database: Database) -> None:
    from alembic import command
    from alembic.config import Config
    from filelock import FileLock

    from timelines.store.archive import rereading
    from timelines.store.writing import old_drafts

    if database.file:
        # Changing the journal mode does not wait for other connections, as transactions do.
        try:
            with FileLock(f"{database.name}.lock"), database.outside_transaction() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except OSError as error:
            raise sqlite_file.failure(database.file, error) from error
    with database.write() as connection:
        take_turn(connection, "migrations")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        began_at = _revision(connection)
        command.upgrade(config, "head")
        if began_at and began_at < TERMS_BEFORE:
            old_drafts.add_terms(connection)
        if began_at and began_at < REREAD_BEFORE:
            rereading.reread_all(connection)
