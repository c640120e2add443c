"""The crawler's tables. `PolledSource`, `Link` and `Turns` say what the columns mean."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, Table, Text, text

from timelines.store.engine.schema import Id, metadata, required


def _texts(names: str) -> list[Column[str]]:
    return [required(name, Text) for name in names.split()]


sources = Table(
    "sources",
    metadata,
    Column("id", Id, primary_key=True),
    required("key", Text, unique=True),
    *_texts("kind url title entity trusted error etag last_modified body_hash"),
    *(required(name, Double) for name in ("since", "until", "interval", "succeeded", "read_whole")),
    Column("due", Double, index=True),
    required("failures", Integer),
    required("ttl", Integer),
    required("page_error", Text, server_default=""),
    required("page_failures", Integer, server_default="0"),
    sqlite_autoincrement=True,
)

links = Table(
    "links",
    metadata,
    Column("key", Text, primary_key=True),
    required("source_id", Id),  # no foreign key: what was read is remembered after its source
    *_texts("host url outlet title summary published updated stamp"),
    *_texts("address dated digest etag last_modified"),
    required("address_key", Text, index=True),
    required("text_hash", Text, index=True),
    required("listed", Double),
    Column("due", Double),
    required("revisions", Integer),
    required("failures", Integer),
    required("estimated", Boolean),
    required("whole", Boolean),
    required("edition", Text, server_default=""),
    required("cause", Text, server_default=""),
)
# Nearly all links are settled, and no routine query should have to pass over them.
_WAITING, _REMEMBERED = text("due IS NOT NULL"), text("stamp != ''")
Index("ix_links_due", links.c.due, links.c.host, sqlite_where=_WAITING)
Index("ix_links_host", links.c.host, links.c.due, sqlite_where=_WAITING)
Index("ix_links_listed", links.c.listed, sqlite_where=_REMEMBERED)
_UNREAD = text("cause != ''")
Index("ix_links_unread", links.c.source_id, sqlite_where=_UNREAD)
Index("ix_links_source", links.c.source_id, links.c.due, links.c.digest)

hosts = Table(
    "hosts",
    metadata,
    Column("host", Text, primary_key=True),
    required("asked", Double),
    required("paused_until", Double),
)
