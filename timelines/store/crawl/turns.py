"""How crawlers share their work and each host's rate. These times are real, whatever the clock."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, delete, select, update

from timelines.store.crawl.tables import hosts
from timelines.store.engine.database import Database, upsert
from timelines.store.engine.schema import leases

# The work of a crawler that has died is taken over after this long.
LEASE = timedelta(seconds=30)
_SHORTEST_WAIT = 0.001

# Built once: these run for every request.
_HOST = hosts.c.host == bindparam("name")
_READ_HOST = select(hosts.c.asked, hosts.c.paused_until).where(_HOST)
_MARK = update(hosts).where(_HOST).values(asked=bindparam("new"))
_TAKE = _MARK.where(hosts.c.asked <= bindparam("old"), hosts.c.paused_until <= bindparam("now"))
_RELEASE = _MARK.where(hosts.c.asked == bindparam("old"))


class Turns:
    def __init__(self, database: Database) -> None:
        self._database = database

    def leased(self) -> set[str]:
        held = select(leases.c.name).where(leases.c.until > datetime.now(UTC))
        with self._database.read() as connection:
            return set(connection.scalars(held))

    def lease(self, names: Sequence[str], holder: str) -> list[str]:
        """Take those that nobody holds, and return them."""
        now = datetime.now(UTC)
        terms = {"holder": holder, "until": now + LEASE}
        with self._database.write() as connection:
            take = upsert(connection, leases).on_conflict_do_update(
                index_elements=["name"], set_=terms, where=leases.c.until <= now
            )
            connection.execute(take, [{"name": name, **terms} for name in sorted(names)])
            return list(connection.scalars(select(leases.c.name).where(_held(names, holder))))

    def renew(self, names: Sequence[str], holder: str) -> None:
        mine = update(leases).where(_held(names, holder))
        with self._database.write() as connection:
            connection.execute(mine.values(until=datetime.now(UTC) + LEASE))

    def release(self, names: Sequence[str], holder: str) -> None:
        with self._database.write() as connection:
            connection.execute(delete(leases).where(_held(names, holder)))

    def release_all(self, holder: str) -> None:
        with self._database.write() as connection:
            connection.execute(delete(leases).where(leases.c.holder == holder))

    def take_host(self, host: str, delay: float, mark: float, now: float) -> tuple[float, float]:
        """The seconds to wait, and the end of the host's pause by the service's clock, `now`.

        With neither, the turn is the caller's, and `mark` is the time of the host's last request.
        """
        with self._database.write() if delay else self._database.read() as connection:
            free = {"name": host, "old": time.time() - delay, "new": mark, "now": now}
            if delay and connection.execute(_TAKE, free).rowcount:
                return 0.0, 0.0
            if row := connection.execute(_READ_HOST, {"name": host}).first():
                wait = max(row.asked + delay - time.time(), _SHORTEST_WAIT) if delay else 0.0
                return wait, row.paused_until
            if delay:
                insert = upsert(connection, hosts).on_conflict_do_nothing()
                connection.execute(insert, {"host": host, "asked": 0.0, "paused_until": 0.0})
        return (_SHORTEST_WAIT if delay else 0.0), 0.0

    def release_host(self, host: str, mark: float) -> None:
        with self._database.write() as connection:
            connection.execute(_RELEASE, {"name": host, "old": mark, "new": time.time()})

    def pause_host(self, host: str, until: float) -> None:
        with self._database.write() as connection:
            insert = upsert(connection, hosts).values(host=host, asked=0.0, paused_until=until)
            paused = {"paused_until": until}
            connection.execute(insert.on_conflict_do_update(index_elements=["host"], set_=paused))

    def paused_until(self, host: str) -> float:
        with self._database.read() as connection:
            row = connection.execute(_READ_HOST, {"name": host}).first()
        return float(row.paused_until) if row else 0.0

    def forget(self, before: float, now: float) -> None:
        idle = (hosts.c.asked < before) & (hosts.c.paused_until < now)
        with self._database.write() as connection:
            connection.execute(delete(hosts).where(idle))


def _held(names: Sequence[str], holder: str) -> ColumnElement[bool]:
    return (leases.c.holder == holder) & leases.c.name.in_(names)
