"""Each entity's standing timeline."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, select, update

from summarize import Entry, Source
from summarize.timeline import reading_order
from timelines.store.engine.database import put
from timelines.store.engine.schema import entries, standings
from timelines.store.writing.shown import Debut


@dataclass(frozen=True)
class Standing:
    """`version` counts changes to the entries, and `turn` every write."""

    version: int
    turn: int
    updated: datetime
    written_by: str
    upgraded: datetime | None


def create(connection: Connection, versions: Mapping[int, int], now: datetime) -> None:
    """Start the timelines of new entities, each at its version."""
    rows = [
        {"entity": entity, "version": version, "turn": 0, "updated": now}
        for entity, version in versions.items()
    ]
    put(connection, standings, rows)


def of(connection: Connection, entity: int) -> Standing | None:
    query = select(standings).where(standings.c.entity == entity)
    row = connection.execute(query).first()
    return (
        Standing(row.version, row.turn, row.updated, row.written_by, row.upgraded) if row else None
    )


_TAKE_TURN = (
    update(standings)
    .where(standings.c.entity == bindparam("whose"), standings.c.turn == bindparam("read"))
    .values(turn=standings.c.turn + 1)
)


def take_turn(connection: Connection, entity: int, turn: int) -> bool:
    """Compare and set. False means that another writer came first, with newer knowledge."""
    return bool(connection.execute(_TAKE_TURN, {"whose": entity, "read": turn}).rowcount)


def note_drafted(connection: Connection, entity: int) -> None:
    own = standings.c.entity == entity
    connection.execute(update(standings).where(own).values(drafted=standings.c.drafted + 1))


def entries_of(connection: Connection, entity: int) -> list[Entry]:
    rows = connection.execute(select(entries).where(entries.c.entity == entity))
    return sorted(map(as_entry, rows), key=reading_order)


def debuts_of(connection: Connection, entity: int) -> dict[str, str]:
    """By each entry's id, its id in the feeds."""
    query = select(entries.c.id, entries.c.debut).where(entries.c.entity == entity)
    return {row.id: row.debut for row in connection.execute(query)}


def as_entry(row: Row[*tuple[Any, ...]]) -> Entry:
    sources = tuple(Source(**source) for source in row.sources)
    telling = row.type, tuple(row.marks), row.precision, row.wording, row.rests_on
    return Entry(row.id, row.day, row.text, row.importance, sources, *telling)


def save(
    connection: Connection,
    entity: int,
    version: int,
    learned: Mapping[Entry, tuple[datetime, Debut]],
    removed: Collection[Entry],
    now: datetime,
) -> None:
    """Write the entries that are new or revised, each with when it was learned, and its debut."""
    gone = entries.c.id.in_([entry.id for entry in removed])
    connection.execute(delete(entries).where(entries.c.entity == entity, gone))
    rows = []
    for entry, (when, debut) in learned.items():
        fields = entry.to_json()
        del fields["date"], fields["first_reported"], fields["outlets"]
        fields |= {"marks": list(entry.marks), "debut": debut.id, "news_since": debut.news_since}
        rows.append(
            {**fields, "entity": entity, "day": entry.date, "learned": when, "updated": now}
        )
    put(connection, entries, rows)
    connection.execute(
        update(standings).where(standings.c.entity == entity).values(version=version, updated=now)
    )


def lengths(connection: Connection) -> dict[int, int]:
    """How many entries each entity has, if any."""
    query = select(entries.c.entity, func.count().label("length")).group_by(entries.c.entity)
    return {row.entity: row.length for row in connection.execute(query)}
