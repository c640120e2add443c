import gzip
import signal
import subprocess
import sys
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest
from sqlalchemy import Date, Integer, Text, column, insert, select, table

from tests.timelines.test_releases import move_unmigrated
from timelines.store.archive import bundles
from timelines.store.engine import schema
from timelines.store.engine.database import Database
from timelines.store.migrations import migrate

OLD = Path(__file__).parent / "releases" / "11bf4f7" / "timelines.db.gz"
KEY = {"article": Integer, "entity": Integer, "day": Date}
LOOSE = table("reports", *(column(*named) for named in (KEY | {"payload": Text}).items()))

KILLED_MIDWAY = """
import os, signal, sys
from pathlib import Path
from sqlalchemy import event
from timelines.store.engine.database import Database
from timelines.store.migrations import migrate

database = Database(sys.argv[1], Path(sys.argv[2]))

@event.listens_for(database.engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if "DROP TABLE loose_reports" in statement:
        os.kill(os.getpid(), signal.SIGKILL)

migrate(database)
"""


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_every_report_and_text_survives_a_migration_that_is_killed(kind, request, tmp_path):
    (file := tmp_path / "timelines.db").write_bytes(gzip.decompress(OLD.read_bytes()))
    with closing(Database("", tmp_path)) as old, old.write() as connection:
        article, entity, *_ = connection.execute(select(LOOSE)).first()
        pair = {"article": article, "entity": entity}
        more = [
            {"day": date(1990, 1, 1) + timedelta(n), "payload": f"[{n}]" * 9} for n in range(2500)
        ]
        connection.execute(insert(LOOSE), [pair | one for one in more])
        reports = sorted(connection.execute(select(LOOSE)))
        texts = sorted(connection.exec_driver_sql("SELECT article, text FROM texts"))
    url = request.getfixturevalue("database_url") if kind == "postgresql" else ""
    if url:
        move_unmigrated(file, url)

    killed = subprocess.run([sys.executable, "-c", KILLED_MIDWAY, url, tmp_path], check=False)
    assert killed.returncode == -signal.SIGKILL
    with closing(Database(url, tmp_path)) as database:
        migrate(database)
        with database.read() as connection:
            bundled = select(*schema.reports.c[*KEY], bundles.PAYLOAD)
            assert sorted(connection.execute(bundled)) == reports
            assert sorted(connection.execute(select(schema.texts.c["article", "text"]))) == texts
