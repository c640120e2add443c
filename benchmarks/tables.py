"""Counts the shipped word table and trigram model from the news stream, and replaces them.

python -m benchmarks.tables --data PATH [--measure-only]
"""

import argparse
import gzip
import json
import random
from collections.abc import Iterable
from pathlib import Path

from newstext import split_sentences, weights
from summarize.english import language_model
from summarize.english.trigrams import build_arpa
from summarize.evaluation.corpus import find_topics, read_references

STREAM = Path("stream", "articles-2016-2018.jsonl.gz")


def distinct_sentences(texts: Iterable[str]) -> list[str]:
    """Without repeats, or the model would think that syndicated text and slogans are English."""
    sentences = (sentence for text in texts for sentence in split_sentences(text))
    return sorted({sentence.text for sentence in sentences if not sentence.furniture})


def rebuild(data: Path) -> None:
    with gzip.open(data / STREAM) as lines:
        texts = sorted({json.loads(line)["text"] for line in lines})
    weights.SHIPPED.write_bytes(weights.count_words(texts).encode())
    sentences = distinct_sentences(texts)
    arpa = build_arpa(filter(None, map(language_model.model_words, sentences)))
    language_model.SHIPPED.write_bytes(arpa.encode())
    print(f"{len(texts):,} distinct articles, {len(sentences):,} distinct sentences")
    print(*arpa.splitlines()[1:4], sep="\n")


def measure(data: Path) -> None:
    """Tries the language model on text that it never saw: the Entities set's references."""
    import kenlm

    sentences = [
        words
        for folder in find_topics(data / "timelines" / "entities")
        for reference in read_references(folder)
        for day in reference.values()
        for words in map(language_model.model_words, day)
        if len(words) >= 8
    ]
    model, chance = kenlm.Model(str(language_model.SHIPPED)), random.Random(0)
    count = sum(map(len, sentences))
    unknown = sum(word not in model for words in sentences for word in words)
    true = [model.score(" ".join(words)) for words in sentences]
    swapped = []
    for words in sentences:
        at = chance.randrange(len(words) - 1)
        swapped.append(
            model.score(" ".join([*words[:at], words[at + 1], words[at], *words[at + 2 :]]))
        )
    preferred = sum(a > b for a, b in zip(true, swapped, strict=True))
    print(f"{len(sentences)} unseen sentences, with {unknown / count:.1%} unknown words")
    print(f"perplexity {10 ** (-sum(true) / (count + len(sentences))):.0f}")
    print(f"{preferred / len(sentences):.0%} beat themselves with two neighbouring words swapped")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--measure-only", action="store_true", help="leave the tables as they are")
    options = parser.parse_args()
    if not options.measure_only:
        rebuild(options.data)
    for path in (weights.SHIPPED, language_model.SHIPPED):
        print(f"{path.name}: {path.stat().st_size:,} bytes")
    measure(options.data)


if __name__ == "__main__":
    main()
