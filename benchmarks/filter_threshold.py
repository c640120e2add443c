"""What each threshold of the filter does to timelines.

python -m benchmarks.filter_threshold --data PATH
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.stream_milestones import read_milestones
from benchmarks.trust.replaying import RememberingWriter
from ingest.files import read_articles
from ingest.files.name_lists import read_names
from newstext import Article, Document, Entity, NameIndex
from relevance import Model
from relevance.rows import read_profiles
from summarize import Entry, Limits, Report, Writer, read_reports
from summarize.evaluation.corpus import find_topics, read_topic
from summarize.evaluation.metrics import Rouge
from summarize.evaluation.protocol import Result, judge, overall, tasks
from summarize.pipeline import by_period, summarize_reports
from timelines.parser_model import locate_parser

THRESHOLDS = (0.35, 0.45, 0.55)


@dataclass
class Coverage:
    """The score and the reports of each article that names one entity."""

    entity: Entity
    articles: dict[str, tuple[float, list[Report]]] = field(default_factory=dict)

    def dropped(self, threshold: float) -> int:
        return sum(score < threshold for score, _ in self.articles.values())

    def timeline(self, threshold: float, limits: Limits, writer: Writer) -> list[Entry]:
        reports = by_period(
            replace(report, accepted=score >= threshold)
            for score, found in self.articles.values()
            for report in found
        )
        return summarize_reports(reports, self.entity, limits, writer)


def cover(articles: Iterable[Article], entities: Sequence[Entity], model: Model) -> list[Coverage]:
    index, coverages = NameIndex(entities), [Coverage(entity) for entity in entities]
    for article in articles:
        document = Document(article)
        named = [n for n in index.candidates(article) if document.is_about(entities[n])]
        scores = model.score([(document, entities[n]) for n in named])
        for n, score in zip(named, scores, strict=True):
            coverages[n].articles[article.key] = score, read_reports(document, entities[n])
    return coverages


def stream_articles(data: Path) -> Iterable[Article]:
    rows = read_articles(data / "stream" / "articles-2016-2018.jsonl.gz")
    return (row for row in rows if isinstance(row, Article))


def stream_entities(data: Path, profiles: Mapping[str, str]) -> list[Entity]:
    listed = read_names(data / "stream" / "entities.json")
    return [replace(entity, profile=profiles.get(entity.name, "")) for entity in listed]


def on_stream(
    data: Path, entities: Sequence[Entity], thresholds: Sequence[float], model: Model
) -> None:
    coverages = {one.entity.name: one for one in cover(stream_articles(data), entities, model)}
    milestones = [one for one in read_milestones(data) if one.entity in coverages]
    pairs, writer = (
        sum(len(one.articles) for one in coverages.values()),
        RememberingWriter(Writer(locate_parser())),
    )
    print(f"{len(entities)} entities, {pairs:,} pairs, {len(milestones)} milestones")
    print("threshold  dropped  milestones  lost")
    unfiltered: set[str] = set()
    for threshold in (0, *thresholds):
        timelines = {
            name: coverages[name].timeline(threshold, Limits(), writer)
            for name in {one.entity for one in milestones}
        }
        told = [one for one in milestones if one.is_in(timelines[one.entity])]
        found = {f"{one.entity} {one.event}" for one in told}
        unfiltered = unfiltered if threshold else found
        dropped = sum(one.dropped(threshold) for one in coverages.values()) / pairs
        lost = "; ".join(sorted(unfiltered - found)) or "none"
        print(f"{threshold:9.2f}  {dropped:7.1%}  {len(found):10}  {lost}", flush=True)


def on_references(data: Path, thresholds: Sequence[float], model: Model) -> None:
    rouge = Rouge.load(data / "rouge")
    results: dict[float, list[Result]] = defaultdict(list)
    coverages = []
    for topic in map(read_topic, find_topics(data / "timelines" / "entities")):
        writer = RememberingWriter(Writer(locate_parser()))
        for task, reference in tasks(topic):
            [coverage] = cover(task.articles, [task.entity], model)
            coverages.append(coverage)
            for threshold in (0, *thresholds):
                entries = coverage.timeline(threshold, task.limits, writer)
                results[threshold].append(judge(task, entries, reference, rouge))
    pairs = sum(len(one.articles) for one in coverages)
    print(f"{len(coverages)} reference timelines, {pairs:,} pairs")
    print("threshold  dropped     AR1     AR2  date F1")
    for threshold, judged in results.items():
        dropped = sum(one.dropped(threshold) for one in coverages) / pairs
        ar1, ar2, dates = (overall(judged)[name].f1 for name in ("align_1", "align_2", "dates"))
        print(f"{threshold:9.2f}  {dropped:7.1%}  {ar1:6.4f}  {ar2:6.4f}  {dates:7.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--thresholds", type=float, nargs="+", default=THRESHOLDS)
    parser.add_argument("--only", choices=("stream", "profiles", "entities"))
    options = parser.parse_args()
    data, model = options.data, Model.load()
    thresholds = sorted({*options.thresholds, model.threshold} - {0})
    print(f"The default threshold is {model.threshold}.")
    if options.only in (None, "stream"):
        print("\nThe stream, without profiles")
        on_stream(data, stream_entities(data, {}), thresholds, model)
    if options.only in (None, "profiles"):
        print("\nThe stream's entities that have a profile")
        profiles, _ = read_profiles(data / "relevance" / "profiles.jsonl.gz")
        described = [entity for entity in stream_entities(data, profiles) if entity.profile]
        on_stream(data, described, thresholds, model)
    if options.only in (None, "entities"):
        print("\nThe entities corpus")
        on_references(data, thresholds, model)


if __name__ == "__main__":
    main()
