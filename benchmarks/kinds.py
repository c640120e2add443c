"""How often a name's kind is told rightly, from its shape and from its use in articles.

python -m benchmarks.kinds --data PATH [--sealed]
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ingest.files import read_articles
from newstext import Article, guess_kind, kind_from_usage
from newstext.mentions.usage import sample_articles

NAMES = Path(__file__).with_name("trust")
FILES = {"stream": "stream/articles-2016-2018.jsonl.gz", "companies": "companies/articles.jsonl.gz"}


class Typed(NamedTuple):
    way: str
    name: str
    kind: str


def typings(corpus: str, sealed: bool) -> Iterator[Typed]:
    for path in sorted(NAMES.glob("*names.json")):
        for row in json.loads(path.read_bytes()):
            if (row.get("corpus", "stream"), row.get("sealed", False)) == (corpus, sealed):
                name, kind = row["name"], row["kind"]
                yield Typed("as listed", name, kind)
                yield Typed("in lower case", name.lower(), kind)
                if kind == "person" and name.split()[-1] in row["aliases"]:
                    yield Typed("by surname", name.split()[-1], kind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--sealed", action="store_true", help="the sealed names, not the open")
    options = parser.parse_args()
    results = defaultdict(list)
    for corpus, file in FILES.items():
        typed = list(typings(corpus, options.sealed))
        articles = (one for one in read_articles(options.data / file) if isinstance(one, Article))
        samples = sample_articles([one.name for one in typed], articles)
        for (way, name, kind), sample in zip(typed, samples, strict=True):
            found = kind_from_usage(name, (), sample)
            results[way].append((guess_kind(name) == kind, found == kind))
            if found != kind:
                print(f"{name}: {found}, not {kind}, from {len(sample)} articles")
    for way, pairs in results.items():
        shape, usage = map(sum, zip(*pairs, strict=True))
        print(f"{way}: of {len(pairs)}, {shape} by shape and {usage} by usage")


if __name__ == "__main__":
    main()
