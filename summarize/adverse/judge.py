"""Judges whether a clipping counts against its subject, and if so how.

A glance, which costs microseconds, makes the shortlist. Only that is parsed, and only what then
looks suspect is encoded.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from summarize.adverse.findings import CRIMES, RISKS, STANDINGS, Risk, Standing
from summarize.adverse.signs import glance_signs, role_signs, surroundings
from summarize.adverse.standing import Said
from summarize.english.parsing import Parse
from summarize.judge.encoder import Encode, Meaning
from summarize.judge.layers import SignLayer
from summarize.judge.linear import Linear
from summarize.judge.signs import Signs

MODELS = Path(__file__).parent / "models"

_ALLOWS: dict[Said, Standing] = {
    "charged": "charged",
    "sued": "charged",
    "convicted": "convicted",
    "penalised": "convicted",
    "settled": "settled",
    "cleared": "cleared",
    "pardoned": "alleged",
}


class Assessment(NamedTuple):
    """`is_turn` if it tells of an acquittal, a dropped case or a pardon."""

    chance: float
    risk: Risk
    standing: Standing
    is_turn: bool


@cache
def small_model(name: Literal["glance", "topic", "role"]) -> Linear:
    return Linear.load(MODELS / f"{name}.json")


def glance(masked: str) -> float:
    return small_model("glance").chance(glance_signs(masked))


@dataclass(frozen=True)
class Layer(SignLayer):
    """Its columns are for "against", then the `RISKS`, then the `STANDINGS`."""

    def assess(self, signs: Signs, meaning: Meaning) -> Assessment:
        import numpy as np

        odds = np.exp(self.scores(signs, meaning))
        (against,), risks, standings = np.split(odds, [1, 1 + len(RISKS)])
        said = {one for one in get_args(Said) if signs.measures[f"said {one}"]}
        standing = _standing(dict(zip(STANDINGS, standings, strict=True)), said)
        risk = _risk(dict(zip(RISKS, risks, strict=True)), standing, said)
        is_turn = standing == "cleared" or "pardoned" in said
        return Assessment(round(float(against / (1 + against)), 2), risk, standing, is_turn)


def _standing(odds: dict[Standing, float], said: set[Said]) -> Standing:
    """The likeliest of those that the sentence allows."""
    allowed = {_ALLOWS[one] for one in said}
    if "cleared" in allowed:  # to tell a charge without its end would mislead
        return "cleared"
    if "charged" not in allowed:  # and so would calling a charge an allegation
        allowed.add("alleged")
    return max(sorted(allowed), key=odds.__getitem__)


def _risk(odds: dict[Risk, float], standing: Standing, said: set[Said]) -> Risk:
    """A suit or a fine for fraud is no charge or conviction, so it may not pass for a crime."""
    is_civil = standing in ("charged", "convicted") and standing not in said
    return max((one for one in RISKS if not (is_civil and one in CRIMES)), key=odds.__getitem__)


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

    def signs(self, masked: str) -> Signs:
        return role_signs(self.parse(masked), small_model("topic"))

    def assess(self, masked: str, signs: Signs) -> Assessment:
        return load_layer().assess(signs, self.meaning(masked))
