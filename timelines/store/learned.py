"""What was learned and when: the standing entries together with all that was announced."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, and_, exists, select

from summarize import Entry
from timelines.store.schema import announcements, entities, entries
from timelines.store.standings import as_entry


@dataclass(frozen=True)
class Learned:
    """An entry in its present wording. `at` is when it was announced, else when first reported."""

    slug: str
    name: str
    entry: Entry
    at: datetime
    updated: datetime


def latest(
    connection: Connection,
    whose: ColumnElement[bool],
    *,
    since: datetime | None = None,
    limit: int | None = None,
) -> list[Learned]:
    """The newest, of the entities that meet a condition on their table."""
    same = and_(announcements.c.entity == entries.c.entity, announcements.c.day == entries.c.day)
    owner = entities.c["slug", "name"]
    quiet = (
        select(*owner, entries, entries.c.learned.label("at"))
        .join_from(entries, entities)
        .where(whose, ~exists().where(same))
        .order_by(entries.c.learned.desc(), entries.c.day.desc())
    )
    announced = (
        select(*owner, *announcements.c["at", "entry", "corrected", "correction"], entries)
        .join_from(announcements, entities)
        .outerjoin(entries, same)
        .where(
            whose,
            announcements.c.corrected.is_(None)
            | announcements.c.correction.is_not(None)
            | entries.c.id.is_not(None),
        )
        .order_by(announcements.c.at.desc(), announcements.c.day.desc())
    )
    if since:
        quiet, announced = (
            quiet.where(entries.c.learned >= since),
            announced.where(announcements.c.at >= since),
        )
    found = []
    for query in (quiet, announced):
        for row in connection.execute(query.limit(limit)):
            if row.id:
                entry, updated = as_entry(row), row.updated
            else:
                entry, updated = (
                    Entry.from_json(row.correction or row.entry),
                    row.corrected or row.at,
                )
            found.append(Learned(row.slug, row.name, entry, row.at, updated))
    return sorted(found, key=lambda one: (one.at, one.entry.date), reverse=True)[:limit]
