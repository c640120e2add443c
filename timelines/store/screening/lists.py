"""The lists of names that were given to the dashboard to screen. The latest few are kept."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from ingest.files.name_lists import ListedName
from newstext import Entity
from timelines.store.screening.tables import name_lists

KEPT = 20


@dataclass(frozen=True)
class NameList:
    """`faults` tell of the rows that could not be read."""

    id: str
    title: str
    names: list[ListedName]
    faults: list[str]
    at: datetime


def add(connection: Connection, new: NameList) -> None:
    names = [asdict(one.entity) | {"kind_stated": one.kind_stated} for one in new.names]
    connection.execute(insert(name_lists).values(vars(new) | {"names": names}))
    latest = select(name_lists.c.id).order_by(name_lists.c.at.desc()).limit(KEPT)
    connection.execute(delete(name_lists).where(name_lists.c.id.not_in(latest)))


def by_id(connection: Connection, id: str) -> NameList | None:
    row = connection.execute(select(name_lists).where(name_lists.c.id == id)).first()
    return _list(row) if row else None


def titles(connection: Connection) -> list[tuple[str, str, datetime]]:
    """The id, title and time of each, the latest first."""
    query = select(*name_lists.c["id", "title", "at"]).order_by(name_lists.c.at.desc())
    return [(id, title, at) for id, title, at in connection.execute(query)]


def _list(row: Any) -> NameList:
    names = [
        ListedName(
            Entity(one["name"], tuple(one["aliases"]), one["kind"], one["profile"]),
            0,
            kind_stated=one["kind_stated"],
        )
        for one in row.names
    ]
    return NameList(row.id, row.title, names, row.faults, row.at)
