"""Sets the cost of screening beside that of importing: python -m benchmarks.screening.speed DATA

The names are drawn at random from those that the stream has twice or more.
"""

import argparse
import random
import re
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from benchmarks.speed.corpus import multiplied
from benchmarks.trust.corpora import FILES
from ingest.files import read_articles
from newstext import Article
from timelines.runtime.workers import drain
from timelines.screening.subjects import MOST_SUBJECTS
from timelines.screening.verdicts import screen
from timelines.service import Service
from timelines.settings import Settings

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,} [A-Z][a-z]{2,}(?= [a-z]|[,.])")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of evaluation data")
    parser.add_argument("--copies", type=int, default=1, help="10 makes about 100,000 articles")
    parser.add_argument("--absent", type=int, default=0, help="so many names are in no article")
    options = parser.parse_args()
    rows = read_articles(options.data / FILES["stream"])
    stream = [row for row in rows if isinstance(row, Article)]
    names = _names(stream)
    names[: options.absent] = (f"{name}quov" for name in names[: options.absent])
    archive, importing = multiplied(stream, options.copies), 0.0
    with tempfile.TemporaryDirectory() as home, Service(Settings(home=Path(home))) as service:
        while batch := list(islice(archive, 5000)):
            began = time.process_time()
            service.submit(batch)
            drain(service)
            importing += time.process_time() - began
        imported = time.process_time()
        screening = screen(service, names)
        screened = time.process_time() - imported
    named = sum(one.articles for one in screening.subjects)
    print(f"Importing {screening.basis.articles:,} articles: {importing:.0f} s of CPU")
    print(f"Screening {len(names):,} names, found {named:,} times: {screened:.0f} s of CPU")
    print(f"Ratio: {screened / importing:.2f}")


def _names(stream: Sequence[Article]) -> list[str]:
    counts = Counter(name for one in stream for name in set(_NAME.findall(one.text)))
    return random.Random(0).sample(sorted(n for n in counts if counts[n] > 1), MOST_SUBJECTS)


if __name__ == "__main__":
    main()
