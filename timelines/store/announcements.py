"""What was announced. It is kept for good, so that an alert's link never dies."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import ColumnElement, Connection, select

from summarize import Entry
from timelines.batching import chunks
from timelines.store.database import put
from timelines.store.schema import announcements


@dataclass(frozen=True)
class Announcement:
    """An entry as it was announced. If `corrected` and without a `correction`, it is withdrawn."""

    entity: int
    entry: Entry
    at: datetime
    corrected: datetime | None = None
    correction: Entry | None = None

    @property
    def current(self) -> Entry | None:
        return self.correction if self.corrected else self.entry


def load(connection: Connection, where: ColumnElement[bool]) -> list[Announcement]:
    """Those that meet a condition on their table, by day."""
    rows = connection.execute(select(announcements).where(where).order_by(announcements.c.day))
    return [
        Announcement(
            row.entity,
            Entry.from_json(row.entry),
            row.at,
            row.corrected,
            row.correction and Entry.from_json(row.correction),
        )
        for row in rows
    ]


def by_id(connection: Connection, entity: int, entry: str) -> Announcement | None:
    wanted = (announcements.c.entity == entity) & (announcements.c.id == entry)
    return next(iter(load(connection, wanted)), None)


def days_among(connection: Connection, entity: int, days: Collection[date]) -> set[date]:
    """Those of the days that were announced."""
    query = select(announcements.c.day).where(announcements.c.entity == entity)
    return {
        day
        for chunk in chunks(days)
        for day in connection.scalars(query.where(announcements.c.day.in_(chunk)))
    }


def between(connection: Connection, entity: int, first: date, last: date) -> list[Announcement]:
    return load(
        connection, (announcements.c.entity == entity) & announcements.c.day.between(first, last)
    )


def save(connection: Connection, made: list[Announcement]) -> None:
    rows = [
        {
            **vars(announcement),
            "day": announcement.entry.date,
            "id": announcement.entry.id,
            "entry": announcement.entry.to_json(),
            "correction": announcement.correction and announcement.correction.to_json(),
        }
        for announcement in made
    ]
    put(connection, announcements, rows)
