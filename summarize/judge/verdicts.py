"""The judge proper, which reads a parsed and encoded sentence.

A linear layer answers each question of the labels. Trees then weigh those answers with the
sentence's place, grammar and support, and say whether it is sound and how much it is worth.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, get_args

from newstext import Kind
from summarize.judge.layers import SignLayer
from summarize.judge.linear import MODELS
from summarize.judge.signs import Signs
from summarize.timeline import EventType

if TYPE_CHECKING:
    import lightgbm

    from summarize.judge.encoder import Meaning

TYPES: tuple[EventType, ...] = get_args(EventType)
QUESTIONS = ("sound", "worth", "event", "other", "leans", "misdated", "broken")


class Verdict(NamedTuple):
    """`sound` is the chance that it is a true, whole and rightly dated line about the entity.

    `worth` is what its event is expected to be worth, from 0 to 1 for a milestone.
    """

    sound: float
    worth: float
    type: EventType

    def merit(self, kind: Kind) -> float:
        """For a name, doubt counts thrice: an unsound line costs the others their trust.

        A topic has many sound sentences to choose from, so there worth counts as much as doubt.
        """
        return (
            math.pow(self.sound * self.worth, 1.5)
            if kind == "topic"
            else self.sound**3 * self.worth
        )


@dataclass(frozen=True)
class Judge(SignLayer):
    """The layer's columns are the `QUESTIONS` and then the `TYPES`."""

    sound: lightgbm.Booster
    worth: lightgbm.Booster

    def judge(self, signs: Signs, meaning: Meaning) -> Verdict:
        import numpy as np

        answers = self.scores(signs, meaning)
        seen = np.concatenate([answers[: len(QUESTIONS)].round(4), self.measured(signs)])[None]
        sound, worth = (trees.predict(seen, num_threads=1)[0] for trees in (self.sound, self.worth))
        kind = TYPES[int(answers[len(QUESTIONS) :].argmax())]
        return Verdict(round(float(sound), 3), round(float(worth), 3), kind)

    def save(self) -> None:
        import numpy as np

        marks, measures = np.array(self.marks), np.array(self.measures)
        np.savez_compressed(
            MODELS / "layer.npz", marks=marks, measures=measures, layer=self.weights
        )
        self.sound.save_model(MODELS / "sound.txt")
        self.worth.save_model(MODELS / "worth.txt")
        load_judge.cache_clear()


@cache
def load_judge() -> Judge:
    import lightgbm
    import numpy as np

    with np.load(MODELS / "layer.npz") as saved:
        marks, measures, layer = saved["marks"].tolist(), saved["measures"].tolist(), saved["layer"]
    # Read as text, since LightGBM aborts the process on a file with Windows line ends.
    trees = ((MODELS / f"{name}.txt").read_text("utf-8") for name in ("sound", "worth"))
    sound, worth = (lightgbm.Booster(model_str=text) for text in trees)
    return Judge(marks, measures, layer, sound, worth)
