"""The tracked entities."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, select, true, update

from newstext import Entity
from timelines.store import counters
from timelines.store.database import chunks
from timelines.store.schema import entities, tags

CATALOG = "catalog"


@dataclass(frozen=True)
class Tracked:
    """An entity as the service knows it. No `threshold` means the model's own."""

    id: int
    slug: str
    entity: Entity
    tags: tuple[str, ...] = ()
    page: str = ""
    threshold: float | None = None
    revision: int = 1

    @property
    def name(self) -> str:
        return self.entity.name


def fold(name: str) -> str:
    return " ".join(name.casefold().split())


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
        )
        for row in rows
    ]


def _entity(definition: dict[str, Any]) -> Entity:
    lists = {name: tuple(value) for name, value in definition.items() if isinstance(value, list)}
    return Entity(**(definition | lists))


def by_slug(connection: Connection, slug: str) -> Tracked | None:
    return next(iter(load(connection, entities.c.slug == slug)), None)


def by_name(connection: Connection, name: str) -> list[Tracked]:
    return load(connection, entities.c.folded_name == fold(name))


def tagged(tag: str) -> ColumnElement[bool]:
    """A condition for `load`."""
    return entities.c.id.in_(select(tags.c.entity).where(tags.c.tag == fold(tag)).correlate(None))


def create(connection: Connection, slug: str, name: str, now: datetime) -> int:
    """A row for `save` to fill."""
    blank = {"folded_name": "", "definition": {}, "page": "", "revision": 0, "created": now}
    statement = insert(entities).returning(entities.c.id)
    new: int = connection.execute(statement, {"slug": slug, "name": name, **blank}).scalar_one()
    return new


def save(connection: Connection, tracked: Tracked) -> None:
    values = {
        "name": tracked.name,
        "folded_name": fold(tracked.name),
        "definition": asdict(tracked.entity),
        "page": tracked.page,
        "threshold": tracked.threshold,
        "revision": tracked.revision,
    }
    connection.execute(update(entities).where(entities.c.id == tracked.id), values)
    connection.execute(delete(tags).where(tags.c.entity == tracked.id))
    if tracked.tags:
        connection.execute(insert(tags), [{"entity": tracked.id, "tag": t} for t in tracked.tags])


def remove(connection: Connection, tracked: Tracked) -> None:
    connection.execute(delete(entities).where(entities.c.id == tracked.id))


def begin_change(connection: Connection) -> None:
    """Make other changes to the entities wait, and filters read them again afterwards."""
    counters.add(connection, {CATALOG: 1})


def catalog_version(connection: Connection) -> int:
    return counters.read(connection).get(CATALOG, 0)


def hold(connection: Connection, ids: Collection[int]) -> dict[int, int]:
    """The revisions of those that still exist, which cannot change until this write ends."""
    query = select(entities.c.id, entities.c.revision).with_for_update(read=True)
    return {
        row.id: row.revision
        for chunk in chunks(sorted(ids))
        for row in connection.execute(query.where(entities.c.id.in_(chunk)).order_by(entities.c.id))
    }


def lock(connection: Connection, entity: int) -> None:
    """Wait for those who `hold` the entity, and keep others out until this write ends."""
    connection.execute(select(entities.c.id).where(entities.c.id == entity).with_for_update())
