"""How the shipped model treats people, companies and topics.

python -m benchmarks.filter_kinds --data PATH
"""

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sklearn.metrics import roc_auc_score

from benchmarks.filter_threshold import stream_articles, stream_entities
from newstext import Document, Entity, NameIndex
from relevance import Model
from relevance.rows import row_from_fields
from summarize.evaluation.corpus import find_topics, read_topic

PROMINENT = 8
SALIENT = 2
STREAM_STEP = 2


class Scored(NamedTuple):
    group: str
    score: float
    mentions: int
    label: bool | None


def scored(
    model: Model, document: Document, entity: Entity, group: str, label: bool | None = None
) -> Iterator[Scored]:
    if document.is_about(entity):
        [score] = model.score([(document, entity)])
        yield Scored(group, score, len(document.mentions(entity)), label)


def from_stream(data: Path, model: Model) -> Iterator[Scored]:
    entities = stream_entities(data, {})
    index = NameIndex(entities)
    for article in islice(stream_articles(data), 0, None, STREAM_STEP):
        document = Document(article)
        for entity in (entities[number] for number in index.candidates(article)):
            group = "people" if entity.kind == "person" else entity.name
            yield from scored(model, document, entity, f"stream: {group}")


def from_timelines(data: Path, model: Model) -> Iterator[Scored]:
    """An article is positive if it is from a day on a journalist's timeline, or the day after."""
    for corpus in ("entities", "t17"):
        for topic in map(read_topic, find_topics(data / "timelines" / corpus)):
            days = {day for reference in topic.references for day in reference}
            group = {"person": "people", "topic": "topics"}.get(topic.entity.kind, topic.name)
            for article in topic.articles:
                if min(days) <= article.day <= max(days):
                    label = bool(days & {article.day, article.day - timedelta(days=1)})
                    document = Document(article)
                    yield from scored(model, document, topic.entity, f"{corpus}: {group}", label)


def from_salience(data: Path, model: Model) -> Iterator[Scored]:
    """People, places and concepts alike, found by the strings that the set lists for them."""
    with gzip.open(data / "relevance" / "salience.jsonl.gz") as lines:
        for fields in map(json.loads, lines):
            document = Document(row_from_fields(fields | {"entity": "any"}).article)
            for rated in fields["entities"]:
                entity = Entity(rated["entity"], tuple(rated["mentions"]), "topic")
                yield from scored(model, document, entity, "salience", rated["score"] >= SALIENT)


def print_groups(pairs: Iterable[Scored], threshold: float) -> None:
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair.group].append(pair)

    def accepted(some: Sequence[Scored]) -> str:
        return f"{fmean(one.score >= threshold for one in some):10.0%}" if some else f"{'-':>10}"

    for name, group in sorted(groups.items()):
        labels = [one.label for one in group]
        area = roc_auc_score(labels, [one.score for one in group]) if any(labels) else None
        print(
            f"{name:42}{len(group):7,}{accepted(group)}"
            f"{accepted([one for one in group if one.mentions == 1])}"
            f"{accepted([one for one in group if one.mentions >= PROMINENT])}"
            + (f"{area:7.3f}" if area is not None else ""),
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    data, model = parser.parse_args().data, Model.load()
    print(
        f"Shares accepted at {model.threshold}: of all, of those named once, of {PROMINENT}+ times"
    )
    print(f"{'':42}{'pairs':>7}{'all':>10}{'once':>10}{'often':>10}{'AUC':>7}")
    for source in (from_stream, from_timelines, from_salience):
        print_groups(source(data, model), model.threshold)


if __name__ == "__main__":
    main()
