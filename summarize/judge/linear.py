"""The small models: a weight for each sign. They need no library, and cost microseconds."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, Self

from summarize.judge.signs import Signs

MODELS = Path(__file__).parent / "models"

Question = Literal[
    "promise", "name-day", "topic-day", "cut-helps", "cut-harms", "same-words", "same-event"
]


@dataclass(frozen=True)
class Linear:
    bias: float
    weights: Mapping[str, float]

    def score(self, signs: Signs) -> float:
        weights = self.weights
        measured = [weights.get(name, 0.0) * value for name, value in signs.measures.items()]
        # An exact sum, since a set's order differs from one process to the next.
        return math.fsum([self.bias, *measured, *filter(None, map(weights.get, signs.marks))])

    def chance(self, signs: Signs) -> float:
        return round((1 + math.tanh(self.score(signs) / 2)) / 2, 4)

    @classmethod
    def load(cls, file: Path) -> Self:
        return cls(**json.loads(file.read_bytes()))

    def save(self, question: Question) -> None:
        fields = {"bias": self.bias, "weights": dict(sorted(self.weights.items()))}
        (MODELS / f"{question}.json").write_text(json.dumps(fields, indent=0) + "\n")
        shipped.cache_clear()


@cache
def shipped(question: Question) -> Linear:
    return Linear.load(MODELS / f"{question}.json")
