"""ROUGE of each entity's top articles against its Wikipedia page, beside cited and random ones.

python -m benchmarks.filter_rouge --data PATH

A summary is the title and first sentence of each chosen article, oldest first. Each method
chooses as many articles as the entity has positives. The model has not seen the entity.
"""

import argparse
import gzip
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from newstext import Document
from relevance import FilterRow
from relevance.evaluation import held_out_scores
from relevance.rows import read_labelled
from relevance.training import commonest_outlets, labels_of, matrix_of
from summarize.evaluation.metrics import Grams, Rouge, Score, average, overlap

DRAWS = 10
SKIP = 4
VARIANTS = ("1", "2", "L", "SU4")


def common_subsequence(a: Sequence[str], b: Sequence[str]) -> int:
    """The length of the longest one, by the bit vectors of Allison and Dix (1986)."""
    places: dict[str, int] = defaultdict(int)
    for index, term in enumerate(b):
        places[term] |= 1 << index
    row = 0
    for term in a:
        matched = places[term] | row
        row = matched & ~(matched - (row << 1 | 1))
    return row.bit_count()


class Text:
    def __init__(self, terms: list[str]) -> None:
        self.terms = terms
        self.unigrams: Grams = Counter((term,) for term in terms)
        self.bigrams: Grams = Counter(pairwise(terms))
        self.skip_grams = self.unigrams.copy()
        for gap in range(1, SKIP + 2):
            self.skip_grams.update(zip(terms, terms[gap:], strict=False))

    def against(self, page: "Text") -> list[Score]:
        """In the order of `VARIANTS`."""
        common = common_subsequence(self.terms, page.terms)
        return [
            overlap(self.unigrams, page.unigrams),
            overlap(self.bigrams, page.bigrams),
            Score(common / len(self.terms), common / len(page.terms)),
            overlap(self.skip_grams, page.skip_grams),
        ]


def opening(row: FilterRow) -> str:
    story = (one.text for one in Document(row.article).sentences if not one.furniture)
    return f"{row.article.title} {next(story, '')}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    data = parser.parse_args().data
    rouge, generator = Rouge.load(data / "rouge"), random.Random(0)
    rows, _ = read_labelled([data / "relevance"])
    names, openings = [row.entity.name for row in rows], [opening(row) for row in rows]
    matrix = matrix_of(rows, commonest_outlets(rows))
    scores, _ = held_out_scores(matrix, labels_of(rows), names, seed=0)
    with gzip.open(data / "relevance" / "profiles.jsonl.gz") as lines:
        pages = {page["entity"]: page["text"] for page in map(json.loads, lines)}

    def summary(chosen: Iterable[int]) -> Text:
        dated = sorted(chosen, key=lambda index: rows[index].article.published)
        return Text(rouge.terms(openings[index] for index in dated))

    results: dict[str, list[list[Score]]] = defaultdict(list)
    for name in sorted(set(names)):
        page = Text(rouge.terms([pages[name]]))
        own = [index for index, other in enumerate(names) if other == name]
        cited = [index for index in own if rows[index].label]
        top = sorted(own, key=lambda index: -scores[index])[: len(cited)]
        results["cited"].append(summary(cited).against(page))
        results["top"].append(summary(top).against(page))
        for _draw in range(DRAWS):
            results["random"].append(summary(generator.sample(own, len(cited))).against(page))

    print(f"Precision / recall, means over {len(set(names))} entities")
    print(" " * 8 + "".join(f"{'ROUGE-' + variant:>16}" for variant in VARIANTS))
    for method, scored in results.items():
        means = map(average, zip(*scored, strict=True))
        print(f"{method:8}" + "".join(f"{one.precision:8.3f} / {one.recall:.3f}" for one in means))


if __name__ == "__main__":
    main()
