"""The model-labelled sentences that teach the judge of findings, found again by their hashes."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.screening.subjects import HERE
from benchmarks.trust.labels import hash_of
from benchmarks.trust.names import read_table
from newstext import split_sentences
from summarize.adverse.clippings import Span, mask
from summarize.adverse.findings import RISKS, STANDINGS, Risk, Standing

# Only these corpora's terms allow training.
CORPORA = (
    "stream/articles-2016-2018.jsonl.gz",
    "relevance/wiki-cited.jsonl.gz",
    "relevance/salience.jsonl.gz",
)
# A label is "-", or a letter for the risk and one for the standing.
RISK_OF = dict(zip("fcosrliym", RISKS, strict=True))
STANDING_OF = dict(zip("AHVSX", STANDINGS, strict=True))

_MARKED = re.compile(r"\[([^]|]+)(?:\|(\w\w))?]")


class Example(NamedTuple):
    """One name in one `sentence`. It has a risk and a standing if the sentence is against it."""

    sentence: str
    masked: str
    risk: Risk | None
    standing: Standing | None


def read_labelled(data: Path) -> Iterator[Example]:
    rows = defaultdict(list)
    for row in read_table(HERE / "sentences.tsv"):
        pairs = (span.split("-") for span in row["spans"].split())
        rows[row["key"]].append(([(int(start), int(end)) for start, end in pairs], row["label"]))
    for corpus in CORPORA:
        with gzip.open(data / corpus) as lines:
            for article in map(json.loads, lines):
                for sentence in split_sentences(article["text"], article["title"]):
                    for spans, label in rows.pop(hash_of(sentence.text), ()):
                        yield _example(sentence.text, spans, label)


def read_fiction() -> Iterator[Example]:
    """Invented news of business, of which the corpora have little."""
    for line in (HERE / "fiction.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            for found in _MARKED.finditer(line):
                start = len(_MARKED.sub(r"\1", line[: found.start()]))
                spans = [(start, start + len(found[1]))]
                yield _example(_MARKED.sub(r"\1", line), spans, found[2] or "-")


def _example(sentence: str, spans: list[Span], label: str) -> Example:
    risk, standing = RISK_OF.get(label[0]), STANDING_OF.get(label[-1])
    return Example(sentence, mask(sentence, spans), risk, standing)
