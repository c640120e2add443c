"""Every link that a source has listed: the queue of pages to read, and the memory of those read."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from sqlalchemy import (
    Executable,
    Integer,
    Text,
    bindparam,
    case,
    func,
    literal_column,
    select,
    update,
)

from timelines.batching import chunks
from timelines.store.crawl.tables import links, sources
from timelines.store.engine.database import Database, upsert

_ALIKE = 200


@dataclass(frozen=True)
class Link:
    """A listed article. With no `host` it has no page to fetch, and with no `due` it is settled."""

    key: str
    source_id: int
    host: str
    url: str
    listed: float
    outlet: str = ""
    due: float | None = 0.0

    # What the source says. Times are in ISO 8601, to keep their offset; `stamp` changes with them.
    title: str = ""
    summary: str = ""
    published: str = ""
    updated: str = ""
    stamp: str = ""
    revisions: int = 0
    # Set once the address carries another story: it tells that one's article from the last.
    edition: str = ""

    # The article that was made of it. `whole` says that its text is the page's, not the summary.
    address: str = ""
    address_key: str = ""
    dated: str = ""
    estimated: bool = False
    whole: bool = False
    text_hash: str = ""
    digest: str = ""
    failures: int = 0
    etag: str = ""
    last_modified: str = ""
    cause: str = ""  # why its page gave no article when it was last asked for

    @property
    def description(self) -> str:
        return f"{self.title}\n\n{self.summary}".strip()


class Progress(NamedTuple):
    """How many of a source's pages gave an article, were not asked for yet, and gave none."""

    read: int
    untried: int
    unread: int


_UNREAD = links.c.cause != literal_column("''")
_NAMES = [field.name for field in fields(Link)]
_LISTED = _NAMES[_NAMES.index("due") : _NAMES.index("address")]
_READ = _NAMES[_NAMES.index("address") :]
_SELECT = select(*(links.c[name] for name in _NAMES))
_WANTED = bindparam("wanted", expanding=True, type_=Text)
_BY_KEY = _SELECT.where(links.c.key.in_(_WANTED))
_BY_TEXT = _SELECT.where(links.c.text_hash.in_(_WANTED)).limit(_ALIKE)
_BY_ADDRESS = _SELECT.where(links.c.address_key.in_(_WANTED)).limit(_ALIKE)
_DUE = (
    _SELECT.where(links.c.host == bindparam("host"), links.c.due <= bindparam("by"))
    .order_by(links.c.listed.desc())
    .limit(bindparam("limit", type_=Integer))
)

# A link that was listed anew while it was being read stays due, with its new summary.
_UNCHANGED = links.c.stamp == bindparam("new_stamp")
_RECORD = (
    update(links)
    .where(links.c.key == bindparam("new_key"))
    .values({name: bindparam(f"new_{name}") for name in _READ})
    .values(
        {
            column: case(
                (_UNCHANGED, bindparam(f"new_{column.name}", type_=column.type)), else_=column
            )
            for column in (links.c.due, links.c.summary)
        }
    )
)


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, keys: Sequence[str]) -> dict[str, Link]:
        parts = (self._load(_BY_KEY, wanted=some) for some in chunks(keys))
        return {link.key: link for part in parts for link in part}

    def queue(self, listed: Sequence[Link]) -> None:
        """Add new links, and what their own source now says of known ones."""
        rows = [vars(link) for link in sorted(listed, key=_key)]
        with self._database.write() as connection:
            insert = upsert(connection, links)
            anew = {name: insert.excluded[name] for name in (*_LISTED, "listed", "url")}
            statement = insert.on_conflict_do_update(
                index_elements=["key"],
                set_={**anew, "etag": "", "last_modified": ""},
                where=links.c.source_id == insert.excluded.source_id,
            )
            connection.execute(statement, rows)

    def adopt(self, keys: Sequence[str], source_id: int) -> None:
        """Give a source those of these links whose own source has been removed."""
        orphaned = links.c.source_id.not_in(select(sources.c.id))
        for some in chunks(sorted(keys)):
            chosen = links.c.key.in_(some) & orphaned
            with self._database.read() as connection:
                if not connection.scalar(select(links.c.key).where(chosen).limit(1)):
                    continue
            with self._database.write() as connection:
                connection.execute(update(links).where(chosen).values(source_id=source_id))

    def record(self, read: Sequence[Link]) -> None:
        names = ("key", "stamp", "due", "summary", *_READ)
        rows = [{f"new_{n}": getattr(link, n) for n in names} for link in sorted(read, key=_key)]
        if rows:
            with self._database.write() as connection:
                connection.execute(_RECORD, rows)

    def hosts_due(self, by: float) -> list[str]:
        """The hosts with pages to read, in a different order each time, so that none starves."""
        due = select(links.c.host).where(links.c.due <= by).distinct().subquery()
        with self._database.read() as connection:
            return list(connection.scalars(select(due.c.host).order_by(func.random())))

    def due(self, host: str, by: float, limit: int) -> list[Link]:
        """The latest listed come first, so that an archive does not hold up the news."""
        return self._load(_DUE, host=host, by=by, limit=limit)

    def related(self, text_hashes: Collection[str], address_keys: Collection[str]) -> list[Link]:
        """Links that led to one of these texts or addresses."""
        searches = ((_BY_TEXT, text_hashes), (_BY_ADDRESS, address_keys))
        found = (self._load(query, wanted=list(wanted)) for query, wanted in searches if wanted)
        return [link for some in found for link in some]

    def make_failed_due(self) -> None:
        failed = (links.c.due > 0) & (links.c.failures > 0)
        with self._database.write() as connection:
            connection.execute(update(links).where(failed).values(due=0.0))

    def retry(self, source_id: int) -> int:
        """Queue again the pages of a source that gave no article. Returns how many."""
        afresh = {"due": 0.0, "failures": 0, "cause": "", "etag": "", "last_modified": ""}
        unread = update(links).where(links.c.source_id == source_id, _UNREAD)
        with self._database.write() as connection:
            return connection.execute(unread.values(afresh)).rowcount

    def unread(self, source_id: int, limit: int) -> list[Link]:
        own = _SELECT.where(links.c.source_id == source_id, _UNREAD)
        return self._load(own.order_by(links.c.url).limit(limit))

    def unread_counts(self) -> dict[int, int]:
        query = select(links.c.source_id, func.count()).where(_UNREAD).group_by(links.c.source_id)
        with self._database.read() as connection:
            return dict(connection.execute(query).all())

    def progress(self, source_id: int) -> Progress:
        untried = ~_UNREAD & ~links.c.whole & links.c.due.is_not(None)
        counts = (func.count().filter(kind) for kind in (links.c.whole, untried, _UNREAD))
        query = select(*counts).where(links.c.source_id == source_id)
        with self._database.read() as connection:
            return Progress._make(connection.execute(query).one())

    def counts(self, among: Collection[int] | None = None) -> dict[int, tuple[int, int]]:
        """For each source, how many links gave an article, and how many wait to be read."""
        read = func.count().filter(links.c.digest != "")
        waiting = func.count().filter(links.c.digest == "", links.c.due.is_not(None))
        query = select(links.c.source_id, read, waiting).group_by(links.c.source_id)
        if among is not None:
            query = query.where(links.c.source_id.in_(among))
        with self._database.read() as connection:
            return {row[0]: (row[1], row[2]) for row in connection.execute(query)}

    def forget(self, before: float) -> None:
        """Empty old links. Their keys stay, or a feed that lists them would bring them back.

        So do their titles, by which a new story at an old address is known.
        """
        old = (
            (links.c.stamp != literal_column("''"))
            & (links.c.listed < before)
            & links.c.due.is_(None)
        )
        texts = (
            "url",
            "summary",
            "published",
            "updated",
            "stamp",
            "etag",
            "last_modified",
            "cause",
        )
        with self._database.write() as connection:
            connection.execute(update(links).where(old).values(dict.fromkeys(texts, "")))

    def _load(self, query: Executable, **values: object) -> list[Link]:
        with self._database.read() as connection:
            return [Link(*row) for row in connection.execute(query, values)]


def _key(link: Link) -> str:
    return link.key
