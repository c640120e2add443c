"""A glance at a sentence: the signs that need no parser, and so can be read in the whole stream."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from newstext import Kind
from newstext.words import content_words, words
from summarize.english.stand_ins import STAND_IN
from summarize.events.dating import HEADLINE, LEAD, Span
from summarize.judge.signs import Signs

_NAME = STAND_IN.lower()


class Setting(NamedTuple):
    """What a report says of the article round a sentence."""

    title: str
    lag: int
    focus: float
    leads: bool
    opinion: bool
    asides: int


def promise_signs(
    kind: Kind,
    setting: Setting,
    text: str,
    position: int,
    dated: bool,
    logged: bool,
    names: Sequence[Span],
) -> Signs:
    for start, end in reversed(names):
        text = f"{text[:start]} {STAND_IN} {text[end:]}"
    found = words(text)
    marks = {*found, f"opens {found[0]}"} if found else set()
    at = found.index(_NAME) if _NAME in marks else len(found)
    marks.update(f"before {word}" for word in found[max(at - 1, 0) : at])
    marks.update(f"after {word}" for word in found[at + 1 : at + 3])
    if position == HEADLINE:  # "fires" is a deed there, and a habit in the story
        marks.update([f"headline {mark}" for mark in marks])
    headline = set(content_words(setting.title))
    is_topic = kind == "topic"
    measures = {
        "is dated": dated,
        "is logged": logged,
        "is headline": position == HEADLINE,
        "is first": position == 0,
        "is in the lead": setting.leads and 0 <= position < LEAD,
        "is dated lead": dated and setting.leads and position < LEAD,
        "depth in article": 0.0 if logged else math.log1p(max(position, 0)),
        "is the article's day": setting.leads,
        "is stale": not setting.leads and not dated,
        "is hindsight": setting.lag > 2,
        "article's focus": setting.focus,
        "is opinion": setting.opinion,
        "writer's asides": math.log1p(setting.asides),
        "headline's share": len(headline & marks) / (len(headline) + 1) * (position >= 0),
        "name is early": 1 / (1 + at / 5) if names else 0.0,
        "names topic": is_topic and bool(names),
        "is topic": is_topic,
        "topic's focus": is_topic * setting.focus,
        "is organization": kind == "organization",
        "is short": max(0, 14 - len(found)) / 10 * (position >= 0),
        "is long": max(0, len(found) - 35) / 10,
        "opens with quotation": text.startswith(("“", '"', "`")),
    }
    return Signs(measures, marks)
