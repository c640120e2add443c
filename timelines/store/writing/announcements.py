"""What was announced. It is kept for good, so that no event is announced twice."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import ColumnElement, Connection, select

from summarize import Draft, Entry
from timelines.store.engine.database import put
from timelines.store.engine.schema import announcements


@dataclass(frozen=True)
class Announcement:
    """An entry as it was announced. If `corrected` and without a `correction`, it is withdrawn.

    `day` and `draft` are what its event was last known by, and `debut` is its id in the feeds.
    `reached` is the highest importance that subscribers were told of.
    """

    entity: int
    entry: Entry
    at: datetime
    day: date
    draft: Draft
    debut: str
    news_since: datetime
    reached: float
    corrected: datetime | None = None
    correction: Entry | None = None

    @property
    def current(self) -> Entry | None:
        return self.correction if self.corrected else self.entry


def load(connection: Connection, where: ColumnElement[bool]) -> list[Announcement]:
    """Those that meet a condition on their table, by day."""
    query = select(announcements).where(where).order_by(*announcements.c["day", "at", "id"])
    return [
        Announcement(
            row.entity,
            Entry.from_json(row.entry),
            row.at,
            row.day,
            Draft.from_json(row.draft),
            row.debut,
            row.news_since,
            row.reached,
            row.corrected,
            row.correction and Entry.from_json(row.correction),
        )
        for row in connection.execute(query)
    ]


def between(connection: Connection, entity: int, first: date, last: date) -> list[Announcement]:
    return load(
        connection, (announcements.c.entity == entity) & announcements.c.day.between(first, last)
    )


def save(connection: Connection, made: list[Announcement]) -> None:
    rows = [
        {
            **vars(announcement),
            "id": announcement.entry.id,
            "entry": announcement.entry.to_json(),
            "draft": announcement.draft.to_json(),
            "correction": announcement.correction and announcement.correction.to_json(),
        }
        for announcement in made
    ]
    put(connection, announcements, rows)
