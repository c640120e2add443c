"""The stored articles: finding, loading, pruning and removing them. `merging.py` takes them in."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, func, select, update

from newstext import Article
from newstext.urls import address_key
from timelines.batching import chunks
from timelines.store.archive import bundles, search_index, tallies
from timelines.store.engine import schema
from timelines.store.engine.schema import articles, failures, labels, matches, texts, versions

FRESH = timedelta(days=3)


@dataclass(frozen=True)
class Stored:
    """An article's current version."""

    id: int
    revision: int
    first_seen: datetime
    article: Article

    @property
    def fresh(self) -> bool:
        return is_fresh(self.first_seen, self.article.published)


def is_fresh(first_seen: datetime, published: datetime) -> bool:
    """Whether an article came as news, not from an archive."""
    return first_seen - published <= FRESH


def short_key(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]


def as_stored(row: Mapping[Any, Any], text: str) -> Stored:
    published = datetime.fromisoformat(row["published"])
    described = {
        name: row[name] for name in ("url", "title", "source", "seen", "estimated", "edition")
    }
    imported = (row["last_import"], row["import_row"]) if row["import_row"] else None
    article = Article(text, published, **described, imported=imported)
    return Stored(row["id"], row["revision"], row["first_seen"], article)


def load(
    connection: Connection,
    where: ColumnElement[bool],
    limit: int | None = None,
    *,
    even_pruned: bool = False,
) -> list[Stored]:
    """The articles that have a text and meet a condition on their table, by id."""
    query = select(articles, texts.c.text).join(texts, isouter=even_pruned).where(where)
    rows = connection.execute(query.order_by(articles.c.id).limit(limit)).mappings()
    return [as_stored(row, row["text"] or "") for row in rows]


def by_id(connection: Connection, article: int) -> Stored | None:
    return next(iter(load(connection, articles.c.id == article)), None)


def id_of(connection: Connection, url: str) -> int | None:
    """The article at any form of this address, even if its text is gone.

    Of several, it is the first that spells the address so, or else the first.
    """
    query = (
        select(articles.c.id).where(_is_at([url])).order_by(articles.c.url != url, articles.c.id)
    )
    found: int | None = connection.scalar(query.limit(1))
    return found


def ids_of(connection: Connection, urls: Iterable[str]) -> Sequence[int]:
    return connection.scalars(select(articles.c.id).where(_is_at(urls))).all()


def _is_at(urls: Iterable[str]) -> ColumnElement[bool]:
    keys = [short_key(address_key(url)) for url in urls]
    return articles.c.key.in_(keys) | articles.c.address.in_(keys)


def id_typed(connection: Connection, typed: str) -> int | None:
    """The same, for an address that a person may have typed without its `https://`."""
    return id_of(connection, typed) or id_of(connection, f"https://{typed.strip()}")


def last_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(articles.c.id))) or 0


def current_versions(connection: Connection, digests: Collection[str]) -> set[str]:
    """Those that now supply an article's text."""
    query = select(versions.c.digest).join(articles).where(versions.c.digest.in_(digests))
    is_current = (articles.c.digest == versions.c.digest) & (articles.c.state != "pruned")
    return set(connection.scalars(query.where(is_current)))


def hold(connection: Connection, wanted: Iterable[Stored]) -> set[int]:
    """The ids of those that are still current, and stay so until this write ends."""
    revisions = {stored.id: stored.revision for stored in wanted}
    query = select(articles.c.id, articles.c.revision).where(articles.c.id.in_(revisions))
    query = query.where(articles.c.state != "pruned").order_by(articles.c.id)
    rows = connection.execute(query.with_for_update(key_share=True))
    return {id for id, revision in rows if revisions[id] == revision}


def mark_judged(connection: Connection, judged: Sequence[tuple[Stored, bool]]) -> None:
    """Record that the filter is done with these versions, and whether its language is read."""
    rows = [
        {
            "article": stored.id,
            "judged": stored.revision,
            "state": "read" if readable else "foreign",
        }
        for stored, readable in sorted(judged, key=lambda pair: pair[0].id)
    ]
    current = (articles.c.id == bindparam("article")) & (articles.c.revision == bindparam("judged"))
    if rows:
        with tallies.recounting(connection, [stored.id for stored, _ in judged]):
            connection.execute(update(articles).where(current), rows)


def note_unnamed(connection: Connection, ids: Iterable[int], now: datetime) -> None:
    """Call it when these locked articles lose a match: `text_days` counts from then."""
    for some in chunks(ids):
        connection.execute(update(articles).where(articles.c.id.in_(some)).values(unnamed=now))


def remove(connection: Connection, ids: Collection[int]) -> None:
    """Delete articles that have no matches left, with every row that refers to them."""
    with tallies.recounting(connection, ids):
        search_index.forget(connection, ids)
        for table in reversed(schema.metadata.sorted_tables):
            for key in table.foreign_keys:
                if key.column is articles.c.id:
                    connection.execute(delete(table).where(key.parent.in_(ids)))
        connection.execute(delete(articles).where(articles.c.id.in_(ids)))


_UNWANTED = (
    articles.c.state.in_(("read", "foreign"))
    & (articles.c.seen < bindparam("seen_before"))
    & (articles.c.unnamed.is_(None) | (articles.c.unnamed < bindparam("seen_before")))
    & ~exists().where(matches.c.article == articles.c.id)
    & ~exists().where(labels.c.article == articles.c.id)
    & ~exists().where(failures.c.article == articles.c.id)
)


def unwanted(connection: Connection, seen_before: datetime) -> Sequence[int]:
    """The articles that have neither been seen nor named a tracked entity since then."""
    query = select(articles.c.id).where(_UNWANTED).order_by(articles.c.id)
    return connection.scalars(query, {"seen_before": seen_before}).all()


def prune(connection: Connection, ids: Sequence[int], seen_before: datetime) -> None:
    """Drop the text of those that are still unwanted once they are locked. Their keys stay."""
    chosen = articles.c.id.in_(ids)
    statement = update(articles).where(chosen, _UNWANTED).values(state="pruned")
    with tallies.recounting(connection, ids):
        pruning = statement.returning(articles.c.id)
        gone = connection.scalars(pruning, {"seen_before": seen_before}).all()
    search_index.forget(connection, gone)
    for table in (texts, schema.fallbacks, schema.spares):
        connection.execute(delete(table).where(table.c.article.in_(gone)))
    bundles.drop_unused(connection, gone)
