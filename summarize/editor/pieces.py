"""Cuts a name's calendar into pieces, each with about as much news as one packet holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from newstext import Document
from summarize.editor.excerpts import Excerpt, naming
from summarize.events.days import importance
from summarize.selection.days import Days
from summarize.timeline import Period

# A packet holds about so many excerpts, and a day wants one more at each of these importances.
ROOM, STEPS = 26, (0.0, 0.45, 0.65)
# A month is halved only if it would still overflow without its quiet days.
BUSY_MONTH = 30
FEW_ARTICLES, FEW_SENTENCES = 15, 250

_Run = Sequence[Period]
_CUTS: tuple[Callable[[Period], object], ...] = (
    lambda period: period.day.year,
    lambda period: period.day.month,
    lambda period: period.day.day > 15,
)


@dataclass(frozen=True)
class Piece:
    """Periods with their weights. A name with few articles has one piece, with `every` sentence."""

    weights: Mapping[Period, float]
    every: tuple[Excerpt, ...] = ()

    @property
    def first(self) -> date:
        return date.min if self.every else min(self.weights).day

    @property
    def last(self) -> date:
        return date.max if self.every else max(self.weights).day


def pieces_of(days: Days) -> list[Piece]:
    """Quiet years are one piece, and so are the quiet months of a year. A busy month is two."""
    weights = dict(sorted(days.heaviest(None, None)))
    articles = days.articles(FEW_ARTICLES)
    every = tuple(one for a in articles for one in naming(Document(a), days.entity))
    if 0 < len(every) <= FEW_SENTENCES:
        return [Piece(weights, every)]
    wanted = {period: sum(importance(w) >= step for step in STEPS) for period, w in weights.items()}
    runs = _cut(list(weights), wanted, 0) if weights else ()
    return [Piece({period: weights[period] for period in run}) for run in runs]


def _cut(run: _Run, wanted: Mapping[Period, int], level: int) -> Iterator[_Run]:
    def load(periods: _Run) -> int:
        return sum(wanted[period] for period in periods)

    is_month = level == len(_CUTS) - 1
    if level == len(_CUTS) or load(run) <= (BUSY_MONTH + len(run) if is_month else ROOM):
        yield run
        return
    gathered: list[Period] = []
    for _, group in groupby(run, key=_CUTS[level]):
        part = list(group)
        if gathered and load(gathered) + load(part) > ROOM:
            yield from _cut(gathered, wanted, level + 1)
            gathered = []
        gathered += part
    yield from _cut(gathered, wanted, level + 1)
