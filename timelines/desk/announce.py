"""Decides which changed days are news, and which announced entries no longer stand."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta

from summarize import Entry, Report, weigh_day
from summarize.announcing import WINDOW, announced_entry, should_announce
from timelines.desk.drafting import Desk, as_reports
from timelines.store import announcements, days
from timelines.store.announcements import Announcement
from timelines.store.articles import is_fresh
from timelines.store.days import Stale
from timelines.store.events import Type

# How far apart two days may be and still be taken for one event.
NEARBY = timedelta(days=14)


def review(desk: Desk, stale: Stale, now: datetime) -> list[Announcement]:
    """The announcements to make or amend, now that these days have changed."""
    announced = announcements.days_among(desk.connection, desk.tracked.id, stale.days)
    amended = [new for day in sorted(announced) for new in _amend(desk, day, now)]
    made: list[Announcement] = []
    for day in sorted(stale.news - announced):
        if _matters(desk, day) and (entry := _entry(desk, day, _told_near(desk, day, made))):
            made.append(Announcement(desk.tracked.id, entry, now))
    return amended + made


def as_event(announcement: Announcement) -> tuple[Type, Entry]:
    if not announcement.corrected:
        return "announced", announcement.entry
    if announcement.correction:
        return "corrected", announcement.correction
    return "withdrawn", announcement.entry


def _matters(desk: Desk, day: date) -> bool:
    first = max(day, date.min + WINDOW) - WINDOW
    weights = days.weights_between(desk.connection, desk.tracked.id, first, day)
    whole, rivals = weights.pop(day, 0.0), list(weights.values())
    if not should_announce(whole, rivals):
        return False
    fresh = [
        report
        for filed, report in zip(desk.filed(day), as_reports(desk.filed(day)), strict=True)
        if is_fresh(filed.first_seen, datetime.fromisoformat(report.published))
    ]
    if not fresh or not should_announce(weigh_day(desk.tracked.entity, day, fresh), rivals):
        return False
    return any(should_announce(whole, rivals, draft.strength) for draft in desk.drafts(day)[:1])


def _told_near(desk: Desk, day: date, made: list[Announcement]) -> list[Entry]:
    earlier = announcements.between(desk.connection, desk.tracked.id, day - NEARBY, day + NEARBY)
    return [one.entry for one in earlier + made if abs(one.entry.date - day) <= NEARBY]


def _entry(desk: Desk, day: date, told: list[Entry]) -> Entry | None:
    drafts = desk.drafts(day)
    return announced_entry(desk.tracked.slug, day, desk.weight(day), drafts, told, desk.corrections)


def _amend(desk: Desk, day: date, now: datetime) -> Iterator[Announcement]:
    """Better wording is no correction. Losing its source is, and so is a reader's decision."""
    [announcement] = announcements.between(desk.connection, desk.tracked.id, day, day)
    current = announcement.current
    overruled = any(fix.day == day and fix.action != "pin" for fix in desk.corrections)
    if current and not overruled and _still_reported(current, as_reports(desk.filed(day))):
        return
    entry = _entry(desk, day, [])
    if (entry and entry.text) != (current and current.text):
        yield replace(announcement, corrected=now, correction=entry)


def _still_reported(entry: Entry, reports: list[Report]) -> bool:
    sentence = entry.sources[0].sentence
    return any(passage.text == sentence for report in reports for passage in report.passages)
