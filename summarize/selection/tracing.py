"""Finds an event again by its evidence, whatever has become of its wording, date and writer."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from summarize.events.reports import Passage, Report, quote
from summarize.selection.events import NEIGHBOURING, UNRANKED, Event, beside
from summarize.timeline import Period, Source, sentence_key
from summarize.write.drafts import Draft
from summarize.write.sameness import is_same_event

if TYPE_CHECKING:
    from summarize.selection.days import Days


def as_known(day: date, draft: Draft) -> Event:
    """An event as it was once told."""
    return Event(day, 0.0, draft, UNRANKED)


def find(days: "Days", day: date, draft: Draft, *, surely: bool = False) -> Event | None:
    """The event that was once told so on that day. None if nothing reports it any more.

    Ask `surely` where to be given another event is worse than to have this one twice.
    """
    known = as_known(day, draft)
    if found := _holding(days, known, sorted(set(known.evidence.values())), surely):
        return found
    quoted = [requote(days, known.filed_under(source), source) for source in draft.sources]
    if found := _holding(days, known, sorted({one[0] for one in quoted if one}), surely):
        return found
    if found := _alike(days, known, [known.period]):
        return found
    if all(quoted[: draft.rests_on]):
        return _revived(days, known, [one for one in quoted if one])
    near = sorted(beside(known.period, NEIGHBOURING), key=known.period.days_from)
    return _alike(days, known, near) or _retold(days, known)


def requote(days: "Days", period: Period, source: Source) -> tuple[Period, Source] | None:
    """Where a source's sentence is reported now: under the same period, or else by its article."""
    here = requote_from(days.reports(period), source)
    return here or requote_from(days.reports_by(source), source)


def requote_from(reports: Iterable[Report], source: Source) -> tuple[Period, Source] | None:
    """The report that has the source's sentence: of the same article if possible, else a copy."""
    quoting = [
        report
        for report in reports
        if any(source.sentence in (passage.text, report.title) for passage in report.passages)
    ]
    if not quoting:
        return None
    one = min(quoting, key=lambda r: (r.url != source.url, r.published, r.article, r.period))
    return one.period, one.source(source.sentence)


def _holding(days: "Days", known: Event, periods: list[Period], surely: bool) -> Event | None:
    """The event that has most of its evidence. Quoted drafts are written only for want of one."""
    edited = [event for period in periods for event in days.edition.drawn_from(period)]
    if found := _closest(known, edited, surely):
        return found
    return _closest(known, [one for period in periods for one in days.events(period)], surely)


def _is_doubtful(known: Event, event: Event) -> bool:
    """Whether only a guess of `find_agreeing` joins a quoted line and an edited one."""
    is_guessed = known.is_edited != event.is_edited and known.basis.isdisjoint(event.basis)
    return is_guessed and not is_same_event(known.draft, event.draft, surely=True)


def _closest(known: Event, events: list[Event], surely: bool) -> Event | None:
    def shared(event: Event) -> tuple[bool, int, int, int]:
        return (
            event.draft.text == known.draft.text,
            len(known.basis & event.basis),
            len(known.basis & event.evidence.keys()),
            len(known.evidence.keys() & event.evidence.keys()),
        )

    sharing = filter(known.shares_evidence, events)
    trusted = (one for one in sharing if not (surely and _is_doubtful(known, one)))
    return max(trusted, key=shared, default=None)


def _alike(days: "Days", known: Event, periods: list[Period]) -> Event | None:
    return next(
        (one for period in periods for one in days.events(period) if known.is_surely(one)), None
    )


def _revived(days: "Days", known: Event, quoted: list[tuple[Period, Source]]) -> Event:
    """It is still reported, though it has lost its place among its period's events."""
    sources = tuple(dict.fromkeys(source for _, source in quoted))
    evidence = {sentence_key(source.sentence): period for period, source in quoted}
    draft, (period, first) = replace(known.draft, sources=sources, evidence=evidence), quoted[0]
    day = known.day
    if period != known.filed_under(first):
        day, draft = period.day, replace(draft, precision=period.precision)
    return Event(day, days.weight(period), draft, UNRANKED)


def _retold(days: "Days", known: Event) -> Event | None:
    """Its line has lost its source, so it is told by what remains of its evidence."""
    for period in sorted(set(known.evidence.values())):
        remaining = [
            replace(report, passages=passages)
            for report in days.reports(period)
            if (passages := _among(report, known))
        ]
        for draft in days.write(period, remaining)[:1] if remaining else ():
            return Event(period.day, days.weight(period), draft, UNRANKED)
    return None


def _among(report: Report, known: Event) -> tuple[Passage, ...]:
    keyed = ((sentence_key(quote(report, passage)), passage) for passage in report.passages)
    return tuple(passage for key, passage in keyed if key in known.evidence)
