"""Brings one standing timeline up to date with its stale days."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection

from summarize import Entry, Limits, weigh_day
from timelines.desk import announce
from timelines.desk.drafting import Drafter, as_reports
from timelines.service import Service
from timelines.store import announcements, change_log, daybook, entities, standings
from timelines.store.entities import Tracked
from timelines.stream.messages import change_message


def refresh(service: Service, slug: str) -> None:
    """Safe to run twice at once: the slower writer fails its compare-and-set, and starts over."""
    while not _attempt(service, slug):
        pass


def _attempt(service: Service, slug: str) -> bool:
    with service.database.read() as connection:
        tracked = entities.by_slug(connection, slug)
        if not tracked or not (standing := standings.of(connection, tracked.id)):
            return True
        stale = daybook.stale(connection, tracked.id)
        if not stale.notes:
            return True
        weights = {
            day: (weight, daybook.digest(filed))
            for day, filed in daybook.filed(connection, tracked.id, stale.days)
            if (weight := weigh_day(tracked.entity, day, as_reports(filed))) > 0
        }
    with service.database.write() as connection:
        if not _take_turn(connection, tracked, standing.turn):
            return False
        daybook.save_weights(connection, tracked.id, stale.days, weights)
    return _rewrite(service, tracked, standing, stale)


def _rewrite(
    service: Service, tracked: Tracked, standing: standings.Standing, stale: daybook.Stale
) -> bool:
    now = service.clock()
    with service.database.read() as connection:
        drafter = Drafter(service, connection, tracked)
        new = drafter.select(Limits(dates=service.settings.timeline_length))
        changes = _changes(standings.entries_of(connection, tracked.id), new)
        learned = {
            entry: _learned(drafter, entry, now) for kind, entry in changes if kind != "removed"
        }
        news = announce.review(drafter, stale, now)
    version = standing.version + bool(changes)
    with service.database.write() as connection:
        if not _take_turn(connection, tracked, standing.turn + 1):
            return False
        drafter.save(connection)
        if changes:
            removed = [entry for kind, entry in changes if kind == "removed"]
            standings.save(connection, tracked.id, version, learned, removed, now)
        announcements.save(connection, news)
        daybook.clear_stale(connection, stale)
        change_log.append(
            connection, tracked, version, [*changes, *map(announce.as_change, news)], now
        )
    return True


def _take_turn(connection: Connection, tracked: Tracked, turn: int) -> bool:
    unchanged = entities.hold(connection, [tracked.id]).get(tracked.id) == tracked.revision
    return unchanged and standings.take_turn(connection, tracked.id, turn)


def _changes(old: Sequence[Entry], new: Sequence[Entry]) -> list[tuple[change_log.Type, Entry]]:
    before, after = {entry.id: entry for entry in old}, {entry.id for entry in new}
    changes: list[tuple[change_log.Type, Entry]] = [
        ("removed", e) for e in old if e.id not in after
    ]
    for entry in new:
        if entry != before.get(entry.id):
            changes.append(("revised" if entry.id in before else "added", entry))
    return changes


def _learned(drafter: Drafter, entry: Entry, now: datetime) -> datetime:
    """When the first of the entry's sources was seen."""
    sentences = {source.sentence for source in entry.sources}
    filed = drafter.filed(entry.date)
    sightings = (
        one.first_seen
        for one, report in zip(filed, as_reports(filed), strict=True)
        if any(passage.text in sentences for passage in report.passages)
    )
    return min(sightings, default=now)


def update_timeline(service: Service, slug: str) -> None:
    refresh(service, slug)
    with service.database.read() as connection:
        waiting = change_log.undelivered(connection, slug, limit=1)
    if waiting:
        service.stream.publish([change_message(slug)])
