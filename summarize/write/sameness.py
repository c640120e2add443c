"""Whether two drafts, of one day or of two, tell one event."""

import math
from functools import lru_cache

from newstext.weights import cosine
from summarize.judge.encoder import likeness
from summarize.judge.linear import shipped
from summarize.judge.signs import Signs
from summarize.write.drafts import Draft

# To cite one draft's sources for the other, likely is not enough.
LIKELY, SURE = 0.5, 0.8
# A date's second line is more often the first in other words than a second event.
POSSIBLE = 0.2
# The paper's method uses no encoder, so words alone compare its drafts.
SAME_WORDS = 0.45

_Comparison = tuple[float, float, bool, int, bool, int]


def is_same_event(
    first: Draft, second: Draft, days_apart: int = 0, *, surely: bool = False
) -> bool:
    if not (first.sketch and second.sketch):
        return cosine(first.terms, second.terms) >= SAME_WORDS
    return _chance(_compare(first, second, days_apart)) >= (SURE if surely else LIKELY)


def may_be_same_event(first: Draft, second: Draft, days_apart: int = 0) -> bool:
    """Anything may be retold as a statement, but no crash as a deal."""
    differ = len({first.type, second.type} - {"statement", "other"}) == 2
    if differ or not (first.sketch and second.sketch):
        return is_same_event(first, second, days_apart)
    return _chance(_compare(first, second, days_apart)) >= POSSIBLE


def pair_signs(first: Draft, second: Draft, days_apart: int) -> Signs:
    return _signs(_compare(first, second, days_apart))


def _compare(first: Draft, second: Draft, days_apart: int) -> _Comparison:
    return (
        cosine(first.terms, second.terms),
        likeness(first.sketch, second.sketch),
        first.deed == second.deed,
        (first.deed in second.terms) + (second.deed in first.terms),
        first.type == second.type,
        min(abs(days_apart), 30),
    )


@lru_cache(10_000)  # most pairs share no word, and those compare in few ways
def _chance(comparison: _Comparison) -> float:
    return shipped("same-event").chance(_signs(comparison))


def _signs(comparison: _Comparison) -> Signs:
    words, meaning, same_verb, others_verb, same_type, days_apart = comparison
    measures = {
        "words": words,
        "root of words": math.sqrt(max(words, 0.0)),
        "meaning": meaning,
        "same verb": same_verb,
        "other's verb": others_verb,
        "same type": same_type,
        "same day": days_apart == 0,
        "days apart": math.log1p(days_apart),
    }
    return Signs(measures)
