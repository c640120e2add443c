"""The list of imports. Their numbers, and no clock, say which of two is the later."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from timelines.store.engine.schema import imports


@dataclass(frozen=True)
class Import:
    """One run of `import`, or one upload."""

    id: int
    """Its number. A later import has a higher one."""
    name: str
    """The names of its files."""
    started: datetime
    """When it began."""
    articles: int
    """How many articles it brought or changed."""
    known: int
    """How many more were known already."""
    undone: bool
    """Whether it has been taken back."""


def begin(connection: Connection, name: str, now: datetime) -> int:
    row = insert(imports).values(name=name, started=now, articles=0, known=0, undone=False)
    number: int = connection.execute(row.returning(imports.c.id)).scalar_one()
    return number


def change(connection: Connection, number: int, **fields: object) -> None:
    connection.execute(update(imports).where(imports.c.id == number).values(fields))


def latest(connection: Connection, most: int | None = None) -> list[Import]:
    rows = connection.execute(select(imports).order_by(imports.c.id.desc()).limit(most))
    return [Import(*row) for row in rows]


def numbered(connection: Connection, numbers: Collection[int]) -> dict[int, Import]:
    """None of them can be undone until this write ends."""
    query = select(imports).where(imports.c.id.in_(numbers)).order_by(imports.c.id)
    return {row.id: Import(*row) for row in connection.execute(query.with_for_update(read=True))}


def last_before(connection: Connection, moment: datetime) -> int:
    query = select(imports.c.id).where(imports.c.started < moment)
    return connection.scalar(query.order_by(imports.c.id.desc()).limit(1)) or 0
