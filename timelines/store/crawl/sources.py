"""The feeds, sitemaps and searches that are polled. Times are seconds since 1970."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from itertools import takewhile
from typing import Literal
from urllib.parse import urlsplit

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, insert, select, update

from timelines.store.crawl.tables import links, sources
from timelines.store.engine.database import Database, take_turn

Kind = Literal["feed", "period", "list", "gdelt", "google_news"]


@dataclass(frozen=True)
class PolledSource:
    """A feed or sitemap, a period of a site's sitemaps, a file's list of pages, or a search.

    `trusted` is the host that the operator named. One that is never polled again has no `due`.
    `page_failures` counts its newest pages that gave no article, one after another.
    """

    kind: Kind
    url: str
    title: str = ""
    entity: str = ""
    since: float = 0.0
    until: float = 0.0
    trusted: str = ""
    id: int = 0
    due: float | None = 0.0
    interval: float = 0.0
    failures: int = 0
    error: str = ""
    succeeded: float = 0.0
    read_whole: float = 0.0
    ttl: int = 0
    etag: str = ""
    last_modified: str = ""
    body_hash: str = ""
    page_error: str = ""
    page_failures: int = 0

    @property
    def key(self) -> str:
        parts = f"{self.kind} {self.url} {self.entity} {self.since:.0f} {self.until:.0f}"
        return hashlib.sha256(parts.encode()).hexdigest()[:32]

    @property
    def is_one_off(self) -> bool:
        return bool(self.until)

    @property
    def name(self) -> str:
        """The address without its password, for showing."""
        credentials = urlsplit(self.url).netloc.rpartition("@")[0]
        return self.url.replace(f"{credentials}@", "", 1) if credentials else self.url


_COLUMNS = [sources.c[field.name] for field in fields(PolledSource)]
_GET = select(*_COLUMNS).where(sources.c.id == bindparam("wanted"))
_POLLED = (
    *("url", "due", "interval", "failures", "error", "succeeded", "read_whole", "ttl", "etag"),
    *("last_modified", "body_hash"),
)


class Sources:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, added: Sequence[PolledSource]) -> tuple[set[str], set[str]]:
        """Returns the keys of those that are new, and of those that had stopped and now resume."""
        new, resumed = set(), set()
        with self._database.write() as connection:
            take_turn(connection, "sources")
            ids = _ids_by_key(connection)
            for source in {source.key: source for source in added}.values():
                if source.key in ids:
                    same = sources.c.id == ids[source.key]
                    stopped = update(sources).where(same, sources.c.due.is_(None))
                    if connection.execute(stopped.values(due=0.0, failures=0, error="")).rowcount:
                        resumed.add(source.key)
                    continue
                row = asdict(source) | {"key": source.key}
                del row["id"]
                connection.execute(insert(sources), row)
                new.add(source.key)
        return new, resumed

    def record_poll(self, before: PolledSource, after: PolledSource) -> None:
        """Keep what a poll learnt, and nothing else: the user may have made changes meanwhile.

        A source that proves to be another's feed, as a site's home page may, is merged into it.
        """
        untouched = (sources.c.id == before.id) & (sources.c.url == before.url)
        title = case((sources.c.title == "", after.title), else_=sources.c.title)
        learnt = {name: getattr(after, name) for name in _POLLED}
        with self._database.write() as connection:
            twin = before.id
            if after.url != before.url:
                take_turn(connection, "sources")
                twin = _ids_by_key(connection).get(after.key, before.id)
            if twin == before.id:
                connection.execute(update(sources).where(untouched).values(title=title, **learnt))
            elif connection.execute(delete(sources).where(untouched)).rowcount:
                its = links.c.source_id == before.id
                connection.execute(update(links).where(its).values(source_id=twin))

    def record_pages(self, causes: Mapping[int, Sequence[str]]) -> None:
        """For each source, why each new page gave no article, in order, or "" if it gave one."""
        with self._database.write() as connection:
            for source_id, its in sorted(causes.items()):
                failed = len(list(takewhile(bool, reversed(its))))
                count = sources.c.page_failures + failed if failed == len(its) else failed
                change = update(sources).where(sources.c.id == source_id)
                connection.execute(change.values(page_failures=count, page_error=its[-1]))

    def change(self, old: PolledSource, new: PolledSource) -> bool:
        """Give a source a title, a time to poll and perhaps an address, unless another has it."""
        values = {"title": new.title, "due": new.due}
        with self._database.write() as connection:
            if new.url != old.url:
                take_turn(connection, "sources")
                if _ids_by_key(connection).get(new.key, old.id) != old.id:
                    return False
                values = asdict(new) | {"key": new.key, "id": old.id}
            connection.execute(update(sources).where(sources.c.id == old.id).values(values))
        return True

    def remove(self, source_id: int) -> None:
        """Its unread links go too. Those that were read are remembered, and stay read."""
        its = links.c.source_id == source_id
        with self._database.write() as connection:
            connection.execute(delete(sources).where(sources.c.id == source_id))
            connection.execute(delete(links).where(its, links.c.digest == ""))
            connection.execute(update(links).where(its, links.c.due.is_not(None)).values(due=None))

    def get(self, source_id: int) -> PolledSource | None:
        with self._database.read() as connection:
            row = connection.execute(_GET, {"wanted": source_id}).first()
        return PolledSource(*row) if row else None

    def all(self) -> list[PolledSource]:
        return self._where()

    def searches(self) -> list[PolledSource]:
        return self._where(sources.c.entity != "")

    def due(self, by: float) -> list[tuple[int, str]]:
        """The id and address of each source that is due, the longest overdue first."""
        query = select(sources.c.id, sources.c.url).where(sources.c.due <= by)
        with self._database.read() as connection:
            return [(row.id, row.url) for row in connection.execute(query.order_by(sources.c.due))]

    def make_due(self) -> None:
        with self._database.write() as connection:
            connection.execute(update(sources).where(sources.c.due > 0).values(due=0.0))

    def trusted_hosts(self) -> list[str]:
        with self._database.read() as connection:
            return list(connection.scalars(select(sources.c.trusted).distinct()))

    def forget(self, before: float) -> None:
        """Drop the searches and periods that were read long ago."""
        done = sources.c.due.is_(None) & (sources.c.until > 0) & (sources.c.failures == 0)
        with self._database.write() as connection:
            connection.execute(delete(sources).where(done, sources.c.succeeded < before))

    def _where(self, *conditions: ColumnElement[bool]) -> list[PolledSource]:
        query = select(*_COLUMNS).where(*conditions).order_by(sources.c.id)
        with self._database.read() as connection:
            return [PolledSource(*row) for row in connection.execute(query)]


def _ids_by_key(connection: Connection) -> dict[str, int]:
    """A feed that has moved is known by its first address and by its present one."""
    rows = connection.execute(select(sources.c.key, *_COLUMNS))
    return {key: row.id for row in rows for key in (row.key, PolledSource(*row[1:]).key)}
