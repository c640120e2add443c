"""Finds an event again, after later articles have rewritten its day."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from newstext.weights import cosine
from summarize.events.reports import Report
from summarize.selection.events import NEIGHBOURING, UNRANKED, Event, events_of, key_of
from summarize.timeline import Source
from summarize.write.drafts import Draft
from summarize.write.sameness import is_same_event

# For an event known by one sentence alone. Two of one entity and one day seldom share more words.
SAME_DAY_WORDS = 0.2

Write = Callable[[date], Sequence[Draft]]
# Given a source and the day that it reported, where its sentence is reported now, if anywhere.
Requote = Callable[[date, Source], tuple[date, Source] | None]


def requote_from(reports: Iterable[Report], source: Source) -> tuple[date, Source] | None:
    """The report that has the source's sentence: of the same article if possible, else a copy."""
    quoting = [
        report
        for report in reports
        if any(source.sentence in (passage.text, report.title) for passage in report.passages)
    ]
    if not quoting:
        return None
    one = min(quoting, key=lambda r: (r.url != source.url, r.published, r.article, r.day))
    return one.day, Source(one.url, one.outlet, one.title, one.published, source.sentence)


class Tracer:
    """The events of any day, each day written once."""

    def __init__(
        self, write: Write, weight_of: Callable[[date], float], requote: Requote | None = None
    ) -> None:
        self._write = write
        self._weight_of = weight_of
        self._requote = requote or (lambda day, source: None)
        self._events: dict[date, list[Event]] = {}

    def events(self, day: date, weight: float | None = None) -> list[Event]:
        if day not in self._events:
            weight = self._weight_of(day) if weight is None else weight
            self._events[day] = events_of(day, weight, self._write(day))
        return self._events[day]

    def find(self, day: date, known: Draft) -> Event | None:
        """The event that was once told so on that day. None if nothing reports it any more."""
        if found := self._holding(day, known) or self._alike(day, known, 0):
            return found
        if quoted := self._requote(day, known.sources[0]):
            return self._holding(quoted[0], known) or self._revived(*quoted, known)
        distances = range(1, NEIGHBOURING + 1) if known.sketch else ()
        near = (self._alike(day, known, sign * far) for far in distances for sign in (-1, 1))
        return next(filter(None, near), None)

    def _holding(self, day: date, known: Draft) -> Event | None:
        sentence = known.sources[0].sentence
        holders = [event for event in self.events(day) if sentence in _sentences(event.draft)]
        return min(holders, key=lambda one: _sentences(one.draft).index(sentence), default=None)

    def _alike(self, day: date, known: Draft, offset: int) -> Event | None:
        events = self.events(day + timedelta(offset))
        events = sorted(events, key=lambda one: -cosine(known.terms, one.draft.terms))
        return next((one for one in events if _is_alike(known, one.draft, offset)), None)

    def _revived(self, day: date, first: Source, known: Draft) -> Event:
        """It is still reported, though others have taken its place among the day's drafts."""
        requoted = filter(None, (self._requote(day, source) for source in known.sources[1:]))
        sources = tuple(dict.fromkeys([first, *(source for _, source in requoted)]))
        draft = replace(known, sources=sources)
        return Event(day, self._weight_of(day), draft, UNRANKED, key_of(day, first))


def _is_alike(known: Draft, draft: Draft, days_apart: int) -> bool:
    if not known.sketch:
        return cosine(known.terms, draft.terms) >= SAME_DAY_WORDS
    shares_a_source = not set(_sentences(known)).isdisjoint(_sentences(draft))
    return is_same_event(known, draft, days_apart, surely=not shares_a_source)


def _sentences(draft: Draft) -> list[str]:
    return [source.sentence for source in draft.sources]
