"""Groups sentences that tell of one event, by affinity propagation (Frey and Dueck, 2007).

scikit-learn's version breaks ties with random noise and gives no clusters when it does not
converge. A timeline must come out the same on every run, so the few lines are here.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

DAMPING = 0.6
MOST_ROUNDS = 100
SETTLED_ROUNDS = 8
TIE_BREAK = 1e-4


def cluster(
    vectors: Sequence[Mapping[str, float]], preference: float | None = None
) -> list[list[int]]:
    """Indexes of unit vectors: the largest cluster first, and in each its exemplar first.

    A vector joins an exemplar only if their cosine exceeds `preference`, which is by default the
    median of its cosines to the others. Ties go to the earlier vector. Work grows with the square
    of the input, so pass a shortlist.
    """
    count = len(vectors)
    if count < 2:
        return [[index] for index in range(count)]
    affinity = similarities(vectors)
    if preference is None:
        others = affinity[~np.eye(count, dtype=bool)].reshape(count, -1)
        preferences = np.median(others, axis=1)
    else:
        preferences = np.full(count, preference)
    # The bias lets equal vectors join, and settles which of them leads.
    preferences -= TIE_BREAK * (1 + np.arange(count) / count)
    np.fill_diagonal(affinity, preferences)

    exemplars = _exemplars(affinity)
    groups = {exemplar: [exemplar] for exemplar in exemplars}
    for index in sorted(set(range(count)) - set(exemplars)):
        nearest = max(groups, key=affinity[index].__getitem__, default=None)
        if nearest is not None and affinity[index, nearest] > max(preferences[index], 0):
            groups[nearest].append(index)
        else:
            groups[index] = [index]
    return sorted(groups.values(), key=lambda group: (-len(group), min(group)))


def similarities(vectors: Sequence[Mapping[str, float]]) -> Matrix:
    """The cosine of every pair of unit vectors."""
    columns: dict[str, int] = {}
    rows = [[columns.setdefault(word, len(columns)) for word in vector] for vector in vectors]
    matrix = np.zeros((len(vectors), len(columns)))
    for index, row in enumerate(rows):
        matrix[index, row] = list(vectors[index].values())
    # Rounding hides the last bits, in which one processor's sums differ from another's.
    return (matrix @ matrix.T).round(9)


def _exemplars(affinity: Matrix) -> list[int]:
    """Those of the last round, whether or not the messages have settled."""
    index = np.arange(len(affinity))
    responsibility, availability = np.zeros_like(affinity), np.zeros_like(affinity)
    exemplars: list[int] = []
    unchanged = 0
    for _ in range(MOST_ROUNDS):
        appeal = availability + affinity
        favourite = appeal.argmax(axis=1)
        fresh = affinity - appeal[index, favourite, None]
        appeal[index, favourite] = -np.inf
        fresh[index, favourite] = affinity[index, favourite] - appeal.max(axis=1)
        responsibility += (1 - DAMPING) * (fresh - responsibility)

        support = np.maximum(responsibility, 0)
        support[index, index] = responsibility.diagonal()
        offered = support.sum(axis=0) - support
        fresh = np.minimum(offered, 0)
        fresh[index, index] = offered.diagonal()
        availability += (1 - DAMPING) * (fresh - availability)

        found = np.flatnonzero(responsibility.diagonal() + availability.diagonal() > 0).tolist()
        unchanged = unchanged + 1 if found == exemplars else 0
        exemplars = found
        if exemplars and unchanged >= SETTLED_ROUNDS:
            break
    return exemplars
