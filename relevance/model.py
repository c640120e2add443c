"""The trained filter, and the file that holds it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from newstext import Document, Entity, Problem
from relevance.features import FEATURES, VERSION, feature_rows
from relevance.reasons import Reason, give_reasons

if TYPE_CHECKING:
    import lightgbm
    import numpy as np
    from numpy.typing import NDArray

    Numbers = NDArray[np.float64]

SHIPPED = Path(__file__).with_name("model.txt")
DEFAULT_THRESHOLD = 0.45
# LightGBM ignores what follows its trees, so the file stays one that it can load.
_CARD = "\nentity_timelines:"


@dataclass(frozen=True)
class Model:
    """Scores how likely an article is to report something for an entity's timeline."""

    booster: lightgbm.Booster
    outlets: tuple[str, ...] = ()
    threshold: float = DEFAULT_THRESHOLD

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """The model in a file that `save` wrote, or the shipped one."""
        trees, outlets, threshold = _read(path or SHIPPED)
        import lightgbm

        return cls(lightgbm.Booster(model_str=trees), outlets, threshold)

    def save(self, path: Path) -> None:
        trees = self.booster.model_to_string()
        card = {"version": VERSION, "features": FEATURES, "outlets": self.outlets}
        card |= {"threshold": self.threshold, "sha256": _checksum(trees)}
        text = trees + _CARD + json.dumps(card) + "\n"
        # A running service may load the file at any moment.
        draft = path.with_name(path.name + ".part")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        except OSError as error:
            raise Problem(f"Cannot write the model to {path}: {error.strerror}.") from None

    def score(self, pairs: Sequence[tuple[Document, Entity]]) -> list[float]:
        """From 0 to 1, and 0 where the article does not name the entity.

        A score does not depend on the other pairs, but one call with many is much cheaper.
        """
        if not pairs:
            return []
        return [float(score) for score in self.predict(feature_matrix(pairs, self.outlets))]

    def explain(self, document: Document, entity: Entity) -> list[Reason]:
        """What raised and lowered the score, strongest first. Empty if the entity is not named."""
        if not document.is_about(entity):
            return []
        matrix = feature_matrix([(document, entity)], self.outlets)
        *weights, _base = self.booster.predict(matrix, pred_contrib=True, num_threads=1)[0].tolist()
        values = dict(zip(FEATURES, matrix[0].tolist(), strict=True))
        return give_reasons(values, dict(zip(FEATURES, weights, strict=True)))

    def predict(self, matrix: Numbers) -> Numbers:
        """Scores for rows of features."""
        import numpy as np

        named = matrix[:, FEATURES.index("NAMED")]
        return np.where(named, self.booster.predict(matrix, num_threads=1), 0.0)


def feature_matrix(pairs: Sequence[tuple[Document, Entity]], outlets: Sequence[str]) -> Numbers:
    """A row for each pair, and a column for each of `FEATURES`."""
    import numpy as np

    return np.array(feature_rows(pairs, outlets), dtype=np.float64).reshape(-1, len(FEATURES))


def _read(path: Path) -> tuple[str, tuple[str, ...], float]:
    again = "Train it again with `timelines relevance train`."
    try:
        trees, _, ending = path.read_text(encoding="utf-8-sig").rpartition(_CARD)
        card = json.loads(ending)
        version, features = card["version"], tuple(card["features"])
        outlets, threshold = tuple(card["outlets"]), card["threshold"]
        # LightGBM can abort the whole process on damaged trees, so it must never see them.
        intact = card["sha256"] == _checksum(trees) and 0 <= threshold <= 1
    except OSError as error:
        raise Problem(f"Cannot read the relevance model {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError):
        raise Problem(f"{path} is not a relevance model, or is cut short. {again}") from None
    if version != VERSION:
        raise Problem(
            f"{path} was trained on version {version} of the features,"
            f" and this release computes version {VERSION}. {again}"
        )
    if features != FEATURES:
        differing = sorted({*map(str, features)} ^ {*FEATURES}) or ["their order"]
        raise Problem(
            f"The features of {path} differ from this release's in {', '.join(differing)}. {again}"
        )
    if not intact:
        raise Problem(f"The relevance model {path} is damaged. {again}")
    return trees, outlets, threshold


def _checksum(trees: str) -> str:
    return hashlib.sha256(trees.encode()).hexdigest()
