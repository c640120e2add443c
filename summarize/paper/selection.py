"""Greedy selection under limits of days, and of sentences or tokens on each."""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from operator import attrgetter

from newstext import Article, Entity, slugify
from newstext.weights import cosine, vector
from summarize.events.days import importance
from summarize.paper.candidates import Candidate, PaperWriter
from summarize.paper.days import Day, rank_days, read_sentences
from summarize.timeline import Entry, Limits, entry_id

REPEAT = 0.5
# The paper writes every day. Days named far less than the last one chosen seldom win.
DAYS_WRITTEN_PER_DATE = 1.5


def summarize(
    articles: Iterable[Article], entity: Entity, limits: Limits, writer: PaperWriter
) -> list[Entry]:
    """The entity's timeline from every article given, oldest entry first."""
    days = rank_days(list(read_sentences(articles, entity)), limits)
    candidates = [
        candidate
        for day in shortlist_days(days, limits)
        for candidate in writer.write_day(day, limits.sentences_to_write)
    ]
    return choose(slugify(entity.name), candidates, limits)


def shortlist_days(days: Sequence[Day], limits: Limits) -> Sequence[Day]:
    return days[: math.ceil(DAYS_WRITTEN_PER_DATE * limits.dates)]


def choose(
    slug: str,
    candidates: Iterable[Candidate],
    limits: Limits,
    score: Callable[[Candidate], float] = attrgetter("scores.product"),
) -> list[Entry]:
    """The best first, while they fit, one from a cluster, and none that repeats an earlier one."""
    chosen: dict[date, list[Candidate]] = {}
    told: list[dict[str, float]] = []
    for candidate in sorted(candidates, key=lambda c: (-score(c), c.day, c.text)):
        if candidate.day not in chosen and len(chosen) >= limits.dates:
            continue
        others = chosen.get(candidate.day, [])
        if any(other.cluster == candidate.cluster for other in others):
            continue
        if fits([*(other.text for other in others), candidate.text], limits):
            terms = vector(candidate.text)
            if all(cosine(terms, earlier) <= REPEAT for earlier in told):
                chosen[candidate.day] = [*others, candidate]
                told.append(terms)
    return [
        Entry(
            entry_id(slug, f"{day}/{rank}"),
            day,
            best.text,
            importance(best.scores.date),
            best.sources,
        )
        for day in sorted(chosen)
        for rank, best in enumerate(chosen[day])
    ]


def fits(texts: Sequence[str], limits: Limits) -> bool:
    """Whether one day may say all of this."""
    if limits.tokens is None:
        return len(texts) <= limits.sentences
    return sum(len(text.split()) for text in texts) <= limits.tokens
