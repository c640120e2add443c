"""The days of the articles that a query finds, kept on disk for whoever looks again."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import zstandard
from pydantic import TypeAdapter

from newstext import Article, Document, Problem
from newstext.query_entity import QueryEntity
from summarize import Draft, Period, Report
from summarize.pipeline import DaysAtHand, by_period
from timelines.names.query_reports import read_query_reports
from timelines.saving import save
from timelines.searching.subjects import entity_of, is_only_a_name
from timelines.service import Service

FOLDER = Path("cache", "queries")
KEPT_QUERIES = 50


@dataclass
class Workings:
    """What has been read and written from one query's articles. `stored` counts its saved days."""

    file: Path
    entity: QueryEntity
    reports: dict[Period, list[Report]]
    drafts: dict[Period, Sequence[Draft]]
    stored: int = -1

    @classmethod
    def of(cls, service: Service, typed: str, found: Sequence[Article]) -> Self:
        inputs = service.fingerprints, typed, [(one.digest, str(one.published)) for one in found]
        name = hashlib.sha256(ascii(inputs).encode()).hexdigest()[:32]
        file = service.settings.home / FOLDER / name
        with suppress(OSError, ValueError, TypeError, zstandard.ZstdError):
            return cls._read(file)
        entity = entity_of(typed, found)
        reports = (
            one for article in found for one in read_query_reports(Document(article), entity)
        )
        return cls(file, entity, by_period(reports), {})

    @classmethod
    def _read(cls, file: Path) -> Self:
        fields, reports, drafts = json.loads(zstandard.decompress(file.read_bytes()))
        entity = TypeAdapter(QueryEntity).validate_python(fields)
        written: dict[Period, Sequence[Draft]] = {
            Period.parse(period): list(map(Draft.from_json, own)) for period, own in drafts.items()
        }
        return cls(file, entity, by_period(map(Report.from_json, reports)), written, len(written))

    def days(self, service: Service, found: Sequence[Article]) -> DaysAtHand:
        """What they write goes into `drafts`."""
        # Where articles are few, an editor reads every sentence with the subject's name.
        whole = found if is_only_a_name(self.entity) else ()
        bearer, writer = self.entity.bearer, service.writer
        return DaysAtHand(self.reports, bearer, writer, articles=whole, drafts=self.drafts)

    def keep(self) -> None:
        """A full disk costs the next look its time, and no more."""
        if self.stored == len(self.drafts) or not self.reports:
            return
        reports = [report.to_json() for own in self.reports.values() for report in own]
        drafts = {str(key): [one.to_json() for one in own] for key, own in self.drafts.items()}
        content = json.dumps([vars(self.entity), reports, drafts]).encode()
        with suppress(OSError, Problem):
            self.file.parent.mkdir(0o700, parents=True, exist_ok=True)
            save(self.file, zstandard.compress(content))
            for old in sorted(self.file.parent.iterdir(), key=_written_at)[:-KEPT_QUERIES]:
                old.unlink()


def _written_at(file: Path) -> int:
    return file.stat().st_mtime_ns
