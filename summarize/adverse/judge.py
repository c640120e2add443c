"""Judges whether a clipping counts against its subject, and if so how.

A glance, which costs microseconds, makes the shortlist. Only that is parsed and encoded.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from summarize.adverse.findings import RISKS, STANDINGS, Risk, Standing
from summarize.adverse.signs import glance_signs, role_signs, surroundings
from summarize.english.parsing import Parse
from summarize.judge.encoder import Encode, Meaning
from summarize.judge.linear import Linear
from summarize.judge.signs import Signs

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MODELS = Path(__file__).parent / "models"
# To overstate a standing wrongs the subject, so any but "alleged" must be likelier than not,
# and a conviction more than that.
LIKELY, PROVEN = 0.5, 0.65


class Assessment(NamedTuple):
    chance: float
    risk: Risk
    standing: Standing


@cache
def small_model(name: Literal["glance", "topic"]) -> Linear:
    return Linear(**json.loads((MODELS / f"{name}.json").read_bytes()))


def glance(masked: str) -> float:
    return small_model("glance").chance(glance_signs(masked))


@dataclass(frozen=True)
class Layer:
    """`weights` has a row for each mark, measure and dimension of meaning, and one for the bias.

    Its columns are for "against", then the `RISKS`, then the `STANDINGS`.
    """

    marks: Sequence[str]
    measures: Sequence[str]
    weights: NDArray[np.float32]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {mark: row for row, mark in enumerate(self.marks)}

    def assess(self, signs: Signs, meaning: Meaning) -> Assessment:
        import numpy as np

        rows = sorted(self._rows[mark] for mark in signs.marks if mark in self._rows)
        dense = np.concatenate([[signs.measures[name] for name in self.measures], meaning, [1.0]])
        odds = np.exp(self.weights[rows].sum(axis=0) + dense @ self.weights[len(self.marks) :])
        (against,), risks, standings = np.split(odds, [1, 1 + len(RISKS)])
        standing = _standing(dict(zip(STANDINGS, standings / standings.sum(), strict=True)))
        return Assessment(round(float(against / (1 + against)), 2), RISKS[risks.argmax()], standing)


def _standing(chances: dict[Standing, float]) -> Standing:
    if chances["convicted"] < PROVEN:  # whoever may have been convicted was at least charged
        chances = chances | {"convicted": 0.0, "charged": chances["charged"] + chances["convicted"]}
    likeliest = max(chances, key=chances.__getitem__)
    return likeliest if chances[likeliest] >= LIKELY else "alleged"


@cache
def load_layer() -> Layer:
    import numpy as np

    with np.load(MODELS / "layer.npz") as saved:
        weights = saved["weights"].astype(np.float32)
        return Layer(saved["marks"].tolist(), saved["measures"].tolist(), weights)


class Assessor(NamedTuple):
    """The parser and the encoder, put to this use."""

    parse: Parse
    encode: Encode

    def meaning(self, masked: str) -> Meaning:
        import numpy as np

        return np.concatenate([self.encode(masked), self.encode(surroundings(masked))])

    def assess(self, masked: str) -> Assessment:
        signs = role_signs(self.parse(masked), small_model("topic"))
        return load_layer().assess(signs, self.meaning(masked))
