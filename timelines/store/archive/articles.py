"""Articles, each kept as the outcome of all its versions, in whatever order they came."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, func, select, update

from newstext import Article
from newstext.urls import address_key
from timelines.store.archive import bundles, search_index, tallies
from timelines.store.archive.indexability import is_plain
from timelines.store.engine import counters
from timelines.store.engine.database import put, upsert
from timelines.store.engine.schema import articles, failures, labels, matches, texts, versions

FRESH = timedelta(days=3)

Fields = dict[str, Any]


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


def merge(connection: Connection, arrivals: Sequence[Article]) -> list[Stored]:
    """Take in versions that have their `seen`. Returns the articles that await judging."""
    arrivals = sorted(arrivals, key=lambda article: (short_key(article.key), article.seen))
    keys = [short_key(article.key) for article in arrivals]
    firsts = {key: _first_row(key, article) for key, article in zip(keys, arrivals, strict=True)}
    connection.execute(upsert(connection, articles).on_conflict_do_nothing(), [*firsts.values()])
    locked = select(articles).where(articles.c.key.in_(firsts)).order_by(articles.c.id)
    before = {
        row.key: row._asdict() for row in connection.execute(locked.with_for_update(key_share=True))
    }

    rows = {key: dict(row) for key, row in before.items()}
    new_texts: dict[int, str] = {}
    outcomes: Counter[str] = Counter()
    for key, article in zip(keys, arrivals, strict=True):
        outcome = _apply(rows[key], article)
        outcomes[f"articles.{outcome}"] += 1
        if outcome != "repeated":
            new_texts[rows[key]["id"]] = article.text
            rows[key]["plain"] = is_plain(article)

    search_index.forget(connection, new_texts.keys())
    changed = [row for key, row in rows.items() if row != before[key]]
    with tallies.recounting(connection, [row["id"] for row in changed]):
        put(connection, articles, changed)
        put(connection, texts, [{"article": id, "text": text} for id, text in new_texts.items()])
        search_index.add(connection, new_texts.keys())
    connection.execute(
        upsert(connection, versions).on_conflict_do_nothing(),
        [
            {"digest": a.digest, "article": rows[k]["id"]}
            for k, a in zip(keys, arrivals, strict=True)
        ],
    )
    counters.add(connection, outcomes)
    waiting = [row for row in rows.values() if row["state"] == "stored"]
    at_hand = [_stored(row, new_texts[row["id"]]) for row in waiting if row["id"] in new_texts]
    others = [row["id"] for row in waiting if row["id"] not in new_texts]
    return at_hand + (load(connection, articles.c.id.in_(others)) if others else [])


def _first_row(key: str, article: Article) -> Fields:
    first = {"first_seen": article.seen, "first_published": article.published.isoformat()}
    return {"key": key, **_version(article), **first, "revision": 0, "state": "stored"}


def _version(article: Article) -> Fields:
    names = ("url", "title", "source", "outlet", "estimated", "seen", "digest")
    return {name: getattr(article, name) for name in names} | {
        "published": article.published.isoformat()
    }


def _apply(row: Fields, article: Article) -> str:
    """The greatest version supplies the text, and the earliest an estimated date."""
    is_new, digest, published = row["revision"] == 0, row["digest"], row["published"]
    row["first_seen"], row["first_published"] = min(
        (row["first_seen"], row["first_published"]), (article.seen, article.published.isoformat())
    )
    wins = is_new or (article.seen, article.digest) > (row["seen"], row["digest"])
    if wins:
        row.update(_version(article))
    if row["estimated"]:
        row["published"] = row["first_published"]
    pruned = row["state"] == "pruned"
    new_text = wins and (is_new or pruned or article.digest != digest)
    if new_text or (row["published"] != published and not pruned):
        row.update(revision=row["revision"] + 1, state="stored")
    return "new" if is_new else "updated" if new_text else "repeated"


def _stored(row: Mapping[Any, Any], text: str) -> Stored:
    published = datetime.fromisoformat(row["published"])
    described = {name: row[name] for name in ("url", "title", "source", "seen", "estimated")}
    article = Article(text, published, **described)
    return Stored(row["id"], row["revision"], row["first_seen"], article)


def load(
    connection: Connection, where: ColumnElement[bool], limit: int | None = None
) -> list[Stored]:
    """The articles that have a text and meet a condition on their table, by id."""
    query = select(articles, texts.c.text).join(texts).where(where).order_by(articles.c.id)
    return [_stored(row, row["text"]) for row in connection.execute(query.limit(limit)).mappings()]


def by_id(connection: Connection, article: int) -> Stored | None:
    return next(iter(load(connection, articles.c.id == article)), None)


def id_of(connection: Connection, url: str) -> int | None:
    """The article at any form of this address, even if its text is gone."""
    wanted = articles.c.key == short_key(address_key(url))
    found: int | None = connection.scalar(select(articles.c.id).where(wanted))
    return found


def ids_of(connection: Connection, urls: Iterable[str]) -> Sequence[int]:
    wanted = articles.c.key.in_([short_key(address_key(url)) for url in urls])
    return connection.scalars(select(articles.c.id).where(wanted)).all()


def id_typed(connection: Connection, typed: str) -> int | None:
    """The same, for an address that a person may have typed without its `https://`."""
    return id_of(connection, typed) or id_of(connection, f"https://{typed.strip()}")


def last_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(articles.c.id))) or 0


def known_versions(connection: Connection, digests: Collection[str]) -> set[str]:
    """Those that were taken in before, of articles that still have their text."""
    query = select(versions.c.digest).join(articles).where(articles.c.state != "pruned")
    return set(connection.scalars(query.where(versions.c.digest.in_(digests))))


def hold(connection: Connection, wanted: Iterable[Stored]) -> set[int]:
    """The ids of those that are still current, and stay so until this write ends."""
    revisions = {stored.id: stored.revision for stored in wanted}
    query = select(articles.c.id, articles.c.revision).where(articles.c.id.in_(revisions))
    query = query.where(articles.c.state != "pruned").order_by(articles.c.id)
    rows = connection.execute(query.with_for_update(key_share=True))
    return {id for id, revision in rows if revisions[id] == revision}


def mark_judged(connection: Connection, judged: Sequence[tuple[Stored, bool]]) -> None:
    """Record that the filter is done with these versions, and whether each is in English."""
    rows = [
        {"article": stored.id, "judged": stored.revision, "state": "read" if english else "foreign"}
        for stored, english in sorted(judged, key=lambda pair: pair[0].id)
    ]
    current = (articles.c.id == bindparam("article")) & (articles.c.revision == bindparam("judged"))
    if rows:
        with tallies.recounting(connection, [stored.id for stored, _ in judged]):
            connection.execute(update(articles).where(current), rows)


_UNWANTED = (
    articles.c.state.in_(("read", "foreign"))
    & (articles.c.seen < bindparam("seen_before"))
    & ~exists().where(matches.c.article == articles.c.id)
    & ~exists().where(labels.c.article == articles.c.id)
    & ~exists().where(failures.c.article == articles.c.id)
)


def unwanted(connection: Connection, seen_before: datetime) -> Sequence[int]:
    """The old articles that name no tracked entity."""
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
    connection.execute(delete(texts).where(texts.c.article.in_(gone)))
    bundles.drop_unused(connection, gone)
