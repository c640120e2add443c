"""Runs the summarizer on one entity's stored days, writing each at most once."""

import json
import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache
from itertools import islice

from sqlalchemy import Connection

from newstext import Article, Document, Entity, Problem
from summarize import Correction, Draft, Entry, Limits, Period, Report, Source, read_reports, select
from summarize.selection.days import Days, Weighted
from summarize.selection.edition import Edition
from summarize.selection.events import Event, events_of, make_entry
from summarize.selection.tracing import find
from summarize.timeline import entry_id, reading_order
from timelines.batching import chunks
from timelines.errors import CannotWrite, Unavailable, reason_for
from timelines.interruption import end_if_stopping
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.corrections import decisions
from timelines.store.editor import pieces
from timelines.store.engine import schema
from timelines.store.names import entities
from timelines.store.names.entities import Tracked
from timelines.store.writing import daybook, failures, shown, standings
from timelines.store.writing.daybook import Filed
from timelines.store.writing.shown import Shown

READ_AHEAD = 25  # days
# Each update reads some 50 days of its name again, and a few names have most of the updates.
REMEMBERED_DAYS = 500

log = logging.getLogger(__name__)


@lru_cache(REMEMBERED_DAYS)
def _decoded(stored: str) -> tuple[Draft, ...]:
    return tuple(map(Draft.from_json, json.loads(stored)))


def as_reports(filed: Iterable[Filed]) -> list[Report]:
    return [Report.from_json(report.payload, report.accepted) for report in filed]


@contextmanager
def drafting(service: Service, tracked: Tracked) -> Iterator["Drafter"]:
    """The one way to read a name's days. What had to be written is saved on leaving."""
    with service.database.read() as connection:
        drafter = Drafter(service, connection, tracked)
        yield drafter
    if drafter.is_unsaved:
        with service.database.write() as connection:
            if entities.hold(connection, [tracked.id]):
                standings.note_drafted(connection, tracked.id)
                drafter.save(connection)


class Drafter(Days):
    """A followed name's days. What it wrote, and the days that failed, wait until `save`.

    It reads from one snapshot, unless a period must be written: no model runs in a transaction.
    """

    def __init__(self, service: Service, connection: Connection, tracked: Tracked) -> None:
        super().__init__(tracked.entity, tracked.slug)
        self.service = service
        self.connection = connection
        self.tracked = tracked
        self.failed: dict[date, str] = {}
        self._fresh: dict[Period, tuple[str, Sequence[Draft]]] = {}
        self._filed: dict[date, dict[Period, list[Filed]]] = {}
        self._reports: dict[Period, list[Report]] = {}
        self._weights: dict[Period, float] = {}
        self._stored: dict[Period, str | None] = {}
        self._noted: dict[str, Shown] = {}
        self.method = f"{service.fingerprints.drafting}/{tracked.revision}/"

    @property
    def is_unsaved(self) -> bool:
        return bool(self._fresh or self.failed)

    @cached_property
    def numbered(self) -> dict[int, Correction]:
        return decisions.of(self.connection, self.tracked.id)

    @property
    def corrections(self) -> list[Correction]:
        return list(self.numbered.values())

    @cached_property
    def edition(self) -> Edition:
        return pieces.edition(self.connection, self.tracked.id)

    @property
    def marked(self) -> Collection[Period]:
        return daybook.marked_relevant(self.connection, self.tracked.id)

    def entry(self, event: Event) -> Entry:
        """With the reader's corrections."""
        return make_entry(self.slug, self.decisions.applied(event))

    def event(self, id: str, period: Period | None = None) -> Event | None:
        """The event that has this id, or once had it. Give its `period` if the id may be new."""
        known = shown.by_id(self.connection, self.tracked.id, id)
        period = known.entry.period if known else period
        corrected = [event for _, event in self.decisions.found if event]

        def named(events: Iterable[Event]) -> Event | None:
            return next((event for event in events if entry_id(self.slug, event.key) == id), None)

        found = named(self.edition.events) or (period and named(self.events(period)))
        if found := found or named(corrected):
            return found
        return find(self, known.day, known.draft, surely=True) if known and not known.own else None

    def note(self, event: Event) -> str:
        """Its id, which `save` will record, so that it opens this event for good."""
        entry = make_entry(self.slug, event)
        self._noted[entry.id] = Shown(
            entry.id, event.day, event.draft, entry.importance, event.is_own
        )
        return entry.id

    def select(self, limits: Limits) -> list[Entry]:
        chosen = select(self, limits)
        for _, event in self.decisions.found:
            if event:
                self.note(event)
        return self._as_published(chosen) if self.failed else chosen

    def heaviest(self, since: date | None, until: date | None) -> Iterator[Weighted]:
        ranked = daybook.heaviest(self.connection, self.tracked.id, since, until)
        for chunk in chunks(ranked, READ_AHEAD):
            self._weights.update(chunk)
            yield from chunk

    def newest(self, since: date | None) -> Iterator[Weighted]:
        return daybook.newest(self.connection, self.tracked.id, since)

    def weight(self, period: Period) -> float:
        if period not in self._weights:
            day = daybook.weights_between(self.connection, self.tracked.id, period.day, period.day)
            self._weights[period] = day.get(period, 0.0)
        return self._weights[period]

    def filed(self, period: Period) -> list[Filed]:
        if (day := period.day) not in self._filed:
            self._filed[day] = dict(daybook.filed(self.connection, self.tracked.id, [day]))
        return self._filed[day].get(period, [])

    def reports(self, period: Period) -> Sequence[Report]:
        if period not in self._reports:
            self._reports[period] = as_reports(self.filed(period))
        return self._reports[period]

    def first_reports(self, period: Period, most: int) -> Sequence[Report]:
        first = daybook.first_filed(self.connection, self.tracked.id, period.day, most)
        return as_reports(one for one in first if one.precision == period.precision)

    def reports_of(self, sources: Sequence[Source], near: Sequence[Period]) -> Sequence[Report]:
        if not all(source.url for source in sources):
            return super().reports_of(sources, near)
        ids = articles.ids_of(self.connection, [source.url for source in sources])
        days = [period.day for period in near]
        return as_reports(daybook.filed_by(self.connection, self.tracked.id, days, ids))

    def reports_by(self, source: Source) -> Sequence[Report]:
        id = articles.id_of(self.connection, source.url) if source.url else None
        return as_reports(daybook.of_article(self.connection, self.tracked.id, id)) if id else []

    def drafts(self, period: Period) -> Sequence[Draft]:
        if period not in self._fresh:
            if stored := self._fetched(period):
                return _decoded(stored)
            if not (filed := self.filed(period)):
                return []
            if period.day in self.failed or (drafts := self._tried(period)) is None:
                last = daybook.last_drafts(self.connection, self.tracked.id, period)
                return [Draft.from_json(fields) for fields in last]
            self._fresh[period] = daybook.digest(filed), drafts
            for event in events_of(period.day, self.weight(period), drafts):
                self.note(event)
        return self._fresh[period][1]

    def write(self, period: Period, reports: Sequence[Report]) -> Sequence[Draft]:
        end_if_stopping()
        with self.running_models():
            return self.service.writer.write_day(self.entity, period.day, reports)

    def running_models(self) -> AbstractContextManager[None]:
        return self.service.database.paused(self.connection)

    def articles(self, most: int) -> Sequence[Article]:
        if self.tracked.entity != self.entity:  # most of a query's articles are on other matters
            return ()
        ids = daybook.articles_heeded(self.connection, self.tracked.id, most + 1)
        stored = (
            articles.load(self.connection, schema.articles.c.id.in_(ids))
            if len(ids) <= most
            else ()
        )
        return sorted((one.article for one in stored), key=lambda article: article.key)

    def written(self) -> set[Period]:
        return daybook.written(self.connection, self.tracked.id, self.method).union(self._fresh)

    def save(self, connection: Connection) -> None:
        serialized = {
            period: (digest, [draft.to_json() for draft in drafts])
            for period, (digest, drafts) in self._fresh.items()
        }
        daybook.save_drafts(connection, self.tracked.id, self.method, serialized)
        shown.remember(connection, self.tracked.id, self._noted.values())
        reasons: dict[date | None, str] = dict(self.failed.items())
        failures.add_days(connection, self.tracked.id, reasons, self.service.clock())

    def _fetched(self, period: Period) -> str | None:
        """Its stored drafts. Those of the periods that were weighed with it come in one query."""
        if period not in self._stored:
            unread = (one for one in self._weights if one not in self._stored)
            wanted = [period, *islice(unread, READ_AHEAD)]
            days = [one.day for one in wanted]
            found = daybook.cached_drafts(self.connection, self.tracked.id, days, self.method)
            self._stored |= {one: found.get(one) for one in wanted}
        return self._stored[period]

    def _as_published(self, chosen: list[Entry]) -> list[Entry]:
        """A day that failed shows what it did before, unless a user has corrected it."""
        frozen = self.failed.keys() - {correction.day for correction in self.corrections}
        published = standings.entries_of(self.connection, self.tracked.id)
        kept = [entry for entry in published if entry.date in frozen]
        days = {entry.date for entry in kept}
        fresh = [entry for entry in chosen if entry.date not in days]
        return sorted(fresh + kept, key=reading_order)

    def _tried(self, period: Period) -> Sequence[Draft] | None:
        try:
            return self.write(period, self.reports(period))
        except Unavailable:
            raise
        except Exception as error:
            check_writer(self.service)
            log.warning("%s could not be written for %s: %r", period, self.slug, error)
            self.failed[period.day] = reason_for(error)
            return None


def check_writer(service: Service) -> None:
    """Tells a summarizer that can write nothing from one that fails on a single day."""
    entity, published = Entity("Nora Halvane"), datetime(2025, 3, 4, 18, tzinfo=UTC)
    text = "Nora Halvane resigned on Tuesday as chief engineer of the harbour."
    try:
        reports = read_reports(Document(Article(text, published)), entity)
        service.writer.write_day(entity, published.date(), list(reports))
    except Unavailable:
        raise
    except Problem as problem:
        raise CannotWrite(str(problem)) from problem
    except Exception as error:
        raise CannotWrite(
            f"The summarizer cannot write anything ({error!r:.300}). One of its models may be "
            "damaged: check the folder of `parser_model`, and any other model that is set."
        ) from error
