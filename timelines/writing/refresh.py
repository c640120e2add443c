"""Brings one standing timeline up to date with its stale days."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, datetime

from sqlalchemy import Connection

from summarize import Entry, Limits, Period
from timelines.errors import CannotWrite, Unavailable, reason_for
from timelines.service import Service
from timelines.store.names import entities
from timelines.store.names.entities import Tracked
from timelines.store.updates import change_log
from timelines.store.updates.change_log import Notice
from timelines.store.writing import announcements, daybook, failures, shown, standings, upgrades
from timelines.store.writing.shown import Debut
from timelines.stream.messages import change_message
from timelines.writing import announce
from timelines.writing.debuts import Debuts, sightings
from timelines.writing.drafting import Drafter, as_reports
from timelines.writing.editor.pieces import Editing


def refresh(service: Service, slug: str, only: Collection[date] | None = None) -> None:
    """Safe to run twice at once: the slower writer fails its compare-and-set, and starts over.

    A correction names its days as `only`, and leaves any backlog to the summarizer.
    """
    while not _attempt(service, slug, only):
        pass


def _attempt(service: Service, slug: str, only: Collection[date] | None) -> bool:
    with service.database.read() as connection:
        tracked = entities.by_slug(connection, slug)
        if not tracked or not (standing := standings.of(connection, tracked.id)):
            return True
        stale = daybook.stale(connection, tracked.id, only)
        ready = only is None and upgrades.is_ready(connection, tracked.id)
        if not (stale.notes or ready or failures.days_of(connection, tracked.id)):
            return True
        # Weights of two makes cannot be compared. Only the stale days may be announced.
        afresh = ready or standing.written_by != service.timeline_fingerprint
        counted = stale.days | (daybook.every_day(connection, tracked.id) if afresh else set())
        weights = {
            period: (weight, daybook.digest(filed))
            for period, filed in daybook.filed(connection, tracked.id, counted)
            if (weight := service.writer.day_weight(tracked.entity, as_reports(filed))) > 0
        }
        is_saved = daybook.saved_weights(connection, tracked.id, counted) == weights
    # One who starts over takes no turn for the same weights, or two could foil each other for ever.
    if not is_saved:
        with service.database.write() as connection:
            if not _take_turn(connection, tracked, standing.turn):
                return False
            daybook.save_weights(connection, tracked.id, counted, weights)
        standing = replace(standing, turn=standing.turn + 1)
    return _rewrite(service, tracked, standing, stale, ready)


def _rewrite(
    service: Service,
    tracked: Tracked,
    standing: standings.Standing,
    stale: daybook.Stale,
    ends_upgrade: bool,
) -> bool:
    now = service.clock()
    with service.database.read() as connection:
        drafter = Drafter(service, connection, tracked)
        editing = Editing(drafter, stale.news, now)
        new = drafter.select(Limits(dates=service.settings.timeline_length, extras=True))
        changes = _changes(standings.entries_of(connection, tracked.id), new)
        debuts = Debuts(drafter)
        for day in filter(None, failures.days_of(connection, tracked.id)):
            drafter.drafts(Period(day))
        news = announce.review(drafter, debuts, replace(stale, news=editing.news), now)
        learned = _learned(drafter, debuts, new, changes, now)
    failed = drafter.failed.keys()
    news = [(one, notice) for one, notice in news if one.day not in failed]
    version = standing.version + bool(changes)
    with service.database.write() as connection:
        if not _take_turn(connection, tracked, standing.turn):
            return False
        failures.clear_days(connection, tracked.id)
        drafter.save(connection)
        editing.save(connection)
        shown.note_debuts(connection, tracked.id, debuts.made)
        if changes:
            removed = [entry for kind, entry in changes if kind == "removed"]
            standings.save(connection, tracked.id, version, learned, removed, now)
        written_by, ended = service.timeline_fingerprint, now if ends_upgrade else None
        upgrades.stamp_written(connection, tracked.id, written_by, ended)
        announcements.save(connection, [one for one, _ in news])
        daybook.clear_stale(connection, stale)
        if owed := stale.days & failed:
            daybook.mark_stale(connection, {tracked.id: owed}, {tracked.id: stale.news & owed})
        notices = [*(Notice(*change) for change in changes), *(notice for _, notice in news)]
        change_log.append(connection, tracked, version, notices, now)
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


def _learned(
    drafter: Drafter,
    debuts: Debuts,
    entries: Sequence[Entry],
    changes: Sequence[tuple[change_log.Type, Entry]],
    now: datetime,
) -> dict[Entry, tuple[datetime, Debut]]:
    """For each new or revised entry, when the first of its sources was seen, and its debut."""
    before = standings.debuts_of(drafter.connection, drafter.tracked.id)
    holders = {before[entry.id]: entry.id for entry in entries if entry.id in before}
    learned = {}
    for entry in (entry for kind, entry in changes if kind != "removed"):
        event = drafter.event(entry.id, entry.period)
        seen = sightings(drafter, event) if event and not event.is_own else []
        when, fresh = min(seen, default=(now, False))
        debut = debuts.of(event, when if fresh else None) if event else Debut(entry.id, None)
        if holders.setdefault(debut.id, entry.id) != entry.id:  # one event has become two
            debut = debuts.made[entry.id] = debut._replace(id=before.get(entry.id, entry.id))
        learned[entry] = when, debut
    return learned


def update_timeline(service: Service, slug: str, only: Collection[date] | None = None) -> None:
    """A failure leaves the timeline as it was and its days owed, and is recorded."""
    try:
        refresh(service, slug, only)
    except Unavailable:
        raise
    except Exception as error:
        with service.database.write() as connection:
            if (tracked := entities.by_slug(connection, slug)) and entities.hold(
                connection, [tracked.id]
            ):
                failures.add_days(
                    connection, tracked.id, {None: reason_for(error)}, service.clock()
                )
        raise CannotWrite(reason_for(error)) from error
    with service.database.read() as connection:
        waiting = change_log.undelivered(connection, slug, limit=1)
    if waiting:
        service.stream.publish([change_message(slug)])
