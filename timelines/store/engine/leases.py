"""Gives a job to one process at a time, and to another if that one dies."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, delete

from timelines.store.engine.database import upsert
from timelines.store.engine.schema import leases


def acquire(connection: Connection, name: str, holder: str, length: timedelta) -> bool:
    """Take or renew a lease. Leases run on real time, whatever the service's clock says."""
    now = datetime.now(UTC)
    terms = {"holder": holder, "until": now + length}
    statement = (
        upsert(connection, leases)
        .values(name=name, **terms)
        .on_conflict_do_update(
            index_elements=["name"],
            set_=terms,
            where=(leases.c.holder == holder) | (leases.c.until < now),
        )
    )
    return connection.execute(statement.returning(leases.c.name)).first() is not None


def release(connection: Connection, name: str, holder: str) -> None:
    connection.execute(delete(leases).where(leases.c.name == name, leases.c.holder == holder))
