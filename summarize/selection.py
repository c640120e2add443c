"""Chooses a timeline's days and entries. It loads no model, and writes as few days as it can."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date

from newstext.weights import cosine
from summarize.corrections import Corrected, correct
from summarize.days import ACCEPTED, importance
from summarize.drafts import Draft
from summarize.terms import Vector
from summarize.timeline import Correction, Entry, Limits, entry_id

# What remains of a day's weight at each distance from a chosen day.
DAMPING = {1: 0.9, 2: 0.97}
# The cosines at which drafts tell one event: with the same verb, and with any.
REPEAT, NEAR_REPEAT, NEAR_DAYS = (0.45, 0.85), (0.45, 0.55), 3
# What a day is worth when its main event is already told and it has a strong second.
SECOND_EVENT, STRONG = 0.85, 0.9
# A timeline with so many days is not padded with feeble drafts of minor days.
ENOUGH, FEEBLE, MINOR = 5, 0.83, 4.0
# Nor is one that has a few, if the draft is as poor as this.
FEW, POOR = 2, 0.63
# How many days may be written in vain, besides one for each date asked for.
PATIENCE = 20

Priority = tuple[float, float, date]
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
        timeline.choose(day, weights.get(day, 0.0), pinned=True)
    _fill(timeline, ((day, weight) for day, weight in days if weight > 0 and day not in pinned))
    return timeline.entries(slug)


def _fill(timeline: "_Timeline", days: Iterator[tuple[date, float]]) -> None:
    """Choose the best day again and again, reading and writing only those that could be it.

    Damping and a weak draft only lower a weight. So a day whose priority, worked out afresh,
    is still ahead of every earlier estimate and of the next unread day is ahead of them all.
    """
    waiting: list[tuple[Priority, float]] = []
    unread = next(days, None)
    while (waiting or unread) and len(timeline.chosen) < timeline.limits.dates:
        if unread and (not waiting or _priority(*unread, share=1.0) < waiting[0][0]):
            heapq.heappush(waiting, (_priority(*unread, timeline.damping(unread[0])), unread[1]))
            unread = next(days, None) if timeline.may_write else None
            continue
        estimate, weight = heapq.heappop(waiting)
        day = estimate[-1]
        share = timeline.damping(day) * timeline.strength(day, weight)
        if share and (current := _priority(day, weight, share)) > estimate:
            heapq.heappush(waiting, (current, weight))
        elif share:
            timeline.choose(day, weight)


def _priority(day: date, weight: float, share: float) -> Priority:
    """Lower comes first. No damping puts an accepted day behind the others."""
    floor = ACCEPTED if weight >= ACCEPTED else 0.0
    return -floor, -(weight - floor) * share, day


class _Timeline:
    """The days chosen so far, and the events that must not be told again."""

    def __init__(self, write: Write, limits: Limits, corrections: Sequence[Correction]) -> None:
        self.write = write
        self.limits = limits
        self.corrections = corrections
        self.written: dict[date, Corrected] = {}
        self.chosen: dict[date, tuple[float, list[Draft]]] = {}
        self.told: list[tuple[date, Draft]] = []
        self.last_resort: dict[date, tuple[float, list[Draft]]] = {}

    @property
    def may_write(self) -> bool:
        return len(self.written) < 2 * self.limits.dates + PATIENCE

    def damping(self, day: date) -> float:
        return math.prod(DAMPING.get(abs((day - other).days), 1.0) for other in self.chosen)

    def strength(self, day: date, weight: float) -> float:
        """That of the draft which would lead the day; 0 if it has none to show."""
        kept, others, _ = self._drafts(day)
        fresh = kept + self._fresh(day, others)
        if not fresh:
            return 0.0
        if not self.last_resort:
            self.last_resort[day] = weight, fresh[:1]
        strength = fresh[0].strength
        if not kept and fresh[0] is not others[0]:
            return SECOND_EVENT * strength if strength >= STRONG else 0.0
        enough = FEW if strength < POOR else ENOUGH
        return 0.0 if is_padding(weight, strength) and len(self.chosen) >= enough else strength

    def choose(self, day: date, weight: float, *, pinned: bool = False) -> None:
        kept, others, _ = self._drafts(day)
        drafts = kept + [draft for draft in self._fresh(day, others) if draft.strength]
        if drafts := drafts or (others[:1] if pinned else []):
            self.chosen[day] = weight, self._fit(drafts)
            self.told += [(day, draft) for draft in self.chosen[day][1]]

    def entries(self, slug: str) -> list[Entry]:
        return [
            make_entry(slug, day, rank, weight, draft)
            for day, (weight, drafts) in sorted((self.chosen or self.last_resort).items())
            for rank, draft in enumerate(drafts)
        ]

    def _drafts(self, day: date) -> Corrected:
        if day not in self.written:
            fixes = [fix for fix in self.corrections if fix.day == day]
            self.written[day] = correct(self.write(day), fixes, self.limits.sentences_to_write)
            self.told += [(day, draft) for draft in self.written[day].hidden[:1]]
        return self.written[day]

    def _fresh(self, day: date, drafts: list[Draft]) -> list[Draft]:
        return [
            draft
            for draft in drafts
            if not any(repeats(day, draft, when, told.terms, told.deed) for when, told in self.told)
        ]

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


def is_padding(weight: float, strength: float) -> bool:
    """The feebler a draft, the more its day must weigh."""
    return strength < FEEBLE and weight * (strength / FEEBLE) ** 2 < MINOR


def repeats(day: date, draft: Draft, other_day: date, terms: Vector, deed: str = "") -> bool:
    """Whether a draft tells the event that has these terms and this main verb.

    A story's events share its names and nouns, so unless two are very alike they must share the
    verb too. Within a few days, the other need only mention it.
    """
    if abs((day - other_day).days) <= NEAR_DAYS:
        with_verb, without = NEAR_REPEAT
        shares_verb = draft.deed in terms
    else:
        with_verb, without = REPEAT
        shares_verb = draft.deed == deed
    return cosine(draft.terms, terms) >= (with_verb if shares_verb else without)


def make_entry(slug: str, day: date, rank: int, weight: float, draft: Draft) -> Entry:
    return Entry(entry_id(slug, day, rank), day, draft.text, importance(weight), draft.sources)
