"""How crawlers share their work and each host's rate. These times are real, whatever the clock."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import bindparam, delete, select, update

from timelines.store import leases, schema
from timelines.store.crawl_tables import hosts
from timelines.store.database import Database, upsert

# The work of a crawler that has died is taken over after this long.
LEASE = timedelta(seconds=30)

# Built once: these run for every request.
_HOST = hosts.c.host == bindparam("name")
_READ_HOST = select(hosts.c.asked, hosts.c.paused_until).where(_HOST)
_SWAP = update(hosts).where(_HOST, hosts.c.asked == bindparam("old")).values(asked=bindparam("new"))


class Turns:
    def __init__(self, database: Database) -> None:
        self._database = database

    def leased(self) -> set[str]:
        held = select(schema.leases.c.name).where(schema.leases.c.until > datetime.now(UTC))
        with self._database.read() as connection:
            return set(connection.scalars(held))

    def lease(self, names: Sequence[str], holder: str) -> list[str]:
        """Take those that nobody else holds, and return them."""
        with self._database.write() as connection:
            return [n for n in sorted(names) if leases.acquire(connection, n, holder, LEASE)]

    def renew(self, names: Sequence[str], holder: str) -> None:
        table = schema.leases
        mine = update(table).where(table.c.holder == holder, table.c.name.in_(names))
        with self._database.write() as connection:
            connection.execute(mine.values(until=datetime.now(UTC) + LEASE))

    def release(self, name: str, holder: str) -> None:
        with self._database.write() as connection:
            leases.release(connection, name, holder)

    def release_all(self, holder: str) -> None:
        with self._database.write() as connection:
            connection.execute(delete(schema.leases).where(schema.leases.c.holder == holder))

    def take_host(self, host: str, delay: float, mark: float, now: float) -> tuple[float, float]:
        """The seconds to wait, and the end of the host's pause by the service's clock, `now`.

        With neither, the turn is the caller's, and `mark` is the time of the host's last request.
        """
        with self._database.read() as connection:
            row = connection.execute(_READ_HOST, {"name": host}).first()
        asked, paused_until = row or (0.0, 0.0)
        wait = max(asked + delay - time.time(), 0.0)
        if paused_until > now or not delay:
            return 0.0, paused_until
        if wait:
            return wait, 0.0
        with self._database.write() as connection:
            if row is None:
                insert = upsert(connection, hosts).on_conflict_do_nothing()
                connection.execute(insert, {"host": host, "asked": 0.0, "paused_until": 0.0})
            won = connection.execute(_SWAP, {"name": host, "old": asked, "new": mark}).rowcount
        return (0.0 if won else delay), 0.0

    def release_host(self, host: str, mark: float) -> None:
        with self._database.write() as connection:
            connection.execute(_SWAP, {"name": host, "old": mark, "new": time.time()})

    def pause_host(self, host: str, until: float) -> None:
        with self._database.write() as connection:
            insert = upsert(connection, hosts).values(host=host, asked=0.0, paused_until=until)
            paused = {"paused_until": until}
            connection.execute(insert.on_conflict_do_update(index_elements=["host"], set_=paused))

    def forget(self, before: float, now: float) -> None:
        idle = (hosts.c.asked < before) & (hosts.c.paused_until < now)
        with self._database.write() as connection:
            connection.execute(delete(hosts).where(idle))
