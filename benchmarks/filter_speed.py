"""The filter's CPU time, against that of reading the articles, which the summarizer needs too.

python -m benchmarks.filter_speed --data PATH
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from time import process_time

from benchmarks.filter_threshold import stream_articles, stream_entities
from newstext import Document, Entity, NameIndex
from relevance import Model
from relevance.rows import read_profiles

STEP = 10
REPEATS = 3


def seconds_to_score(model: Model, pairs: Sequence[tuple[Document, Entity]]) -> float:
    times = []
    for _ in range(REPEATS):
        start = process_time()
        model.score(pairs)
        times.append(process_time() - start)
    return min(times)


def measure(label: str, data: Path, entities: Sequence[Entity], model: Model) -> None:
    index = NameIndex(entities)
    documents = [Document(article) for article in islice(stream_articles(data), 0, None, STEP)]
    start = process_time()
    pairs = [
        (document, entities[number])
        for document in documents
        for number in index.candidates(document.article)
        if document.is_about(entities[number])
    ]
    one_each = list(dict(pairs).items())
    for document, _ in one_each:
        _ = document.dates, document.names
    reading = process_time() - start

    whole, articles = seconds_to_score(model, pairs), seconds_to_score(model, one_each)
    a_pair = (whole - articles) / (len(pairs) - len(one_each))
    an_article = articles / len(one_each) - a_pair
    print(
        f"{label}: {an_article * 1000:.2f} ms an article and {a_pair * 1000:.3f} ms a pair,"
        f" {whole / reading:.2f} times the reading ({len(one_each)} articles, {len(pairs):,} pairs)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    data, model = parser.parse_args().data, Model.load()
    bare = stream_entities(data, {})
    profiles, _ = read_profiles(data / "relevance" / "profiles.jsonl.gz")
    # Few of these entities have a profile here, and anyone's costs the same to compare with.
    leads = cycle(profiles[entity.name] for entity in bare if entity.name in profiles)
    measure("without profiles", data, bare, model)
    measure("with profiles", data, [replace(one, profile=next(leads)) for one in bare], model)


if __name__ == "__main__":
    main()
