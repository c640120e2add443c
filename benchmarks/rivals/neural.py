"""A pretrained abstractive summarizer, given each day's most central sentences as one document.

The paper's is a pointer-generator network. T5 stands in for it, and learned from the same
CNN/Daily Mail summaries. It needs `pip install torch transformers`.
"""

import re
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from newstext import Problem
from summarize.events.clusters import similarities
from summarize.paper.candidates import RANKED
from summarize.paper.days import DatedSentence, Day
from summarize.timeline import Entry, Limits

MODEL = "google-t5/t5-small"
INPUT_TOKENS = 400
BATCH = 24
LINKED = 0.1
DAMPING = 0.85

# T5 begins its sentences in lower case, so the usual splitter would see only one.
_SENTENCE_GAP = re.compile(r"(?<=[\w ][\w ]\.) ")


class Neural:
    def __init__(self) -> None:
        try:
            import transformers
        except ImportError as error:
            raise Problem("The neural rival needs `pip install torch transformers`.") from error
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
        self._model = transformers.AutoModelForSeq2SeqLM.from_pretrained(MODEL)
        self._summaries: dict[str, str] = {}

    def summarize(self, days: Sequence[Day], limits: Limits) -> list[Entry]:
        """The most named days. As in the paper, the model alone decides how much to say."""
        inputs = {day.date: central_sentences(day) for day in days[: limits.dates]}
        documents = {day: " ".join(s.text for s in found) for day, found in inputs.items()}
        new = sorted({*documents.values()} - self._summaries.keys(), key=lambda d: (len(d), d))
        for start in range(0, len(new), BATCH):
            self._generate(new[start : start + BATCH])
        return [
            Entry("", day, sentence, 0, tuple(found.source for found in inputs[day]))
            for day, document in documents.items()
            for sentence in _SENTENCE_GAP.split(self._summaries[document])
        ]

    def _generate(self, documents: list[str]) -> None:
        prompts = [f"summarize: {document}" for document in documents]
        batch = self._tokenizer(
            prompts, padding=True, truncation=True, max_length=INPUT_TOKENS, return_tensors="pt"
        )
        output = self._model.generate(
            **batch, num_beams=1, min_new_tokens=30, max_new_tokens=80, no_repeat_ngram_size=3
        )
        summaries = self._tokenizer.batch_decode(output, skip_special_tokens=True)
        self._summaries.update(zip(documents, summaries, strict=True))


def central_sentences(day: Day) -> list[DatedSentence]:
    """The best by LexRank (Erkan and Radev, 2004) that fit in the model's input."""
    pool = list({sentence.text: sentence for sentence in day.sentences[:RANKED]}.values())
    links = (similarities([sentence.terms for sentence in pool]) > LINKED) | np.eye(
        len(pool), dtype=bool
    )
    walk = links / links.sum(axis=0)
    ranks = np.linalg.solve(np.eye(len(pool)) - DAMPING * walk, np.ones(len(pool))).round(9)
    best = [pool[index] for index in np.argsort(-ranks, kind="stable")]
    lengths = accumulate(len(sentence.text.split()) for sentence in best)
    return best[: max(1, sum(length <= INPUT_TOKENS for length in lengths))]
