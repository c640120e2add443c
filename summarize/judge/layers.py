"""A linear layer over a sentence's signs and meaning."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from summarize.judge.signs import Signs

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from summarize.judge.encoder import Meaning


@dataclass(frozen=True)
class SignLayer:
    """`weights` has a row for each mark, measure and dimension of meaning, and one for the bias."""

    marks: Sequence[str]
    measures: Sequence[str]
    weights: NDArray[np.float32]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {mark: row for row, mark in enumerate(self.marks)}

    def measured(self, signs: Signs) -> list[float]:
        return [signs.measures[name] for name in self.measures]

    def scores(self, signs: Signs, meaning: Meaning) -> NDArray[np.float64]:
        """One for each column."""
        import numpy as np

        rows = sorted(self._rows[mark] for mark in signs.marks if mark in self._rows)
        dense = np.concatenate([self.measured(signs), meaning, [1.0]])
        scores: NDArray[np.float64] = (
            self.weights[rows].sum(axis=0) + dense @ self.weights[len(self.marks) :]
        )
        return scores
