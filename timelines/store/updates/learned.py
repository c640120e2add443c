"""What was learned and when: the standing entries together with all that was announced.

Today, the brief, the digests and the feeds all take an event's one moment from here.
"""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, and_, exists, func, select

from summarize import Entry
from timelines.store.engine.schema import announcements, entities, entries
from timelines.store.writing.standings import as_entry


@dataclass(frozen=True)
class Learned:
    """An entry in its present wording. `at` is when its event was first learned of.

    `debut` is the event's id in the feeds, which outlasts a change of the entry's own.
    `news_since` is `at` too, or None if only archives tell it: then `at` is its first report.
    """

    slug: str
    name: str
    entry: Entry
    at: datetime
    updated: datetime
    debut: str = ""
    news_since: datetime | None = None

    @property
    def ids(self) -> set[str]:
        return {self.entry.id, self.debut or self.entry.id}


def latest(
    connection: Connection,
    whose: ColumnElement[bool],
    *,
    since: datetime | None = None,
    until: datetime | None = None,
    limit: int | None = None,
) -> list[Learned]:
    """The newest, of the entities that meet a condition on their table."""
    told = announcements.c
    same = and_(told.entity == entries.c.entity, told.debut == entries.c.debut)
    owner = entities.c["slug", "name"]
    at = func.coalesce(entries.c.news_since, entries.c.learned)
    quiet = (
        select(*owner, entries, at.label("at"))
        .join_from(entries, entities)
        .where(whose, ~exists().where(same))
        .order_by(at.desc(), entries.c.day.desc())
    )
    announced = (
        select(*owner, *told["at", "entry", "corrected", "correction"], entries)
        .add_columns(told.debut.label("told_as"), told.news_since.label("told_since"))
        .join_from(announcements, entities)
        .outerjoin(entries, same)
        .where(
            whose,
            told.corrected.is_(None) | told.correction.is_not(None) | entries.c.id.is_not(None),
        )
        .order_by(told.at.desc(), told.day.desc())
    )
    if since:
        quiet = quiet.where(at >= since)
        # An event is news no later than it is announced, and that time has an index.
        announced = announced.where(told.at >= since, told.news_since >= since)
    if until:
        quiet, announced = quiet.where(at < until), announced.where(told.news_since < until)
    found = [
        Learned(r.slug, r.name, as_entry(r), r.at, r.updated, r.debut, r.news_since)
        for r in connection.execute(quiet.limit(limit))
    ]
    for row in connection.execute(announced.limit(limit)):
        entry = as_entry(row) if row.id else Entry.from_json(row.correction or row.entry)
        updated = row.updated or row.corrected or row.at
        found.append(
            Learned(row.slug, row.name, entry, row.told_since, updated, row.told_as, row.told_since)
        )
    return sorted(found, key=lambda one: (one.at, one.entry.date), reverse=True)[:limit]


def amended(
    connection: Connection, whose: ColumnElement[bool], limit: int
) -> list[tuple[Learned, str]]:
    """The announcements that were last "Corrected" or "Withdrawn", each `at` that time."""
    query = select(*entities.c["slug", "name"], announcements).join_from(announcements, entities)
    when = announcements.c.corrected
    rows = connection.execute(
        query.where(whose, when.is_not(None)).order_by(when.desc()).limit(limit)
    )
    return [
        (
            Learned(
                r.slug,
                r.name,
                Entry.from_json(r.correction or r.entry),
                r.corrected,
                r.corrected,
                r.debut,
            ),
            "Corrected" if r.correction else "Withdrawn",
        )
        for r in rows
    ]
