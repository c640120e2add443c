"""`python -m tests.timelines.releases VERSION` keeps a data folder written by this code."""

import gzip
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import func, inspect, select, table

from tests.timelines.releases.filling import fill
from tests.timelines.releases.holdings import holdings, shown_ids
from timelines.names import catalog
from timelines.reading import views
from timelines.service import Service
from timelines.settings import load_settings
from timelines.store.engine.database import FILE_NAME

SETTINGS = 'lookup = false\npartitions = 2\nallowed_hosts = ["127.0.0.1"]\neditor = "batch"\n'
HELD_BY_RUNNING_PROCESSES = {"leases"}


def empty_tables(service):
    with service.database.read() as connection:
        return {
            name
            for name in inspect(connection).get_table_names()
            if not connection.scalar(select(func.count()).select_from(table(name)))
        }


def make(home):
    """Returns what the store must go on holding, by the name of the file that records it."""
    (home / "timelines.toml").write_text(SETTINGS)
    with Service(load_settings(home)) as service:
        fill(service)
        if empty := empty_tables(service) - HELD_BY_RUNNING_PROCESSES:
            raise SystemExit(f"`fill` stores nothing in: {', '.join(sorted(empty))}.")
        ids, names = shown_ids(service), catalog.followed(service)
        return {
            "timelines.json": {one.slug: views.timeline(service, one).to_json() for one in names},
            "holdings.json": holdings(service),
            "ids.json": ids,
        }


if __name__ == "__main__":
    folder = Path(__file__).parent / sys.argv[1]
    with tempfile.TemporaryDirectory() as scratch:
        records = make(home := Path(scratch))
        with closing(sqlite3.connect(home / FILE_NAME)) as connection:
            connection.execute("VACUUM")
        folder.mkdir(exist_ok=True)
        (folder / f"{FILE_NAME}.gz").write_bytes(gzip.compress((home / FILE_NAME).read_bytes()))
        shutil.copy(home / "timelines.toml", folder)
    for name, record in records.items():
        (folder / name).write_text(json.dumps(record, indent=1) + "\n")
