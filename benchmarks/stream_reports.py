"""The news stream as the summarizer meets it in service: each entity's reports, filtered."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from ingest.files import read_articles
from ingest.names import read_names
from newstext import Article, Document, Entity, NameIndex
from relevance import Model
from summarize import Entry, Report, read_reports


@dataclass(frozen=True)
class Milestone:
    entity: str
    day: date
    pattern: str
    event: str

    def is_in(self, entries: Sequence[Entry]) -> bool:
        near = (entry for entry in entries if abs((entry.date - self.day).days) <= 1)
        return any(re.search(self.pattern, entry.text, re.IGNORECASE) for entry in near)


def read_milestones(data: Path) -> list[Milestone]:
    with (data / "stream" / "milestones.tsv").open(encoding="utf-8") as rows:
        return [
            Milestone(row["entity"], date.fromisoformat(row["date"]), row["pattern"], row["event"])
            for row in csv.DictReader(rows, delimiter="\t")
        ]


def read_stream(
    data: Path, *, filtered: bool = True, names: Path | None = None
) -> dict[Entity, list[Report]]:
    entities = read_names(names or data / "stream" / "entities.json")
    rows = read_articles(data / "stream" / "articles-2016-2018.jsonl.gz")
    articles = {row.key: row for row in rows if isinstance(row, Article)}
    index, model = NameIndex(entities), Model.load()
    reports: dict[Entity, list[Report]] = {entity: [] for entity in entities}
    for article in articles.values():
        document = Document(article)
        named = [entities[i] for i in index.candidates(article) if document.is_about(entities[i])]
        scores = model.score([(document, entity) for entity in named])
        for entity, score in zip(named, scores, strict=True):
            accepted = score >= model.threshold or not filtered
            reports[entity] += [
                replace(r, accepted=accepted) for r in read_reports(document, entity)
            ]
    return reports
