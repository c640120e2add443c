"""The index of the articles' words: FTS5 on SQLite, and text search on PostgreSQL.

Both hold the title, the text and its `spellings`.
Neither keeps a second copy of them. PostgreSQL keeps its index current by itself. On SQLite a
trigger would write a segment for every row, so writers call `forget` and `add` for each batch.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import product
from typing import Any

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    SelectBase,
    case,
    column,
    except_,
    func,
    insert,
    intersect,
    literal,
    literal_column,
    select,
    table,
    true,
    union,
)

from newstext.query import Query, Term, opening
from newstext.words import fold
from timelines.store.archive.spellings import BREAK
from timelines.store.engine.packing import Unpacked
from timelines.store.engine.schema import articles, texts

# Of every table and index that is made here, and not from `schema.py`.
PREFIX = "search_"
TITLE_WEIGHT = 5.0
# PostgreSQL has to read again the words that it ranks, so it ranks by the start of a text.
RANKED_CHARACTERS = 500

_INDEX = table("search_index", *map(column, ("search_index", "rowid", "title", "text")))
_INDEXED = table("search_index_docsize", column("id"))
_TEXT = Unpacked(texts.c.text) + case(
    (texts.c.spellings.is_(None), ""), else_=BREAK + Unpacked(texts.c.spellings)
)
_ENGLISH: ColumnElement[Any] = literal_column("'search_english'")


def add(connection: Connection, ids: Collection[int] | None = None) -> None:
    """Index these articles as they are now stored or, without `ids`, all."""
    if connection.dialect.name == "sqlite":
        rows = select(articles.c.id, articles.c.title, _TEXT).join(texts)
        rows = rows.where(true() if ids is None else articles.c.id.in_(ids)).order_by(articles.c.id)
        connection.execute(insert(_INDEX).from_select(["rowid", "title", "text"], rows))


def forget(connection: Connection, ids: Collection[int]) -> None:
    """Call it before a title or text changes: the index must be told the words that it has."""
    if connection.dialect.name == "sqlite":
        rows = select(literal("delete"), articles.c.id, articles.c.title, _TEXT).join(texts)
        rows = rows.join(_INDEXED, _INDEXED.c.id == articles.c.id).where(articles.c.id.in_(ids))
        connection.execute(insert(_INDEX).from_select(list(_INDEX.c), rows.order_by(articles.c.id)))


def matching(connection: Connection, query: Query, read: Sequence[int] | None = None) -> SelectBase:
    """Selects the `id` of each article that has its text and meets the query.

    With `read`, no other texts are read, and an article that only its text could rule out stays.
    """
    everything = select(texts.c.article.label("id"))
    if connection.dialect.name == "sqlite":
        if query.wanted:
            return _fts_rows(_fts(query))
        return except_(everything, _fts_rows(_fts(Query((query.unwanted,)))))
    # The high cost of `search_words` would have each query compiled, which takes longer than it.
    connection.exec_driver_sql("SET LOCAL jit = off")
    wanted = [_holders(group, read, if_unread=True) for group in query.wanted] or [everything]
    found: SelectBase = intersect(*wanted)
    if query.unwanted:
        return except_(found, _holders(query.unwanted, read, if_unread=False))
    return found


def among(id: ColumnElement[int], ids: Sequence[int]) -> ColumnElement[bool]:
    """On PostgreSQL, for more ids than a statement may have parameters."""
    return id.in_(select(func.unnest(literal(list(ids), ARRAY(BigInteger)))))


def scores(connection: Connection, query: Query, ids: Sequence[int]) -> dict[int, float]:
    """How well each of these matching articles meets the query. Higher is better."""
    if not (ids and query.wanted):
        return {}
    if connection.dialect.name == "sqlite":
        score = -func.bm25(_INDEX.c.search_index, 1.0, TITLE_WEIGHT)
        # With the sum, the ids are a filter on one search, and not a search each.
        among = _INDEX.c.rowid.between(min(ids), max(ids)) & (_INDEX.c.rowid + 0).in_(ids)
        rows = _fts_rows(_fts(query)).add_columns(score).where(among)
    else:
        title = func.setweight(func.search_words(articles.c.title), literal_column("'A'"))
        start = func.search_words(func.left(texts.c.text, RANKED_CHARACTERS))
        anything = " or ".join(word for term in query.terms for word in term.words)
        rank = func.ts_rank(title.op("||")(start), func.websearch_to_tsquery(_ENGLISH, anything))
        rows = select(articles.c.id, rank).join(texts).where(articles.c.id.in_(ids))
    return {row[0]: row[1] for row in connection.execute(rows)}


def _fts_rows(expression: str) -> Select[Any]:
    return select(_INDEX.c.rowid.label("id")).where(_INDEX.c.search_index.op("MATCH")(expression))


def _fts(query: Query) -> str:
    """A term has only letters, digits and spaces, so nothing in it can act as syntax."""

    def any_of(terms: Sequence[Term]) -> str:
        forms = (form for term in terms for form in (*term.spellings, *term.foreign_stems))
        return "(" + " OR ".join(f'"{form}"' for form in forms) + ")"

    wanted = " AND ".join(map(any_of, query.wanted))
    return f"({wanted}) NOT {any_of(query.unwanted)}" if query.unwanted else wanted


def _holders(terms: Sequence[Term], read: Sequence[int] | None, *, if_unread: bool) -> SelectBase:
    in_text = select(texts.c.article.label("id"))
    in_title = select(articles.c.id).where(articles.c.state != "pruned")
    places = ((in_text, texts.c.text), (in_text, texts.c.spellings), (in_title, articles.c.title))
    holders = []
    spellings = [spelling for term in terms for spelling in term.spellings]
    for term, (rows, field) in product(spellings, places):
        holder = rows.where(_has_words(field, term))
        if len(term.words) > 1:
            has_phrase = _has_phrase(field, term)
            if read is not None:
                is_read = among(rows.selected_columns.id, read)
                has_phrase = case((is_read, has_phrase), else_=if_unread)
            holder = holder.where(has_phrase)
        holders.append(holder)
    if stems := " or ".join(stem for term in terms for stem in term.foreign_stems):
        wanted = func.websearch_to_tsquery(_ENGLISH, stems)
        holders.append(in_text.where(func.search_words(texts.c.spellings).bool_op("@@")(wanted)))
    return union(*holders)


def _has_words(field: ColumnElement[str], term: Term) -> ColumnElement[bool]:
    wanted = func.plainto_tsquery(_ENGLISH, func.search_plain(str(term)))
    return func.search_words(field).bool_op("@@")(wanted)


def _has_phrase(field: ColumnElement[str], term: Term) -> ColumnElement[bool]:
    """A pattern checks a phrase far faster than stemming the text again."""
    return field.bool_op("~*")(r"\m" + r"[^[:alnum:]]+".join(map(_forms, term.words)))


def _forms(word: str) -> str:
    root = opening(word)
    ending = r"\w*" if len(root) > 4 else rf"(?:{re.escape(root[-1])}?[eiy]?(?:e?[sd]|ings?)?)"
    return rf"(?:{_with_accents(word)}|{_with_accents(root)}{ending})\M"


def _with_accents(word: str) -> str:
    return "".join(map(_letter, word))


@cache
def _letter(plain: str) -> str:
    accented = (chr(code) for code in range(0xC0, 0x180) if fold(chr(code)).lower() == plain)
    return f"[{plain}{''.join(accented)}]"
