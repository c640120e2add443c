"""Decides which changed days are news, and which announced entries no longer stand."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta

from summarize import Entry, Report
from summarize.selection.announcing import WINDOW, announced_entry, should_announce
from timelines.desk.drafting import Drafter, as_reports
from timelines.store import announcements, articles, corrections, daybook, matches, standings
from timelines.store.announcements import Announcement
from timelines.store.articles import is_fresh
from timelines.store.change_log import Type
from timelines.store.daybook import Stale

# How far apart two days may be and still be taken for one event.
NEARBY = timedelta(days=14)


def review(drafter: Drafter, stale: Stale, now: datetime) -> list[Announcement]:
    """The announcements to make or amend, now that these days have changed."""
    announced = announcements.days_among(drafter.connection, drafter.tracked.id, stale.days)
    amended = [new for day in sorted(announced) for new in _amend(drafter, day, now)]
    made: list[Announcement] = []
    for day in sorted(stale.news - announced):
        if _matters(drafter, day) and (
            entry := _entry(drafter, day, _told_near(drafter, day, made))
        ):
            made.append(Announcement(drafter.tracked.id, entry, now))
    return amended + made


def as_change(announcement: Announcement) -> tuple[Type, Entry]:
    if not announcement.corrected:
        return "announced", announcement.entry
    if announcement.correction:
        return "corrected", announcement.correction
    return "withdrawn", announcement.entry


def _matters(drafter: Drafter, day: date) -> bool:
    first = max(day, date.min + WINDOW) - WINDOW
    weights = daybook.weights_between(drafter.connection, drafter.tracked.id, first, day)
    whole, rivals = weights.pop(day, 0.0), list(weights.values())
    if not should_announce(whole, rivals):
        return False
    fresh = [
        report
        for filed, report in zip(drafter.filed(day), as_reports(drafter.filed(day)), strict=True)
        if is_fresh(filed.first_seen, datetime.fromisoformat(report.published))
    ]
    if not fresh or not should_announce(
        drafter.service.weigh_day(drafter.tracked.entity, day, fresh), rivals
    ):
        return False
    return any(should_announce(whole, rivals, draft.strength) for draft in drafter.drafts(day)[:1])


def _told_near(drafter: Drafter, day: date, made: list[Announcement]) -> list[Entry]:
    earlier = announcements.between(
        drafter.connection, drafter.tracked.id, day - NEARBY, day + NEARBY
    )
    return [one.entry for one in earlier + made if abs(one.entry.date - day) <= NEARBY]


def _entry(drafter: Drafter, day: date, told: list[Entry]) -> Entry | None:
    drafts = drafter.drafts(day)
    return announced_entry(
        drafter.tracked.slug, day, drafter.weight(day), drafts, told, drafter.corrections
    )


def _amend(drafter: Drafter, day: date, now: datetime) -> Iterator[Announcement]:
    """Better wording is no correction. Losing its source is, and so is a reader's decision."""
    [announcement] = announcements.between(drafter.connection, drafter.tracked.id, day, day)
    current = announcement.current
    overruled = any(fix.day == day and fix.action != "pin" for fix in drafter.corrections)
    if current and not overruled and _still_reported(current, as_reports(drafter.filed(day))):
        return
    if current and not overruled and _only_read_otherwise(drafter, announcement, current):
        return
    entry = _entry(drafter, day, [])
    if (entry and entry.text) != (current and current.text):
        yield replace(announcement, corrected=now, correction=entry)


def _still_reported(entry: Entry, reports: list[Report]) -> bool:
    sentence = entry.sources[0].sentence
    return any(passage.text == sentence for report in reports for passage in report.passages)


def _only_read_otherwise(drafter: Drafter, announcement: Announcement, entry: Entry) -> bool:
    """After an upgrade, a source that still has its sentence stands, though no report quotes it."""
    connection, entity, source = drafter.connection, drafter.tracked.id, entry.sources[0]
    standing = standings.of(connection, entity)
    told = announcement.corrected or announcement.at
    if not (standing and standing.upgraded and told < standing.upgraded):
        return False
    article = articles.id_of(connection, source.url)
    stored = articles.by_id(connection, article) if article else None
    if not stored or corrections.label_of(connection, stored.id, entity) is False:
        return False
    text = " ".join(f"{stored.article.title} {stored.article.text}".split())
    named = matches.verdict(connection, stored.id, entity) is not None
    return named and " ".join(source.sentence.split()) in text
