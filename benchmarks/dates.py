"""How well `find_dates` finds the exact days that TimeBank's annotators marked.

python -m benchmarks.dates --data PATH
"""

import argparse
import gzip
import json
from datetime import date
from pathlib import Path
from typing import NamedTuple

from newstext import find_dates


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float


def score(corpus: Path) -> Scores:
    """A found day is right if it overlaps a marked span of the same day, each span used once."""
    right = found = marked = 0
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        for document in map(json.loads, lines):
            spans = [(day["start"], day["end"], day["value"]) for day in document["days"]]
            marked += len(spans)
            for mention in find_dates(document["text"], date.fromisoformat(document["published"])):
                if mention.first != mention.last:
                    continue
                found += 1
                for start, end, value in spans:
                    overlaps = start < mention.end and mention.start < end
                    if overlaps and value == mention.first.isoformat():
                        spans.remove((start, end, value))
                        right += 1
                        break
    return Scores(right / found, right / marked, 2 * right / (found + marked))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the evaluation data folder")
    scores = score(parser.parse_args().data / "timex" / "timebank.jsonl.gz")
    print(f"precision {scores.precision:.3f}  recall {scores.recall:.3f}  F1 {scores.f1:.3f}")


if __name__ == "__main__":
    main()
