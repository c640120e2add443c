"""Each name's days, as the summarizer meets them in the service."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks.trust.names import HERE, Name
from ingest.files import read_articles
from newstext import Article, Document, Entity, NameIndex, guess_kind
from relevance import Model
from summarize import Period, Report, read_reports
from summarize.evaluation.corpus import find_topics, read_topic
from summarize.pipeline import by_period

FILES = {"stream": "stream/articles-2016-2018.jsonl.gz", "companies": "companies/articles.jsonl.gz"}
# So many of a corpus topic's first articles, and of a Wikinews article's entities, have labels.
LABELLED_ARTICLES, LABELLED_ENTITIES = 250, 4

Days = dict[Period, list[Report]]


def read_days(data: Path, names: Sequence[Name]) -> dict[Name, Days]:
    return {name: days for name, (days, _) in read_archives(data, names).items()}


def read_archives(data: Path, names: Sequence[Name]) -> dict[Name, tuple[Days, list[Article]]]:
    """Each name's reports, with the filter's verdict on each, and the articles that name it."""
    naming: dict[Name, list[Article]] = {name: [] for name in names}
    model = Model.load()
    reports: dict[Name, list[Report]] = {name: [] for name in names}
    for corpus in dict.fromkeys(name.corpus for name in names):
        followed = [name for name in names if name.corpus == corpus]
        index = NameIndex([name.entity for name in followed])
        rows = read_articles(data / FILES[corpus])
        for article in {row.key: row for row in rows if isinstance(row, Article)}.values():
            document = Document(article)
            named = [followed[place] for place in index.candidates(article)]
            named = [name for name in named if document.is_about(name.entity)]
            scores = model.score([(document, name.entity) for name in named])
            for name, score in zip(named, scores, strict=True):
                naming[name].append(article)
                found = read_reports(document, name.entity)
                reports[name] += [replace(one, accepted=score >= model.threshold) for one in found]
    return {name: (by_period(found), naming[name]) for name, found in reports.items()}


def read_wikinews(data: Path) -> Iterator[tuple[Entity, Days]]:
    with gzip.open(data / "relevance" / "salience.jsonl.gz") as lines:
        rows = [row for row in map(json.loads, lines) if row["published"]]
    pairs = []
    for row in rows:
        for one in sorted(row["entities"], key=lambda one: -one["score"])[:LABELLED_ENTITIES]:
            name = one["entity"].partition(" (")[0]
            pairs.append((Entity(name, (), guess_kind(name)), _article(row)))
    return _read_pairs(pairs)


def read_fiction() -> Iterator[tuple[Entity, Days]]:
    """Invented news of business, sport and disaster, of which the stream has little."""
    rows = map(json.loads, (HERE / "fiction.jsonl").read_text(encoding="utf-8").splitlines())
    return _read_pairs(
        (Entity(r["entity"], tuple(r["aliases"]), r["kind"]), _article(r)) for r in rows
    )


def read_evaluation_corpora(data: Path) -> Iterator[tuple[Entity, Days]]:
    """Their terms allow evaluation only, so their labels test the judge and never train it."""
    folders = [f for name in ("entities", "t17") for f in find_topics(data / "timelines" / name)]
    for topic in map(read_topic, folders):
        yield from _read_pairs((topic.entity, one) for one in topic.articles[:LABELLED_ARTICLES])


def _article(row: dict[str, Any]) -> Article:
    published = datetime.fromisoformat(row["published"][:10]).replace(tzinfo=UTC)
    return Article(row["text"], published, row.get("url", ""), row["title"])


def _read_pairs(pairs: Iterable[tuple[Entity, Article]]) -> Iterator[tuple[Entity, Days]]:
    reports: dict[Entity, list[Report]] = defaultdict(list)
    for entity, article in pairs:
        reports[entity] += read_reports(Document(article), entity)
    return ((entity, by_period(found)) for entity, found in reports.items())
