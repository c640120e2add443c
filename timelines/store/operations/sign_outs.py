"""Sessions that were ended, kept until they would have lapsed. These times are real."""

from datetime import UTC, datetime

from sqlalchemy import Connection, delete, select

from timelines.store.engine.database import put
from timelines.store.engine.schema import sign_outs


def add(connection: Connection, session: str, until: datetime) -> None:
    connection.execute(delete(sign_outs).where(sign_outs.c.until < datetime.now(UTC)))
    put(connection, sign_outs, [{"session": session, "until": until}])


def has(connection: Connection, session: str) -> bool:
    found = connection.execute(select(sign_outs).where(sign_outs.c.session == session))
    return found.first() is not None
