"""Chooses a timeline's days and entries. It loads no model, and writes as few days as it can."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date

from newstext.weights import cosine
from summarize.corrections import correct
from summarize.days import ACCEPTED, importance
from summarize.drafts import Draft
from summarize.timeline import Correction, Entry, Limits, entry_id

# What remains of a day's weight at each distance from a chosen day.
DAMPING = {1: 0.9, 2: 0.97}
# Drafts this alike tell one event. Within a few days, less likeness is enough.
REPEAT, NEAR_REPEAT, NEAR_DAYS = 0.5, 0.35, 3
# How many days may be written in vain, besides one for each date asked for.
PATIENCE = 20

Write = Callable[[date], Sequence[Draft]]


def select(
    slug: str,
    days: Iterable[tuple[date, float]],
    write: Write,
    limits: Limits,
    corrections: Sequence[Correction] = (),
    *,
    weight_of: Callable[[date], float] | None = None,
) -> list[Entry]:
    """The timeline, oldest first, from `days` and their weights, heaviest first.

    `weight_of` gives the weight of a pinned day; without it, all of `days` are read to find it.
    """
    pinned = {fix.day for fix in corrections if fix.action == "pin" and limits.covers(fix.day)}
    if weight_of is None:
        days = list(days) if pinned else days
        weights = dict(days) if pinned else {}
    else:
        weights = {day: weight_of(day) for day in pinned}

    timeline = _Timeline(write, limits, corrections)
    for day in sorted(pinned):
        timeline.add(day, weights.get(day, 0.0), pinned=True)
    ranked = _rank(((day, weight) for day, weight in days if day not in pinned), timeline.chosen)
    for _ in range(2 * limits.dates + PATIENCE):
        if len(timeline.chosen) >= limits.dates or not (best := next(ranked, None)):
            break
        timeline.add(*best)
    return timeline.entries(slug)


def _rank(
    days: Iterator[tuple[date, float]], chosen: Iterable[date]
) -> Iterator[tuple[date, float]]:
    """Days by their weight once damped by `chosen`, which grows between steps.

    Damping only lowers a weight, so a day that beats the next unread one beats them all.
    """

    def priority(day: date, weight: float) -> tuple[bool, float, date, float]:
        damped = weight
        for other in chosen:
            damped *= DAMPING.get(abs((day - other).days), 1.0)
        return weight < ACCEPTED, -damped, day, weight

    waiting: list[tuple[bool, float, date, float]] = []
    unread = next(days, None)
    while waiting or unread:
        if unread and (not waiting or (unread[1] < ACCEPTED, -unread[1], unread[0]) < waiting[0]):
            heapq.heappush(waiting, priority(*unread))
            unread = next(days, None)
            continue
        stored = heapq.heappop(waiting)
        day, weight = stored[2:]
        if (current := priority(day, weight)) != stored:
            heapq.heappush(waiting, current)
        elif weight > 0:
            yield day, weight


class _Timeline:
    """The days chosen so far, and the events that must not be told again."""

    def __init__(self, write: Write, limits: Limits, corrections: Sequence[Correction]) -> None:
        self.write = write
        self.limits = limits
        self.corrections = corrections
        self.chosen: dict[date, tuple[float, list[Draft]]] = {}
        self.told: list[tuple[date, Draft]] = []
        self.last_resort: dict[date, tuple[float, list[Draft]]] = {}

    def add(self, day: date, weight: float, *, pinned: bool = False) -> None:
        fixes = [fix for fix in self.corrections if fix.day == day]
        kept, others, hidden = correct(self.write(day), fixes)
        self.told += [(day, draft) for draft in hidden[:1]]
        fresh = [draft for draft in others if not self._repeats(day, draft)]
        drafts = kept + [draft for draft in fresh if draft.sound]
        if pinned:
            drafts = drafts or others[:1]
        if drafts:
            self.chosen[day] = weight, self._fit(drafts)
            self.told += [(day, draft) for draft in self.chosen[day][1]]
        elif fresh and not self.last_resort:
            self.last_resort[day] = weight, fresh[:1]

    def entries(self, slug: str) -> list[Entry]:
        return [
            make_entry(slug, day, rank, weight, draft)
            for day, (weight, drafts) in sorted((self.chosen or self.last_resort).items())
            for rank, draft in enumerate(drafts)
        ]

    def _repeats(self, day: date, draft: Draft) -> bool:
        return any(repeats(day, draft.terms, when, told.terms) for when, told in self.told)

    def _fit(self, drafts: list[Draft]) -> list[Draft]:
        """As many of a day's drafts as the limits allow, and always one."""
        if self.limits.tokens is None:
            return drafts[: self.limits.sentences]
        fitting, room = [], self.limits.tokens
        for draft in drafts:
            if (length := len(draft.text.split())) <= room:
                fitting.append(draft)
                room -= length
        return fitting or [min(drafts, key=lambda draft: len(draft.text.split()))]


def repeats(day: date, terms: dict[str, float], other_day: date, other: dict[str, float]) -> bool:
    near = abs((day - other_day).days) <= NEAR_DAYS
    return cosine(terms, other) >= (NEAR_REPEAT if near else REPEAT)


def make_entry(slug: str, day: date, rank: int, weight: float, draft: Draft) -> Entry:
    return Entry(entry_id(slug, day, rank), day, draft.text, importance(weight), draft.sources)
