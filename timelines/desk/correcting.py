"""A reader's corrections. Each acts before it returns, and outlasts any rebuild."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import Literal

from sqlalchemy import Connection

from ingest.rows import clean_line
from newstext import Problem
from summarize import Correction, Entry, Limits
from summarize.timeline import entry_id
from timelines.desk.drafting import Drafter
from timelines.desk.refresh import update_timeline
from timelines.errors import NotFound
from timelines.service import Service
from timelines.store import announcements, corrections, daybook, matches, standings, upgrades
from timelines.store.entities import Tracked

MAX_WORDING = 1000

Action = Literal["hide", "pin", "reword"]


def mark_article(service: Service, tracked: Tracked, article: int, relevant: bool | None) -> None:
    """Overrule the filter or, with None, stop doing so. An irrelevant article is never quoted."""
    with service.database.write() as connection:
        if not matches.verdict(connection, article, tracked.id):
            raise NotFound(f"That article does not name {tracked.name}. An alias may be missing.")
        corrections.set_label(connection, article, tracked.id, relevant, service.clock())
        _touch(connection, tracked, matches.days_of(connection, article, tracked.id))
    update_timeline(service, tracked.slug)


def find_entry(service: Service, tracked: Tracked, wanted: str | date) -> Entry:
    """The entry with this id or on this day: standing, in a view, as announced, or as retired."""
    with service.database.read() as connection:
        for entry in standings.entries_of(connection, tracked.id):
            if wanted in (entry.id, entry.date):
                return entry
        known = (day for day, _ in daybook.heaviest(connection, tracked.id, None, None))
        day = next((d for d in known if wanted in (d, entry_id(tracked.slug, d, 0))), None)
        drafter = Drafter(service, connection, tracked)
        if day and (entries := drafter.select(Limits(dates=1, since=day, until=day))):
            return entries[0]
        if announced := announcements.by_id(connection, tracked.id, str(wanted)):
            return announced.current or announced.entry
        if retired := upgrades.retired(connection, tracked.id, str(wanted)):
            return retired
    raise NotFound(f"{tracked.name} has no entry '{wanted}'.")


def corrections_of(service: Service, tracked: Tracked) -> dict[int, Correction]:
    """By id, oldest first."""
    with service.database.read() as connection:
        return corrections.of(connection, tracked.id)


def announcement_of(
    service: Service, tracked: Tracked, entry: Entry
) -> announcements.Announcement | None:
    with service.database.read() as connection:
        return announcements.by_id(connection, tracked.id, entry.id)


def correct_entry(
    service: Service, tracked: Tracked, entry: Entry, action: Action, text: str = ""
) -> int:
    """Hide, pin or reword an entry. Returns the correction's id, for `undo`."""
    text = clean_line(text) if action == "reword" else entry.text
    if action == "reword" and not 0 < len(text) <= MAX_WORDING:
        raise Problem(f"The new wording must have from 1 to {MAX_WORDING:,} characters.")
    sentences = [source.sentence for source in entry.sources]
    with service.database.write() as connection:
        replaced = [
            id
            for id, old in corrections.of(connection, tracked.id).items()
            if old.day == entry.date and old.action == action
            if action != "hide" or old.sentence in sentences
        ]
        corrections.remove(connection, replaced)
        correction = Correction(action, entry.date, sentences[0], text)
        new = corrections.add(connection, tracked.id, correction, service.clock())
        _touch(connection, tracked, [entry.date])
    update_timeline(service, tracked.slug)
    return new


def undo(service: Service, tracked: Tracked, correction: int) -> None:
    with service.database.write() as connection:
        if not (undone := corrections.of(connection, tracked.id).get(correction)):
            raise NotFound(f"{tracked.name} has no correction {correction}.")
        corrections.remove(connection, [correction])
        if undone.action == "reword":
            _withdraw_wording(connection, tracked, undone)
        _touch(connection, tracked, [undone.day])
    update_timeline(service, tracked.slug)


def _withdraw_wording(connection: Connection, tracked: Tracked, undone: Correction) -> None:
    """Subscribers who were sent it must hear again, though the entry's source still stands."""
    told = announcements.between(connection, tracked.id, undone.day, undone.day)
    withdrawn = [
        replace(one, corrected=one.corrected or one.at, correction=None)
        for one in told
        if one.current and one.current.text == undone.text
    ]
    announcements.save(connection, withdrawn)


def _touch(connection: Connection, tracked: Tracked, changed: Collection[date]) -> None:
    daybook.mark_stale(connection, {tracked.id: changed})
