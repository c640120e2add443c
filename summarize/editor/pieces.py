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
# A month is halved if it has more big days than one packet could give an excerpt each.
BIG_DAY, BUSY_MONTH = 0.75, 20
FEW_ARTICLES, FEW_SENTENCES = 15, 250

_Run = Sequence[Period]
_CUTS: tuple[Callable[[Period], object], ...] = (
    lambda period: period.day.year,
    lambda period: period.day.month,
)


@dataclass(frozen=True)
class Piece:
    """Periods with their weights. A name with few articles has one piece, with `every` sentence."""

    weights: Mapping[Period, float]
    every: tuple[Excerpt, ...] = ()
    is_half: bool = False

    @property
    def first(self) -> date:
        return date.min if self.every else min(self.weights).day

    @property
    def last(self) -> date:
        return date.max if self.every else max(self.weights).day


def pieces_of(days: Days) -> list[Piece]:
    weights = dict(sorted(days.heaviest(None, None)))
    articles = days.articles(FEW_ARTICLES)
    every = tuple(one for a in articles for one in naming(Document(a), days.entity))
    if 0 < len(every) <= FEW_SENTENCES:
        return [Piece(weights, every)]
    return cut_calendar(weights)


def cut_calendar(weights: Mapping[Period, float]) -> list[Piece]:
    """Quiet years are one piece, and so are the quiet months of a year. A busy month is two."""
    wanted = {period: sum(importance(w) >= step for step in STEPS) for period, w in weights.items()}
    runs = _cut(sorted(weights), wanted, 0) if weights else ()
    return [piece for run in runs for piece in _halved_if_busy({one: weights[one] for one in run})]


def _halved_if_busy(weights: Mapping[Period, float]) -> list[Piece]:
    if sum(importance(weight) >= BIG_DAY for weight in weights.values()) <= BUSY_MONTH:
        return [Piece(weights)]
    halves = groupby(weights.items(), key=lambda item: item[0].day.day > 15)
    return [Piece(dict(half), is_half=True) for _, half in halves]


def _cut(run: _Run, wanted: Mapping[Period, int], level: int) -> Iterator[_Run]:
    def load(periods: _Run) -> int:
        return sum(wanted[period] for period in periods)

    if level == len(_CUTS) or load(run) <= ROOM:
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
