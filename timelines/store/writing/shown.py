"""Every id that was ever given to an event, with what the event then read. Kept for good."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select, update

from summarize import Draft, Entry
from summarize.selection.events import as_entry
from timelines.store.engine.database import put
from timelines.store.engine.schema import shown


class Debut(NamedTuple):
    """The id under which an event first reached the feeds, and since when it has been news.

    `news_since` is None while only archives tell it.
    """

    id: str
    news_since: datetime | None


@dataclass(frozen=True)
class Shown:
    """`day` and `draft` are the summarizer's, uncorrected, unless the entry is a reader's `own`."""

    id: str
    day: date
    draft: Draft
    importance: float
    own: bool = False
    debut: Debut | None = None

    @property
    def entry(self) -> Entry:
        return as_entry(self.id, self.day, self.draft, self.importance)


def remember(connection: Connection, entity: int, events: Iterable[Shown]) -> None:
    rows = {
        one.id: {
            "entity": entity,
            "id": one.id,
            "day": one.day,
            "draft": one.draft.to_json(),
            "importance": one.importance,
            "own": one.own,
        }
        for one in events
    }
    # In one order, so that two writers cannot deadlock.
    put(connection, shown, [rows[id] for id in sorted(rows)])


def note_debuts(connection: Connection, entity: int, debuts: Mapping[str, Debut]) -> None:
    for id, debut in sorted(debuts.items()):
        row = update(shown).where(shown.c.entity == entity, shown.c.id == id)
        connection.execute(row.values(debut=debut.id, news_since=debut.news_since))


def by_id(connection: Connection, entity: int, id: str) -> Shown | None:
    row = connection.execute(
        select(shown).where(shown.c.entity == entity, shown.c.id == id)
    ).first()
    return _as_shown(row) if row else None


def in_feeds(connection: Connection, entity: int, first: date, last: date) -> list[Shown]:
    """Those of a period that have stood on the standing timeline, or were announced."""
    query = select(shown).where(
        shown.c.entity == entity, shown.c.day.between(first, last), shown.c.debut.is_not(None)
    )
    return [_as_shown(row) for row in connection.execute(query.order_by(shown.c.day, shown.c.id))]


def _as_shown(row: Row[*tuple[Any, ...]]) -> Shown:
    debut = Debut(row.debut, row.news_since) if row.debut else None
    return Shown(row.id, row.day, Draft.from_json(row.draft), row.importance, row.own, debut)
