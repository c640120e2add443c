"""Trains the summarizer's sentence ranker on journalists' timelines.

    python -m benchmarks.train_ranker --data PATH

It writes the weights for service, and for each topic a set that never saw that topic, which is the
one that `timelines evaluate` scores.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newstext import Document, Entity
from summarize import Report, read_reports
from summarize.corpus import Topic, find_topics, read_topic
from summarize.evidence import Evidence
from summarize.flaws import is_hopeless
from summarize.language_model import LanguageModel
from summarize.metrics import Rouge
from summarize.parsing import Parse, load_parser
from summarize.pipeline import by_day
from summarize.ranking import SHIPPED, Features, sentence_features, version_features
from summarize.versions import find_versions
from timelines.parser_model import locate_parser

CORPORA = ("t17", "entities")
PARSED_A_DAY = 10
RIDGE = 0.003

Array = NDArray[np.float64]


@dataclass
class Moments:
    """What least squares needs of one topic. Rows are compared only within their day."""

    names: list[str] = field(default_factory=list)
    days: list[tuple[Array, Array]] = field(default_factory=list)

    def add_day(self, rows: Sequence[tuple[Features, float, float]]) -> None:
        """Each row is its features, its target and its weight."""
        if len(rows) < 2:
            return
        self.names = list(rows[0][0])
        table = np.array([[*features.values(), target] for features, target, _ in rows], float)
        weights = np.array([weight for *_, weight in rows])
        weights /= weights.sum()
        table -= weights @ table
        products = table.T @ (table * weights[:, None])
        self.days.append((products[:-1, :-1], products[:-1, -1]))


def fit(topics: Iterable[Moments]) -> list[float]:
    """Ridge regression. A topic counts as the root of its days, so long ones do not rule."""
    days = [(len(topic.days) ** -0.5, *day) for topic in topics for day in topic.days]
    shares, squares, products = (np.array(column) for column in zip(*days, strict=True))
    square, product = (np.average(part, axis=0, weights=shares) for part in (squares, products))
    penalty = np.diag(0.05 * square.diagonal() + RIDGE**2)
    return [round(float(weight), 4) for weight in np.linalg.solve(square + penalty, product)]


def learn_topic(
    entity: Entity,
    days: Iterable[tuple[Sequence[Report], Callable[[str], float]]],
    parse: Parse,
    model: LanguageModel,
) -> tuple[Moments, Moments]:
    sentences, versions = Moments(), Moments()
    for reports, worth in days:
        evidence = Evidence(entity, reports)
        rows = {
            witness: (sentence_features(evidence, witness, witness.text), worth(witness.text), 1.0)
            for witness in evidence.witnesses
            if not is_hopeless(witness.text)
        }
        sentences.add_day(list(rows.values()))
        central = sorted(rows, key=lambda witness: -rows[witness][0]["like the day"])
        version_rows = []
        for witness in central[:PARSED_A_DAY]:
            sound = [found for found in find_versions(entity, witness, parse) if not found.flaw]
            version_rows += [
                (version_features(evidence, found, model), worth(found.text), 1 / len(sound))
                for found in sound
            ]
        versions.add_day(version_rows)
    return sentences, versions


def reference_days(
    topic: Topic, reports: dict[date, list[Report]], rouge: Rouge
) -> Iterator[tuple[Sequence[Report], Callable[[str], float]]]:
    """Each day that a journalist summarized: its reports, and what a text is worth on it."""
    for day in sorted({day for reference in topic.references for day in reference} & set(reports)):
        summaries = [Counter(rouge.terms(found[day])) for found in topic.references if day in found]

        def worth(text: str, summaries: list[Counter[str]] = summaries) -> float:
            ours = Counter(rouge.terms([text]))
            return sum(
                2 * (ours & theirs).total() / max(1, ours.total() + min(theirs.total(), 20))
                for theirs in summaries
            ) / len(summaries)

        yield reports[day], worth


def write_weights(learned: dict[str, tuple[Moments, Moments]], path: Path) -> None:
    def weights(without: str) -> list[list[float]]:
        kept = [stages for name, stages in learned.items() if name != without]
        return [fit(stage) for stage in zip(*kept, strict=True)]

    names = [
        max(moments.names for moments in stage) for stage in zip(*learned.values(), strict=True)
    ]
    held_out = ",\n".join(f"  {json.dumps(name)}: {weights(name)}" for name in learned)
    path.write_text(
        f'{{\n "features": {json.dumps(names)},\n "all": {weights("")},\n'
        f' "without": {{\n{held_out}\n }}\n}}\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the summarizer's sentence ranker.")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--output", type=Path, default=SHIPPED)
    options = parser.parse_args()
    rouge = Rouge.load(options.data / "rouge")
    parse, model = load_parser(locate_parser()), LanguageModel()
    learned = {}
    for corpus in CORPORA:
        for topic in map(read_topic, find_topics(options.data / "timelines" / corpus)):
            print(topic.name, file=sys.stderr)
            documents = map(Document, {found.key: found for found in topic.articles}.values())
            reports = by_day(r for found in documents for r in read_reports(found, topic.entity))
            days = reference_days(topic, reports, rouge)
            learned[topic.name] = learn_topic(topic.entity, days, parse, model)
    write_weights(learned, options.output)


if __name__ == "__main__":
    main()
