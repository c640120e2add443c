"""Runs the summarizer on one entity's stored days, writing each at most once."""

import hashlib
import logging
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property

from sqlalchemy import Connection

from summarize import METHOD, Correction, Draft, Entry, Limits, Report, select
from timelines.errors import is_not_the_inputs_fault
from timelines.service import Service
from timelines.store import corrections, daybook
from timelines.store.daybook import Filed
from timelines.store.entities import Tracked

log = logging.getLogger(__name__)


def as_reports(filed: Iterable[Filed]) -> list[Report]:
    return [Report.from_json(report.payload, report.accepted) for report in filed]


class Drafter:
    """Reads from one snapshot. The drafts that it had to write wait in it until `save`."""

    def __init__(self, service: Service, connection: Connection, tracked: Tracked) -> None:
        self.service = service
        self.connection = connection
        self.tracked = tracked
        self.written: dict[date, tuple[str, list[Draft]]] = {}
        self._filed: dict[date, list[Filed]] = {}
        self._failed: set[date] = set()
        settings = service.settings
        inputs = (METHOD, tracked.revision, settings.language_model, settings.parser_model)
        self._method = hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]

    @cached_property
    def corrections(self) -> list[Correction]:
        return list(corrections.of(self.connection, self.tracked.id).values())

    def select(self, limits: Limits) -> list[Entry]:
        ranked = daybook.heaviest(self.connection, self.tracked.id, limits.since, limits.until)
        return select(
            self.tracked.slug, ranked, self.drafts, limits, self.corrections, weight_of=self.weight
        )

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
            cached = daybook.cached_drafts(self.connection, self.tracked.id, day, self._method)
            if cached is not None:
                return [Draft.from_json(fields) for fields in cached]
            if day in self._failed or not (filed := self.filed(day)):
                return []
            if (drafts := self._write(day, filed)) is None:
                self._failed.add(day)  # not saved, so that a later reader tries again
                return []
            self.written[day] = daybook.digest(filed), drafts
        return self.written[day][1]

    def save(self, connection: Connection) -> None:
        serialized = {
            day: (digest, [draft.to_json() for draft in drafts])
            for day, (digest, drafts) in self.written.items()
        }
        daybook.save_drafts(connection, self.tracked.id, self._method, serialized)

    def _write(self, day: date, filed: list[Filed]) -> list[Draft] | None:
        try:
            return self.service.writer.write_day(self.tracked.entity, day, as_reports(filed))
        except Exception as error:
            if is_not_the_inputs_fault(error):
                raise
            log.warning("%s could not be written for %s: %r", day, self.tracked.slug, error)
            return None
