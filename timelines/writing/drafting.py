"""Runs the summarizer on one entity's stored days, writing each at most once."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache

from sqlalchemy import Connection

from newstext import Article, Document, Entity, Problem
from summarize import Correction, Draft, Entry, Limits, Report, Source, read_reports, select
from summarize.selection.corrections import Decisions
from summarize.selection.events import Event, events_of, make_entry
from summarize.selection.tracing import Tracer, requote_from
from summarize.timeline import entry_id, reading_order
from timelines.batching import chunks
from timelines.errors import CannotWrite, Unavailable, reason_for
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.corrections import decisions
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


class Drafter:
    """Reads from one snapshot. What it wrote, and the days that failed, wait until `save`."""

    def __init__(self, service: Service, connection: Connection, tracked: Tracked) -> None:
        self.service = service
        self.connection = connection
        self.tracked = tracked
        self.written: dict[date, tuple[str, list[Draft]]] = {}
        self._filed: dict[date, list[Filed]] = {}
        self.failed: dict[date, str] = {}
        self._reports: dict[date, list[Report]] = {}
        self._stored: dict[date, str | None] = {}
        self._noted: dict[str, Shown] = {}
        self.tracer = Tracer(self.drafts, self.weight, self.requote)
        self._method = f"{service.fingerprints.drafting}/{tracked.revision}/"

    @cached_property
    def numbered(self) -> dict[int, Correction]:
        return decisions.of(self.connection, self.tracked.id)

    @property
    def corrections(self) -> list[Correction]:
        return list(self.numbered.values())

    @cached_property
    def decisions(self) -> Decisions:
        return Decisions(self.corrections, self.tracer)

    def entry(self, event: Event) -> Entry:
        """With the reader's corrections."""
        return make_entry(self.tracked.slug, self.decisions.applied(event))

    def event(self, id: str, day: date | None = None) -> Event | None:
        """The event that has this id, or once had it. Give its `day` if the id may be new."""
        known = shown.by_id(self.connection, self.tracked.id, id)
        day = known.day if known else day
        corrected = [event for _, event in self.decisions.found if event]
        for event in [*(self.tracer.events(day) if day else ()), *corrected]:
            if entry_id(self.tracked.slug, event.key) == id:
                return event
        return self.tracer.find(known.day, known.draft) if known and not known.own else None

    def note(self, event: Event) -> str:
        """Its id, which `save` will record, so that it opens this event for good."""
        entry = make_entry(self.tracked.slug, event)
        self._noted[entry.id] = Shown(
            entry.id, event.day, event.draft, entry.importance, event.is_own
        )
        return entry.id

    def requote(self, day: date, source: Source) -> tuple[date, Source] | None:
        if day not in self._reports:
            self._reports[day] = as_reports(self.filed(day))
        if found := requote_from(self._reports[day], source):
            return found
        article = articles.id_of(self.connection, source.url) if source.url else None
        filed = daybook.of_article(self.connection, self.tracked.id, article) if article else []
        return requote_from(as_reports(filed), source)

    def select(self, limits: Limits) -> list[Entry]:
        ranked = daybook.heaviest(self.connection, self.tracked.id, limits.since, limits.until)
        chosen = select(
            self.tracked.slug,
            self._reading_ahead(ranked),
            self.drafts,
            limits,
            self.corrections,
            weight_of=self.weight,
            newest=daybook.newest(self.connection, self.tracked.id, limits.since),
            requote=self.requote,
            marked=daybook.marked_relevant(self.connection, self.tracked.id),
        )
        for _, event in self.decisions.found:
            if event:
                self.note(event)
        return self._as_published(chosen) if self.failed else chosen

    def weight(self, day: date) -> float:
        return daybook.weights_between(self.connection, self.tracked.id, day, day).get(day, 0.0)

    def filed(self, day: date) -> list[Filed]:
        if day not in self._filed:
            self._filed[day] = dict(daybook.filed(self.connection, self.tracked.id, [day])).get(
                day, []
            )
        return self._filed[day]

    def drafts(self, day: date) -> Sequence[Draft]:
        if day not in self.written:
            self._fetch([day])
            if stored := self._stored[day]:
                return _decoded(stored)
            if not (filed := self.filed(day)):
                return []
            if day in self.failed or (drafts := self._write(day, filed)) is None:
                last = daybook.last_drafts(self.connection, self.tracked.id, day)
                return [Draft.from_json(fields) for fields in last]
            self.written[day] = daybook.digest(filed), drafts
            for event in events_of(day, self.weight(day), drafts):
                self.note(event)
        return self.written[day][1]

    def written_days(self) -> set[date]:
        return daybook.written(self.connection, self.tracked.id, self._method).union(self.written)

    def save(self, connection: Connection) -> None:
        serialized = {
            day: (digest, [draft.to_json() for draft in drafts])
            for day, (digest, drafts) in self.written.items()
        }
        daybook.save_drafts(connection, self.tracked.id, self._method, serialized)
        shown.remember(connection, self.tracked.id, self._noted.values())
        reasons: dict[date | None, str] = dict(self.failed.items())
        failures.add_days(connection, self.tracked.id, reasons, self.service.clock())

    def _reading_ahead(self, days: Iterable[tuple[date, float]]) -> Iterator[tuple[date, float]]:
        for chunk in chunks(days, READ_AHEAD):
            self._fetch(day for day, _ in chunk)
            yield from chunk

    def _fetch(self, days: Iterable[date]) -> None:
        if wanted := [day for day in days if day not in self._stored]:
            found = daybook.cached_drafts(self.connection, self.tracked.id, wanted, self._method)
            self._stored |= {day: found.get(day) for day in wanted}

    def _as_published(self, chosen: list[Entry]) -> list[Entry]:
        """A day that failed shows what it did before, unless a user has corrected it."""
        frozen = self.failed.keys() - {correction.day for correction in self.corrections}
        published = standings.entries_of(self.connection, self.tracked.id)
        kept = [entry for entry in published if entry.date in frozen]
        days = {entry.date for entry in kept}
        fresh = [entry for entry in chosen if entry.date not in days]
        return sorted(fresh + kept, key=reading_order)

    def _write(self, day: date, filed: list[Filed]) -> list[Draft] | None:
        try:
            return self.service.writer.write_day(self.tracked.entity, day, as_reports(filed))
        except Unavailable:
            raise
        except Exception as error:
            check_writer(self.service)
            log.warning("%s could not be written for %s: %r", day, self.tracked.slug, error)
            self.failed[day] = reason_for(error)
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
