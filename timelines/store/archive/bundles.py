"""Serialized reports, stored in bundles.

An article's reports repeat its address and its sentences for each name and day. Together they
compress to a fifth, and one by one only to two thirds. A bundle is never changed: it goes when
no report points into it.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, delete, exists, func, insert, select

from timelines.store.engine.packing import Unpacked
from timelines.store.engine.schema import bundles, reports

# Reading one report unpacks its whole bundle, however many names and days the article has.
BUNDLE_CHARACTERS = 16_000

# A column for any query of `reports`.
PAYLOAD = (
    select(func.substr(Unpacked(bundles.c.payloads), reports.c.start, reports.c.length))
    .where(bundles.c.id == reports.c.bundle)
    .correlate(reports)
    .scalar_subquery()
    .label("payload")
)

Fields = dict[str, Any]

_ARTICLE = itemgetter("article")
_USER = (reports.c.article == bundles.c.article) & (reports.c.bundle == bundles.c.id)


def add(connection: Connection, new: Sequence[Fields]) -> None:
    """Store reports, each given as its `article`, `entity`, period and `payload`."""
    if not (groups := list(_bundled(new))):
        return
    packed = [
        {"article": group[0]["article"], "payloads": "".join(one["payload"] for one in group)}
        for group in groups
    ]
    adding = insert(bundles).returning(bundles.c.id, sort_by_parameter_order=True)
    rows = []
    for bundle, group in zip(connection.scalars(adding, packed), groups, strict=True):
        start = 1
        for one in group:
            place = {"bundle": bundle, "start": start, "length": len(one["payload"])}
            rows.append(
                {name: one[name] for name in ("article", "entity", "day", "precision")} | place
            )
            start += place["length"]
    connection.execute(insert(reports), rows)


def drop_unused(connection: Connection, articles: Collection[int]) -> None:
    """Call it after deleting reports of these articles."""
    unused = bundles.c.article.in_(articles) & ~exists().where(_USER)
    connection.execute(delete(bundles).where(unused))


def drop_own(connection: Connection, entity: int) -> None:
    """Call it before deleting an entity: drops the bundles that no other entity uses."""
    own = select(reports.c.bundle).where(reports.c.entity == entity)
    shared = exists().where(_USER, reports.c.entity != entity)
    connection.execute(delete(bundles).where(bundles.c.id.in_(own), ~shared))


def _bundled(new: Sequence[Fields]) -> Iterator[list[Fields]]:
    for _, of_article in groupby(sorted(new, key=_ARTICLE), key=_ARTICLE):
        group: list[Fields] = []
        size = 0
        for one in of_article:
            if size >= BUNDLE_CHARACTERS:
                yield group
                group, size = [], 0
            group.append(one)
            size += len(one["payload"])
        yield group
