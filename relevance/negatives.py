"""Which uncited articles to take as irrelevant: those furthest from everything that is cited."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise, zip_longest

COOL_DOWN = timedelta(days=3)


@dataclass(frozen=True)
class Gap:
    """The days between two cited ones that are past the cool-down of both."""

    first: date
    last: date

    def from_middle(self, day: date) -> int:
        """The distance from the middle, in half days."""
        return abs((day - self.first).days - (self.last - day).days)


def find_gaps(cited: Iterable[date], cool_down: timedelta = COOL_DOWN) -> list[Gap]:
    """The gaps in order. There is none before the first cited day or after the last."""
    margin = cool_down + timedelta(days=1)
    spans = (Gap(one + margin, other - margin) for one, other in pairwise(sorted(set(cited))))
    return [gap for gap in spans if gap.first <= gap.last]


def gap_of(day: date, gaps: Sequence[Gap]) -> Gap | None:
    position = bisect_right(gaps, day, key=lambda gap: gap.first)
    return gaps[position - 1] if position and day <= gaps[position - 1].last else None


def sampling_order(days: Sequence[date], gaps: Sequence[Gap]) -> list[int]:
    """Indexes of the candidates to try: each gap in turn gives the one nearest its middle.

    Within a round the widest gaps come first. Candidates outside every gap are left out.
    """
    inside: dict[Gap, list[tuple[int, int]]] = defaultdict(list)
    for index, day in enumerate(days):
        if gap := gap_of(day, gaps):
            inside[gap].append((gap.from_middle(day), index))
    widest_first = sorted(inside, key=lambda gap: (gap.first - gap.last, gap.first))
    rounds = zip_longest(*(sorted(inside[gap]) for gap in widest_first))
    return [candidate[1] for turn in rounds for candidate in turn if candidate]


def balance(positives: Sequence[date], negatives: Sequence[date]) -> list[tuple[int, int]]:
    """Pair each negative with the nearest positive that is left, for an exact half of each.

    Near in time, so that the classes differ in relevance and not in their period.
    """
    left, pairs = dict(enumerate(positives)), []
    for negative, day in enumerate(negatives[: len(positives)]):
        _, positive = min((abs(other - day), index) for index, other in left.items())
        pairs.append((positive, negative))
        del left[positive]
    return pairs
