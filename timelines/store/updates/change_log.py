"""What has happened to timelines, in one order that every subscriber sees."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, false, func, insert, select, true, update

from summarize import Entry
from timelines.batching import chunks
from timelines.store.engine.database import take_turn
from timelines.store.engine.schema import events
from timelines.store.names.entities import Tracked

Type = Literal[
    "added", "revised", "removed", "announced", "corrected", "withdrawn", "flagged", "untracked"
]


class Notice(NamedTuple):
    """A change to record. `reached` is the highest importance told of the event before it."""

    type: Type
    entry: Entry | None
    reached: float | None = None


@dataclass(frozen=True)
class Change:
    """Ids only grow, so a subscriber drops any that is not above the last one it handled."""

    id: int
    type: Type
    slug: str
    name: str
    version: int
    entry: Entry | None
    at: datetime
    tags: tuple[str, ...] = ()
    reached: float | None = None

    def concerns(self, least: float) -> bool:
        """Whether one who asks for this importance hears of it.

        An announced event that grows is announced to those whose mark it passes, and to no others.
        Its corrections go to all who have heard of it.
        """
        if self.reached is None or not self.entry:
            return not self.entry or self.entry.importance >= least
        if self.type == "announced":
            return self.reached < least <= self.entry.importance
        return self.reached >= least


_GROWTH = (events.c.type == "announced") & events.c.reached.is_not(None)


def append(
    connection: Connection,
    tracked: Tracked,
    version: int,
    changes: Sequence[Notice],
    now: datetime,
) -> None:
    if not changes:
        return
    # Ids must become visible in order, or a reader that resumes after one could miss a lower one.
    take_turn(connection, "events")
    shared = {"slug": tracked.slug, "name": tracked.name, "version": version, "at": now}
    rows = [
        {
            **shared,
            "type": kind,
            "entry": entry and entry.to_json(),
            "tags": list(tracked.tags),
            "reached": reached,
            # The topics have had the announcement, so its growth is not for them.
            "delivered": kind == "announced" and reached is not None,
        }
        for kind, entry, reached in changes
    ]
    connection.execute(insert(events), rows)


def after(
    connection: Connection,
    last: int,
    slugs: Collection[str] = (),
    limit: int = 200,
    *,
    growth: bool = False,
) -> list[Change]:
    """The next events, of these entities or else of all. `growth` is for `Change.concerns`."""
    whose = events.c.slug.in_(slugs) if slugs else true()
    return _load(connection, (events.c.id > last) & whose & (true() if growth else ~_GROWTH), limit)


def flagged(connection: Connection, slug: str, limit: int = 1000) -> list[Change]:
    return _load(connection, (events.c.slug == slug) & (events.c.type == "flagged"), limit)


def last_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(events.c.id))) or 0


def last_versions(connection: Connection, slugs: Collection[str]) -> dict[str, int]:
    """Of those slugs that were tracked before, the version that each had reached."""
    query = select(events.c.slug, func.max(events.c.version)).group_by(events.c.slug)
    return {
        slug: version
        for chunk in chunks(slugs)
        for slug, version in connection.execute(query.where(events.c.slug.in_(chunk)))
    }


def undelivered(connection: Connection, slug: str, limit: int = 500) -> list[Change]:
    return _load(connection, (events.c.delivered == false()) & (events.c.slug == slug), limit)


def undelivered_slugs(connection: Connection) -> set[str]:
    return set(
        connection.scalars(select(events.c.slug).where(events.c.delivered == false()).distinct())
    )


def mark_delivered(connection: Connection, delivered: Sequence[Change]) -> None:
    sent = events.c.id.in_([change.id for change in delivered])
    connection.execute(update(events).where(sent).values(delivered=True))


def prune(connection: Connection, before: datetime) -> None:
    """Forget old events. Each entity's last one stays, so its versions never start over."""
    newest = select(func.max(events.c.id)).group_by(events.c.slug)
    old = (events.c.at < before) & (events.c.delivered == true()) & events.c.id.not_in(newest)
    connection.execute(delete(events).where(old))


def _load(connection: Connection, where: ColumnElement[bool], limit: int) -> list[Change]:
    rows = connection.execute(select(events).where(where).order_by(events.c.id).limit(limit))
    return [
        Change(
            row.id,
            row.type,
            row.slug,
            row.name,
            row.version,
            row.entry and Entry.from_json(row.entry),
            row.at,
            tuple(row.tags),
            row.reached,
        )
        for row in rows
    ]
