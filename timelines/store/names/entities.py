"""The tracked entities."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, true, update

from newstext import Entity
from newstext.cleaning import clean_line
from newstext.query_entity import QueryEntity
from timelines.batching import chunks
from timelines.store.archive import bundles
from timelines.store.engine import counters
from timelines.store.engine.schema import entities, tags

CATALOG = "catalog"
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc", "'"))
_KIND_READ_FROM = "kind_read_from"


@dataclass(frozen=True)
class Tracked:
    """An entity as the service knows it. No `threshold` means the model's own.

    `kind_read_from` counts the articles behind a kind that nobody stated, and is else None.
    """

    id: int
    slug: str
    entity: Entity
    tags: tuple[str, ...] = ()
    page: str = ""
    threshold: float | None = None
    revision: int = 1
    kind_read_from: int | None = None

    @property
    def name(self) -> str:
        return self.entity.name


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", clean_line(name).casefold())


def plain(name: str) -> str:
    """Folded, and with one kind of apostrophe."""
    return fold(name).translate(_APOSTROPHES)


def as_slug(name: str) -> str:
    """The slug that this name spells, if it is one but for its spaces and capitals."""
    return fold(name).replace(" ", "-")


def load(connection: Connection, where: ColumnElement[bool] | None = None) -> list[Tracked]:
    """The entities that meet a condition on their table, by name."""
    where = true() if where is None else where
    tagged = defaultdict(list)
    for entity, tag in connection.execute(select(tags).join(entities).where(where)):
        tagged[entity].append(tag)
    rows = connection.execute(select(entities).where(where).order_by(entities.c.folded_name))
    return [
        Tracked(
            row.id,
            row.slug,
            _entity(row.definition),
            tuple(sorted(tagged[row.id])),
            row.page,
            row.threshold,
            row.revision,
            row.definition.get(_KIND_READ_FROM),
        )
        for row in rows
    ]


def _entity(definition: dict[str, Any]) -> Entity:
    lists: dict[str, Any] = {
        name: tuple(value) for name, value in definition.items() if isinstance(value, list)
    }
    fields = definition | lists
    fields.pop(_KIND_READ_FROM, None)
    return QueryEntity(**fields) if "query" in fields else Entity(**fields)


def by_slug(connection: Connection, slug: str) -> Tracked | None:
    return next(iter(load(connection, entities.c.slug == slug)), None)


def by_name(connection: Connection, name: str) -> list[Tracked]:
    return load(connection, entities.c.folded_name == fold(name))


def called(connection: Connection, names: Iterable[str]) -> list[Tracked]:
    """Those that have one of these as their name or slug, however it is typed."""
    spellings = {
        spelling
        for name in names
        for spelling in (fold(name), plain(name), plain(name).replace("'", "\u2019"), as_slug(name))
    }
    found = {
        one.id: one
        for chunk in chunks(spellings)
        for one in load(connection, entities.c.folded_name.in_(chunk) | entities.c.slug.in_(chunk))
    }
    return list(found.values())


def bearing(connection: Connection, name: str) -> list[Tracked]:
    """Those that have this as their name, slug or alias, however it is typed."""
    wanted = plain(name)
    return [
        one
        for one in load(connection)
        if one.slug == as_slug(name) or wanted in map(plain, (one.name, *one.entity.aliases))
    ]


def slugs(connection: Connection) -> set[str]:
    return set(connection.scalars(select(entities.c.slug)))


def all_tags(connection: Connection) -> set[str]:
    return set(connection.scalars(select(tags.c.tag).distinct()))


def tagged(tag: str) -> ColumnElement[bool]:
    """A condition for `load`."""
    return entities.c.id.in_(select(tags.c.entity).where(tags.c.tag == fold(tag)).correlate(None))


def create(connection: Connection, new: Collection[str], now: datetime) -> dict[str, int]:
    """A row for `save` to fill, for each of these slugs. Returns their ids."""
    if not new:
        return {}
    blank = {"name": "", "folded_name": "", "definition": {}, "page": "", "revision": 0}
    rows = [{"slug": slug, "created": now, **blank} for slug in new]
    statement = insert(entities).returning(entities.c.slug, entities.c.id)
    return {row.slug: row.id for row in connection.execute(statement, rows)}


def save(connection: Connection, changed: Iterable[Tracked]) -> None:
    # By id, as `hold` takes its locks, so that the two cannot deadlock.
    for chunk in chunks(sorted(changed, key=lambda one: one.id)):
        rows = [
            {
                "which": one.id,
                "name": one.name,
                "folded_name": fold(one.name),
                "definition": vars(one.entity) | {_KIND_READ_FROM: one.kind_read_from},
                "page": one.page,
                "threshold": one.threshold,
                "revision": one.revision,
            }
            for one in chunk
        ]
        connection.execute(update(entities).where(entities.c.id == bindparam("which")), rows)
        connection.execute(delete(tags).where(tags.c.entity.in_([one.id for one in chunk])))
        if tagged := [{"entity": one.id, "tag": tag} for one in chunk for tag in one.tags]:
            connection.execute(insert(tags), tagged)


def remove(connection: Connection, tracked: Tracked) -> None:
    bundles.drop_own(connection, tracked.id)
    connection.execute(delete(entities).where(entities.c.id == tracked.id))


def begin_change(connection: Connection) -> None:
    """Make other changes to the entities wait, and filters read them again afterwards."""
    counters.add(connection, {CATALOG: 1})


def catalog_version(connection: Connection) -> int:
    return counters.read(connection).get(CATALOG, 0)


_HOLD = (
    select(entities.c.id, entities.c.revision)
    .where(entities.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(entities.c.id)
    .with_for_update(read=True)
)


def hold(connection: Connection, ids: Collection[int]) -> dict[int, int]:
    """The revisions of those that still exist, which cannot change until this write ends."""
    return {
        row.id: row.revision
        for chunk in chunks(sorted(ids))
        for row in connection.execute(_HOLD, {"ids": chunk})
    }


def lock(connection: Connection, entity: int) -> None:
    """Wait for those who `hold` the entity, and keep others out until this write ends."""
    connection.execute(select(entities.c.id).where(entities.c.id == entity).with_for_update())
