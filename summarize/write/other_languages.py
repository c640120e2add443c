"""Writes a day from reports that are not in English, by quoting a lead or a headline whole.

Nothing is cut from a sentence, since there is no parser to say what it can spare.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newstext import Entity
from newstext.languages.dates import find_dates_in, says_yesterday
from newstext.languages.stems import stem_in
from newstext.weights import cosine
from newstext.words import words
from summarize.english.terms import Vector, centroid, unit
from summarize.events.dating import LEAD
from summarize.events.days import group_reports
from summarize.events.reports import Passage, Report, quote
from summarize.timeline import Precision, Source, sentence_key
from summarize.write.drafts import Draft
from summarize.write.sameness import SAME_WORDS

MOST_LINES = 60
FEWEST_WORDS, MOST_WORDS = 3, 70
# Shorter words are mostly articles and prepositions, in all six languages.
SHORTEST_TERM = 4
# Two articles of one day on one name mostly tell one event, however few words they share.
OTHER_STORY = 0.1
# The focus that an article gets from naming a topic in its headline alone.
ON_THE_TOPIC = 0.33


class _Line(NamedTuple):
    """`copies` are the reports that carry its article, the original first.

    `story` has the terms of the headline and of all the report's passages.
    """

    passage: Passage
    copies: list[Report]
    terms: Vector
    story: Vector

    @property
    def report(self) -> Report:
        return self.copies[0]

    @property
    def is_accepted(self) -> bool:
        return any(copy.accepted for copy in self.copies)


def quote_leads(entity: Entity, reports: Sequence[Report], wanted: int) -> list[Draft]:
    """The main events, in one language: across two, one event could not be told from another."""
    lines = sorted(_lines(entity, reports), key=_promise, reverse=True)[:MOST_LINES]
    lines = [line for line in lines if line.report.language == lines[0].report.language]
    drafts: list[Draft] = []
    while lines and len(drafts) < wanted:
        best = max(lines, key=lambda line: (line.is_accepted, _support(line, lines)))
        agreeing = [best, *(line for line in lines if line is not best and _agree(best, line))]
        drafts.append(_draft(agreeing))
        told = {line.report.article for line in agreeing}
        lines = [line for line in lines if line.report.article not in told]
        if entity.kind != "topic":
            lines = [line for line in lines if cosine(line.story, best.story) < OTHER_STORY]
    return drafts


def is_preferred(english: Sequence[Report], others: Sequence[Report]) -> bool:
    """A day is told in English, unless the filter accepted only what is in other languages."""
    ours, theirs = (any(one.accepted and one.passages for one in of) for of in (english, others))
    return ours or not theirs


def _lines(entity: Entity, reports: Sequence[Report]) -> Iterator[_Line]:
    name = " ".join([entity.name, *entity.aliases])
    for copies in group_reports(
        [one for one in reports if one.passages and one.precision == "day"]
    ):
        report = copies[0]
        whole = " ".join([report.title, *(passage.text for passage in report.passages)])
        story = _terms(report.language, whole, name)
        for passage in report.passages:
            if _is_prominent(entity, report, passage) and _can_stand_alone(report, passage):
                yield _Line(passage, copies, _terms(report.language, passage.text, name), story)


def _terms(language: str, text: str, name: str) -> Vector:
    """A unit vector of the stems of a text, without those of the name."""
    found, own = (
        {stem_in(language, word) for word in words(one) if len(word) >= SHORTEST_TERM}
        for one in (text, name)
    )
    return unit(dict.fromkeys(sorted(found - own), 1.0))


def _is_prominent(entity: Entity, report: Report, passage: Passage) -> bool:
    """A topic's turning points are mostly recalled later, so a stated day is enough for it.

    An article on a topic seldom repeats its name, so there the name is not asked of a sentence.
    """
    is_on_topic = entity.kind == "topic" and bool(passage.names or report.focus >= ON_THE_TOPIC)
    if (entity.kind == "topic" and passage.logged) or (is_on_topic and passage.dated):
        return True
    is_of_the_day = passage.dated or (report.leads and (passage.is_headline or not report.lag))
    return bool(passage.names or is_on_topic) and passage.position < LEAD and is_of_the_day


def _can_stand_alone(report: Report, passage: Passage) -> bool:
    """Of the days that a sentence names, its news is on the latest."""
    text, today = passage.text, report.published_day
    named = (
        one.last for one in find_dates_in(report.language, text, today) if one.first == one.last
    )
    return (
        FEWEST_WORDS <= len(text.split()) <= MOST_WORDS
        and "?" not in text
        and _is_balanced(text)
        and not any(report.day < day <= today for day in named)
    )


def _is_balanced(text: str) -> bool:
    """Half a quotation would give a speaker's words as fact."""
    return sum(map(text.count, '"«»„“”')) % 2 == 0 and text.count("(") == text.count(")")


def _promise(line: _Line) -> tuple[bool, float]:
    return line.is_accepted, line.passage.promise


def _support(line: _Line, lines: Sequence[_Line]) -> float:
    """Its promise, and that of the other articles' lines as far as they say the same."""
    others = (one for one in lines if one.report is not line.report)
    return line.passage.promise + sum(
        one.passage.promise * cosine(line.terms, one.terms) ** 2 for one in others
    )


def _agree(first: _Line, second: _Line) -> bool:
    return cosine(first.terms, second.terms) >= SAME_WORDS


def _draft(agreeing: list[_Line]) -> Draft:
    best = agreeing[0]
    shown = _without_yesterday(best)
    sources: dict[str, Source] = {}
    quoted = [(best.copies, shown), *((line.copies, line.passage) for line in agreeing)]
    for copies, passage in quoted:
        for report in copies:
            if any(one.text == passage.text for one in report.passages):
                key = report.outlet or copies[0].article
                sources.setdefault(key, report.source(quote(report, passage)))
    terms = centroid([best.terms, centroid(line.terms for line in agreeing)])
    return Draft(
        text=" ".join(shown.text.split()),
        sources=tuple(sources.values()),
        terms={term: round(weight, 3) for term, weight in terms.items()},
        strength=best.passage.promise,
        precision=_precision(agreeing),
        evidence={sentence_key(passage.text): best.report.period for _, passage in quoted},
    )


def _without_yesterday(line: _Line) -> Passage:
    """Under its own date, "resigned yesterday" reads as a day too early. A headline does not."""
    report, passage = line.report, line.passage
    if not says_yesterday(report.language, passage.text):
        return passage
    headlines = (one for one in report.passages if one.is_headline)
    return next((one for one in headlines if _can_stand_alone(report, one)), passage)


def _precision(agreeing: Sequence[_Line]) -> Precision:
    """A headline has the day that its article's lead names."""
    report, passage = agreeing[0].report, agreeing[0].passage
    lead = [one for one in report.passages if one.position == 0 and passage.is_headline]
    is_dated = any(one.dated for one in (*lead, *(line.passage for line in agreeing)))
    return "day" if is_dated or report.lag else "reported"
