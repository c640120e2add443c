"""The A/B test that Guevara, Haber and Pascha propose: is the filter better than chance?"""

import math
import secrets
from dataclasses import dataclass
from random import Random
from typing import Literal

from sqlalchemy import func, select

from newstext import Problem
from summarize import Entry, Limits, summarize
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.corrections import votes
from timelines.store.engine import schema
from timelines.store.names import coverage, entities
from timelines.store.names.entities import Tracked

POOL = 120
MOST_ARTICLES = 20
DATES = 5
MAX_DRAW = 2**53 - 1  # JavaScript holds no larger whole number
SIGNIFICANT = 0.05

Choice = Literal["left", "right", "neither"]


@dataclass(frozen=True)
class Pair:
    """Two timelines of one name. One is from the filter's choice of articles, and one by chance."""

    slug: str
    """The name's slug."""
    name: str
    """The name itself."""
    draw: int
    """The number that fixes the choice of articles and the sides. A vote must give it."""
    articles: int
    """How many articles each timeline was written from."""
    left: list[Entry]
    """One timeline."""
    right: list[Entry]
    """The other, which is as long."""


@dataclass(frozen=True)
class Result:
    """The votes so far, on all names."""

    filter: int
    """Votes for the timeline from the filter's choice."""
    random: int
    """Votes for the timeline from the random choice."""
    neither: int
    """Votes for neither."""
    p_value: float
    """The chance of so uneven a split if both were as good: an exact, two-sided sign test."""
    significant: bool
    """Whether `p_value` is under 0.05."""


def any_entity(service: Service) -> Tracked | None:
    """One with enough events to compare, by chance."""
    long_enough = (
        select(schema.entries.c.entity)
        .group_by(schema.entries.c.entity)
        .having(func.count() >= DATES)
    )
    with service.database.read() as connection:
        ids = connection.scalars(long_enough).all()
        chosen = ids and entities.load(connection, schema.entities.c.id == secrets.choice(ids))
    return chosen[0] if chosen else None


def pair(service: Service, tracked: Tracked, draw: int | None = None) -> Pair:
    """From one random pool of articles: the best by score, and as many by chance."""
    draw = draw or 1 + secrets.randbelow(MAX_DRAW)
    chance = Random(draw)
    with service.database.read() as connection:
        named = coverage.quotable(connection, tracked.id)
        pool = chance.sample(named, min(POOL, len(named)))
        accepted = sorted((row for row in pool if row.accepted), key=lambda row: -row.score)
        size = min(MOST_ARTICLES, len(accepted), len(pool) // 3)
        if not size:
            raise Problem(f"Too few articles name {tracked.name} to compare two choices of them.")
        choices = [
            articles.load(connection, schema.articles.c.id.in_([row.article for row in rows]))
            for rows in (accepted[:size], chance.sample(pool, size))
        ]
    filtered, random = (
        summarize((s.article for s in chosen), tracked.entity, Limits(DATES), service.writer)
        for chosen in choices
    )
    if not (length := min(len(filtered), len(random))):
        raise Problem(f"This draw of the articles on {tracked.name} gave one side no event.")
    filtered, random = (_most_important(side, length) for side in (filtered, random))
    sides = (filtered, random) if filter_side(draw) == "left" else (random, filtered)
    return Pair(tracked.slug, tracked.name, draw, size, *sides)


def _most_important(entries: list[Entry], length: int) -> list[Entry]:
    """Readers favour the longer of two timelines, so neither may be."""
    best = sorted(entries, key=lambda entry: -entry.importance)[:length]
    return [entry for entry in entries if entry in best]


def filter_side(draw: int) -> Literal["left", "right"]:
    return "left" if Random(f"side {draw}").random() < 0.5 else "right"


def vote(service: Service, tracked: Tracked, draw: int, choice: Choice) -> bool:
    """Whether it counted."""
    winner: votes.Winner = "filter" if choice == filter_side(draw) else "random"
    with service.database.write() as connection:
        winner = "neither" if choice == "neither" else winner
        return votes.add(connection, tracked.slug, draw, winner, service.clock())


def result(service: Service) -> Result:
    with service.database.read() as connection:
        counts = votes.tally(connection)
    wins, losses = counts.get("filter", 0), counts.get("random", 0)
    p_value = sign_test(wins, losses)
    return Result(wins, losses, counts.get("neither", 0), p_value, p_value < SIGNIFICANT)


def sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin splits at least this unevenly."""
    total = wins + losses
    shared = math.lgamma(total + 1) - total * math.log(2)
    tail = (
        math.exp(shared - math.lgamma(k + 1) - math.lgamma(total - k + 1))
        for k in range(min(wins, losses) + 1)
    )
    return min(1.0, 2 * math.fsum(tail))
