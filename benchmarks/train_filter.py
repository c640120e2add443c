"""Trains the shipped filter, or measures that training on names that it has not seen.

python -m benchmarks.train_filter --data PATH [--output relevance/model.txt]

Beside Wikipedia's citations it learns from filter-labels.json, whose pairs are model-labelled.
"""

import argparse
import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from ingest.files import read_articles
from newstext import Article, Entity
from relevance import FilterRow, Model
from relevance.evaluation import average, folds_by_entity, measure
from relevance.features import FEATURES
from relevance.model import DEFAULT_THRESHOLD
from relevance.rows import read_labelled
from relevance.training import commonest_outlets, fit, labels_of, matrix_of, without_profiles

HERE = Path(__file__).parent
READ = "read"
# To drop a report costs a timeline more than to keep a passing mention. A cited row weighs 1.
WEIGHTS = {True: 0.8, False: 0.2}
SPLITS = 10


def label_key(article: Article) -> str:
    return hashlib.sha256(article.key.encode()).hexdigest()[:12]


def read_pairs(data: Path) -> Iterator[FilterRow]:
    stream = read_articles(data / "stream" / "articles-2016-2018.jsonl.gz")
    articles = {label_key(one): one for one in stream if isinstance(one, Article)}
    for name in json.loads((HERE / "filter-labels.json").read_bytes()):
        entity = Entity(name["name"], tuple(name["aliases"]), name["kind"])
        for label, listing in ((True, "relevant"), (False, "irrelevant")):
            yield from (
                FilterRow(articles[key], entity, label, READ) for key in name[listing].split()
            )


class Trainer:
    """No model of it learns from a sealed name."""

    def __init__(self, rows: Sequence[FilterRow]) -> None:
        self.rows, self.outlets = rows, commonest_outlets(rows)
        self.matrix, self.labels = matrix_of(rows, self.outlets), labels_of(rows)
        self.names = [row.entity.name for row in rows]
        listed = json.loads((HERE / "trust" / "names.json").read_bytes())
        self.sealed = {name["name"] for name in listed if name["sealed"]}

    def without(self, held_out: set[str]) -> Model:
        unseen = held_out | self.sealed
        kept = [number for number, name in enumerate(self.names) if name not in unseen]
        rows = (self.rows[number] for number in kept)
        weights = [WEIGHTS[bool(row.label)] if row.origin == READ else 1.0 for row in rows]
        return Model(fit(self.matrix[kept], self.labels[kept], weights), self.outlets)

    def held_out(self, part: Sequence[int], seed: int) -> NDArray[np.float64]:
        """The scores of these rows: a line with their profiles, and a line without."""
        names, scores = [self.names[number] for number in part], np.zeros((2, len(part)))
        for fold in folds_by_entity(names, seed):
            model = self.without({names[place] for place in fold})
            matrix = self.matrix[np.array(part)[fold]]
            scores[:, fold] = model.predict(matrix), model.predict(without_profiles(matrix))
        return scores


def report_cited(trainer: Trainer) -> None:
    part = [number for number, row in enumerate(trainer.rows) if row.origin != READ]
    names, labels = [trainer.names[number] for number in part], trainer.labels[part]
    runs = [trainer.held_out(part, seed) for seed in range(SPLITS)]
    for side, title in enumerate(("wiki-cited", "wiki-cited, without profiles")):
        means = average(measure(labels, run[side], names, DEFAULT_THRESHOLD) for run in runs)
        print(title, *(f"{name} {value:.3f}" for name, value in means.items()), sep="  ")


def report_read(trainer: Trainer) -> None:
    part = [number for number, row in enumerate(trainer.rows) if row.origin == READ]
    scores, labels = trainer.held_out(part, 0)[0], trainer.labels[part]
    accepted = scores >= DEFAULT_THRESHOLD
    headlined = trainer.matrix[part, FEATURES.index("ENTITY_IN_TITLE")] == 1
    kinds = np.array([trainer.rows[number].entity.kind for number in part])
    names = np.array([trainer.names[number] for number in part])
    for kind in ("topic", "organization", "person"):
        own = kinds == kind
        print(
            f"{kind}: {own.sum()} pairs, AUC {roc_auc_score(labels[own], scores[own]):.3f};",
            f"accepted {accepted[own & (labels == 1)].mean():.0%} of the relevant,",
            f"{accepted[own & (labels == 0)].mean():.0%} of the irrelevant,",
            f"{accepted[own & headlined].mean():.0%} of the headlined",
        )
    areas = {
        topic: roc_auc_score(labels[names == topic], scores[names == topic])
        for topic in sorted(set(names[kinds == "topic"]))
    }
    print(*(f"  {topic}: {area:.2f}" for topic, area in areas.items()), sep="\n")
    print(f"mean AUC within a topic: {fmean(areas.values()):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--output", type=Path, help="write the model here, and measure nothing")
    options = parser.parse_args()
    cited, _ = read_labelled([options.data / "relevance"])
    trainer = Trainer([*cited, *read_pairs(options.data)])
    if options.output:
        trainer.without(set()).save(options.output)
    else:
        report_read(trainer)
        report_cited(trainer)


if __name__ == "__main__":
    main()
