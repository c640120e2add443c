"""Counts the shipped word table and trigram model from the news stream, and replaces them.

python -m benchmarks.tables --data PATH
"""

import argparse
import gzip
import json
from collections.abc import Iterable
from pathlib import Path

from newstext import split_sentences, weights
from summarize import language_model
from summarize.trigrams import build_arpa

STREAM = Path("stream", "articles-2016-2018.jsonl.gz")


def distinct_sentences(texts: Iterable[str]) -> list[str]:
    """Without repeats, or the model would think that syndicated text and slogans are English."""
    sentences = (sentence for text in texts for sentence in split_sentences(text))
    return sorted({sentence.text for sentence in sentences if not sentence.furniture})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    with gzip.open(parser.parse_args().data / STREAM) as lines:
        texts = sorted({json.loads(line)["text"] for line in lines})

    weights.SHIPPED.write_bytes(weights.count_words(texts).encode())
    sentences = distinct_sentences(texts)
    arpa = build_arpa(filter(None, map(language_model.model_words, sentences)))
    language_model.SHIPPED.write_bytes(arpa.encode())

    print(f"{len(texts):,} distinct articles, {len(sentences):,} distinct sentences")
    for path in (weights.SHIPPED, language_model.SHIPPED):
        print(f"{path.name}: {path.stat().st_size:,} bytes")
    print(*arpa.splitlines()[1:4], sep="\n")


if __name__ == "__main__":
    main()
