"""Decides which events of the changed days are news, and which announced ones no longer stand."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date, datetime

from summarize import Entry, Period, Source
from summarize.selection.announcing import WINDOW, news_among, should_announce, tellings
from summarize.selection.edition import WORTH_A_LINE
from summarize.selection.events import NEIGHBOURING, Event, around
from summarize.selection.reprints import is_reprint
from summarize.selection.tracing import as_known, find, requote
from timelines.store.archive import articles
from timelines.store.archive.articles import is_fresh
from timelines.store.corrections import decisions
from timelines.store.names import matches
from timelines.store.updates.change_log import Notice
from timelines.store.writing import announcements, daybook, standings
from timelines.store.writing.announcements import Announcement
from timelines.store.writing.daybook import Stale
from timelines.writing.debuts import Debuts, sightings
from timelines.writing.drafting import Drafter

# An announcement to store, and what subscribers are told of it.
Outcome = tuple[Announcement, Notice]


def review(drafter: Drafter, debuts: Debuts, stale: Stale, now: datetime) -> list[Outcome]:
    """The announcements to make or amend, now that these days have changed."""
    outcomes = [
        outcome
        for announcement in _touched(drafter, stale.days)
        if (outcome := _amend(drafter, announcement, stale, now))
    ]
    made: list[Event] = []
    for day in sorted(stale.news):
        rivals = _rivals_if_it_matters(drafter, day)
        if not (events := _events_of(drafter, Period(day), matters=rivals is not None)):
            continue
        earlier = announcements.between(drafter.connection, drafter.tracked.id, *around(day))
        told = [
            *made,
            *(event for one in earlier for event in tellings(drafter, one.day, one.draft)),
        ]
        for event in news_among(events, rivals or (), told):
            is_news = any(fresh for _, fresh in sightings(drafter, event))
            if is_news and not (drafter.decisions.is_hidden(event) or is_reprint(drafter, event)):
                debut, entry = debuts.of(event, now), drafter.entry(event)
                if all(debut.id != one.debut and entry.id != one.entry.id for one in earlier):
                    made.append(event)
                    known = (
                        event.day,
                        event.draft,
                        debut.id,
                        debut.news_since or now,
                        entry.importance,
                    )
                    announcement = Announcement(drafter.tracked.id, entry, now, *known)
                    outcomes.append((announcement, Notice("announced", entry)))
    return outcomes


def _events_of(drafter: Drafter, day: Period, *, matters: bool) -> list[Event]:
    """What the editor made of a day's reports and, if it `matters`, its quoted events."""
    edited = [
        one for one in drafter.edition.drawn_from(day) if one.period.days_from(day) <= NEIGHBOURING
    ]
    quoted = drafter.events(day, WORTH_A_LINE) if matters else ()
    return [*edited, *(event for event in quoted if not event.is_edited)]


def announcement_of(
    drafter: Drafter, event: Event | None, id: str, day: date
) -> Announcement | None:
    """That of an event or, if it is no longer reported, of the id that it had."""
    for one in announcements.between(drafter.connection, drafter.tracked.id, *around(day)):
        if id in (one.entry.id, one.debut):
            return one
        if event and (now := find(drafter, one.day, one.draft)) and event.is_surely(now):
            return one
    return None


def _touched(drafter: Drafter, changed: Collection[date]) -> Iterator[Announcement]:
    """Those of the changed days, and of the days beside them, which may tell the same events."""
    days = sorted(day.toordinal() for day in changed)
    if not days:
        return
    period = around(min(changed))[0], around(max(changed))[1]
    for one in announcements.between(drafter.connection, drafter.tracked.id, *period):
        next_one = bisect_left(days, one.day.toordinal() - NEIGHBOURING)
        if next_one < len(days) and days[next_one] <= one.day.toordinal() + NEIGHBOURING:
            yield one


def _rivals_if_it_matters(drafter: Drafter, day: date) -> list[float] | None:
    first = max(day, date.min + WINDOW) - WINDOW
    weights = daybook.weights_between(drafter.connection, drafter.tracked.id, first, day)
    whole, rivals = weights.pop(period := Period(day), 0.0), list(weights.values())
    if not should_announce(whole, rivals):
        return None
    fresh = [
        report
        for filed, report in zip(drafter.filed(period), drafter.reports(period), strict=True)
        if is_fresh(filed.first_seen, datetime.fromisoformat(report.published))
    ]
    weight = drafter.service.writer.day_weight(drafter.entity, fresh) if fresh else 0.0
    return rivals if should_announce(weight, rivals) else None


def _amend(drafter: Drafter, one: Announcement, stale: Stale, now: datetime) -> Outcome | None:
    """Better wording is no correction. Losing its source is, and so is a reader's decision."""
    told, event = one.current, find(drafter, one.day, one.draft)
    entry = None
    if event and not drafter.decisions.is_hidden(event):
        # Subscribers know the event by the id that it was announced with.
        entry = replace(drafter.entry(event), id=one.entry.id)
    is_overruled = bool(event and not entry) or any(e and e.marks for e in (told, entry))
    stands = told and not is_overruled and _still_reported(drafter, one, told)
    if not stands and _wording(entry) != _wording(told):
        amended = replace(one, corrected=now, correction=entry)
        if event and entry:
            amended = replace(amended, day=event.day, draft=event.draft)
            return amended, Notice("corrected", entry, one.reached)
        return amended, Notice("withdrawn", one.entry, one.reached)
    if event and entry and entry.importance > one.reached and event.day in stale.news:
        return replace(one, reached=entry.importance), Notice("announced", entry, one.reached)
    return None


def _wording(entry: Entry | None) -> tuple[date, str] | None:
    return (entry.date, entry.text) if entry else None


def _still_reported(drafter: Drafter, announcement: Announcement, entry: Entry) -> bool:
    """Whether every sentence that the told line rests on is still filed where it was."""
    known = as_known(announcement.day, announcement.draft)

    def stands(source: Source) -> bool:
        if quoted := requote(drafter, period := known.filed_under(source), source):
            return quoted[0] == period or _was_upgraded_since(drafter, announcement)
        return _was_upgraded_since(drafter, announcement) and _is_in_its_article(drafter, source)

    return all(map(stands, entry.basis))


def _was_upgraded_since(drafter: Drafter, announcement: Announcement) -> bool:
    """A new release may read a sentence otherwise, and that alerts nobody."""
    standing = standings.of(drafter.connection, drafter.tracked.id)
    told = announcement.corrected or announcement.at
    return bool(standing and standing.upgraded and told < standing.upgraded)


def _is_in_its_article(drafter: Drafter, source: Source) -> bool:
    connection, entity = drafter.connection, drafter.tracked.id
    article = articles.id_of(connection, source.url)
    stored = articles.by_id(connection, article) if article else None
    if not stored or decisions.label_of(connection, stored.id, entity) is False:
        return False
    text = " ".join(f"{stored.article.title} {stored.article.text}".split())
    named = matches.verdict(connection, stored.id, entity) is not None
    return named and " ".join(source.sentence.split()) in text
