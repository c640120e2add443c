"""Keeps each article as the outcome of all its versions, in whatever order they came.

A version that an import outranks is kept as a fallback, so that the import can be undone.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, delete, exists, select

from newstext import Article
from newstext.urls import address_key
from timelines.store.archive import editions, imports, search_index, tallies
from timelines.store.archive.articles import Stored, as_stored, load, short_key
from timelines.store.archive.indexability import is_plain
from timelines.store.archive.spellings import other_spellings
from timelines.store.engine import counters
from timelines.store.engine.database import put, upsert
from timelines.store.engine.schema import articles, fallbacks, spares, texts, versions

Fields = dict[str, Any]

_DESCRIBING = ("url", "title", "source", "outlet", "publisher", "estimated")


class Rank(NamedTuple):
    """A row of the import `last_import` or, with no `import_row`, a version seen after it began."""

    last_import: int
    import_row: int
    seen: datetime
    digest: str

    @classmethod
    def of(cls, row: Fields) -> "Rank":
        return cls(*(row[name] for name in cls._fields))

    @property
    def order(self) -> tuple[Any, ...]:
        return self.last_import, not self.import_row, *self[1:]


def merge(connection: Connection, arrivals: Sequence[Article]) -> list[Stored]:
    """Take in versions that have their `seen`. Returns the articles that await judging."""
    if not (ranked := _ranked(connection, arrivals)):
        return []
    placed = editions.place(connection, [article for _, article in ranked])
    keyed = [(short_key(a.key), rank, a) for (rank, _), a in zip(ranked, placed, strict=True)]
    keyed.sort(key=lambda one: one[0])
    firsts = {key: _first_row(key, rank, article) for key, rank, article in keyed}
    connection.execute(upsert(connection, articles).on_conflict_do_nothing(), [*firsts.values()])

    merger = _Merger(connection, articles.c.key.in_(firsts))
    outcomes = Counter(f"articles.{merger.apply(*one)}" for one in keyed)
    merger.save()
    owned = [(merger.rows[key]["id"], article) for key, _, article in keyed]
    _add(connection, versions, [{"digest": one.digest, "article": id} for id, one in owned])
    editions.note_clues(connection, owned)
    counters.add(connection, outcomes)
    return merger.waiting()


def supplied_by(connection: Connection, number: int) -> Sequence[int]:
    """The articles whose current version an import brought."""
    query = select(articles.c.id).where(_is_from(articles, number))
    return connection.scalars(query.order_by(articles.c.id)).all()


def forget_fallbacks(connection: Connection, number: int) -> None:
    owners = select(fallbacks.c.article).where(_is_from(fallbacks, number))
    others = exists().where(_SPARED, ~_is_from(fallbacks, number))
    connection.execute(delete(spares).where(spares.c.article.in_(owners), ~others))
    connection.execute(delete(fallbacks).where(_is_from(fallbacks, number)))


def fall_back(
    connection: Connection, number: int, ids: Sequence[int]
) -> tuple[list[Stored], list[int]]:
    """Give each article of an import its best fallback.

    Returns those that await judging, and the ids of those that have no fallback.
    """
    merger = _Merger(connection, articles.c.id.in_(ids) & _is_from(articles, number))
    orphans = [row["id"] for key, row in merger.rows.items() if not merger.fall_back(key)]
    merger.save()
    connection.execute(delete(spares).where(spares.c.article.in_(ids), ~exists().where(_SPARED)))
    return [stored for stored in merger.waiting() if stored.id not in orphans], orphans


_SPARED = (fallbacks.c.article == spares.c.article) & (fallbacks.c.digest == spares.c.digest)


def _is_from(table: Table, number: int) -> Any:
    return (table.c.last_import == number) & (table.c.import_row > 0)


def _ranked(connection: Connection, arrivals: Sequence[Article]) -> list[tuple[Rank, Article]]:
    """The lowest first, and without those of an import that was undone."""
    numbers = {one.imported[0] for one in arrivals if one.imported}
    known = imports.numbered(connection, numbers) if numbers else {}
    last_imports: dict[datetime, int] = {}
    ranked = []
    for article in arrivals:
        assert article.seen
        number, row = article.imported or (0, 0)
        if number not in known:
            if article.seen not in last_imports:
                last_imports[article.seen] = imports.last_before(connection, article.seen)
            number, row = last_imports[article.seen], 0
        elif known[number].undone:
            continue
        ranked.append((Rank(number, row, article.seen, article.digest), article))
    return sorted(ranked, key=lambda pair: pair[0].order)


class _Merger:
    """Some articles, locked, and what is to be written about them."""

    def __init__(self, connection: Connection, which: Any) -> None:
        self._connection = connection
        locked = select(articles).where(which).order_by(articles.c.id)
        found = connection.execute(locked.with_for_update(key_share=True))
        self._before = {row.key: row._asdict() for row in found}
        self.rows = {key: dict(row) for key, row in self._before.items()}
        self._texts: dict[int, str] = {}
        self._fallbacks: list[Fields] = []
        self._spares: list[Fields] = []

    def apply(self, key: str, rank: Rank, article: Article) -> str:
        """The highest version supplies the text, and the earliest an estimated date."""
        row = self.rows[key]
        is_new, held = row["revision"] == 0, Rank.of(row)
        first = rank.seen, article.published.isoformat()
        row["first_seen"], row["first_published"] = min(
            (row["first_seen"], row["first_published"]), first
        )
        if not is_new and rank.order <= held.order:
            if held.import_row and rank != held and row["state"] != "pruned":
                self._fallbacks.append({"article": row["id"], **rank._asdict()})
                if rank.digest != held.digest:
                    self._spare(row["id"], rank.digest, article)
            self._redate(row, row["published"])
            return "repeated"
        if rank.import_row and not is_new and row["state"] != "pruned":
            self._fallbacks.append({"article": row["id"], **held._asdict()})
            if rank.digest != held.digest:
                self._spare_current(row)
        has_new_text = self._adopt(row, rank, article)
        return "new" if is_new else "updated" if has_new_text else "repeated"

    def fall_back(self, key: str) -> bool:
        row, connection = self.rows[key], self._connection
        own = fallbacks.c.article == row["id"]
        ranks = [Rank.of(r._asdict()) for r in connection.execute(select(fallbacks).where(own))]
        if not (best := max(ranks, key=lambda rank: rank.order, default=None)):
            return False
        connection.execute(delete(fallbacks).where(own).filter_by(**best._asdict()))
        if best.digest == row["digest"]:
            row.update(best._asdict())
            return True
        self._spare_current(row)  # a lower fallback may have the same text
        spare = select(spares.c.version).filter_by(article=row["id"], digest=best.digest)
        fields = connection.execute(spare).scalar_one()
        self._adopt(row, best, as_stored(row | fields, fields["text"]).article)
        return True

    def save(self) -> None:
        connection, texts_of = self._connection, self._texts
        search_index.forget(connection, texts_of.keys())
        changed = [row for key, row in self.rows.items() if row != self._before[key]]
        with tallies.recounting(connection, [row["id"] for row in changed]):
            put(connection, articles, changed)
            put(
                connection, texts, [self._text_row(row) for row in changed if row["id"] in texts_of]
            )
            search_index.add(connection, texts_of.keys())
        _add(connection, fallbacks, self._fallbacks)
        _add(connection, spares, self._spares)

    def waiting(self) -> list[Stored]:
        rows = [row for row in self.rows.values() if row["state"] == "stored"]
        at_hand = [as_stored(r, self._texts[r["id"]]) for r in rows if r["id"] in self._texts]
        others = [row["id"] for row in rows if row["id"] not in self._texts]
        return at_hand + (load(self._connection, articles.c.id.in_(others)) if others else [])

    def _text_row(self, row: Fields) -> Fields:
        text = self._texts[row["id"]]
        spellings = other_spellings(row["title"], text)
        return {"article": row["id"], "text": text, "spellings": spellings}

    def _adopt(self, row: Fields, rank: Rank, article: Article) -> bool:
        """Returns whether the article has a new text."""
        lacks_text = row["revision"] == 0 or row["state"] == "pruned"
        has_new_text: bool = lacks_text or rank.digest != row["digest"]
        published = row["published"]
        row.update(_described(article), **rank._asdict())
        if has_new_text:
            self._texts[row["id"]] = article.text
            row.update(revision=row["revision"] + 1, state="stored", plain=is_plain(article))
        self._redate(row, published)
        return has_new_text

    def _redate(self, row: Fields, published_before: str) -> None:
        if row["estimated"]:
            row["published"] = row["first_published"]
        if row["published"] != published_before and row["state"] != "pruned":
            row.update(revision=row["revision"] + 1, state="stored")

    def _spare_current(self, row: Fields) -> None:
        stored = select(texts.c.text).where(texts.c.article == row["id"])
        text = self._texts.get(row["id"]) or self._connection.execute(stored).scalar_one()
        self._spare(row["id"], row["digest"], as_stored(row, text).article)

    def _spare(self, id: int, digest: str, article: Article) -> None:
        version = _described(article) | {"text": article.text}
        self._spares.append({"article": id, "digest": digest, "version": version})


def _first_row(key: str, rank: Rank, article: Article) -> Fields:
    place = {
        "key": key,
        "edition": article.edition or "",
        "address": short_key(address_key(article.url)) if article.edition else None,
    }
    first = {"first_seen": article.seen, "first_published": article.published.isoformat()}
    return place | _described(article) | rank._asdict() | first | {"revision": 0, "state": "stored"}


def _described(article: Article) -> Fields:
    fields = {name: getattr(article, name) for name in _DESCRIBING}
    return fields | {"published": article.published.isoformat()}


def _add(connection: Connection, table: Table, rows: list[Fields]) -> None:
    if rows:
        connection.execute(upsert(connection, table).on_conflict_do_nothing(), rows)
