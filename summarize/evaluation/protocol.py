"""Scores a method by the protocol of Gholipour Ghalandari and Ifrim, "Examining the
State-of-the-Art in News Timeline Summarization" (2020)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import Literal

from newstext import Article, Entity
from summarize.evaluation.corpus import Topic
from summarize.evaluation.metrics import (
    MEASURES,
    Rouge,
    Score,
    Summaries,
    average,
    randomization_test,
)
from summarize.timeline import Entry, Limits

Unit = Literal["sentences", "tokens"]

ENTITY_MARGIN_DAYS = 7


@dataclass(frozen=True)
class Task:
    """All that a method may know of a reference. What it learns must not have seen `topic`."""

    topic: str
    entity: Entity
    articles: tuple[Article, ...]
    limits: Limits


Method = Callable[[Task], Sequence[Entry]]


@dataclass(frozen=True)
class Result:
    topic: str
    entries: Sequence[Entry]
    scores: dict[str, Score]


def tasks(
    topic: Topic, unit: Unit = "sentences", margin: int | None = None
) -> Iterator[tuple[Task, Summaries]]:
    """Each reference with its task. `margin` widens its span by so many days on each side."""
    if margin is None:
        margin = 0 if topic.entity.kind == "topic" else ENTITY_MARGIN_DAYS
    wider = timedelta(margin)
    for reference in topic.references:
        since = max(min(reference), date.min + wider) - wider
        until = min(max(reference), date.max - wider) + wider
        sentences = _rounded_mean(len(day) for day in reference.values())
        tokens = _rounded_mean(len(" ".join(day).split()) for day in reference.values())
        limits = Limits(
            len(reference), sentences, tokens if unit == "tokens" else None, since, until
        )
        articles = tuple(article for article in topic.articles if since <= article.day <= until)
        yield Task(topic.name, topic.entity, articles, limits), reference


def evaluate(
    topics: Iterable[Topic],
    method: Method,
    rouge: Rouge,
    unit: Unit = "sentences",
    margin: int | None = None,
) -> list[Result]:
    """One result for each reference timeline."""
    return [
        judge(task, method(task), reference, rouge)
        for topic in topics
        for task, reference in tasks(topic, unit, margin)
    ]


def judge(task: Task, entries: Sequence[Entry], reference: Summaries, rouge: Rouge) -> Result:
    predicted: dict[date, list[str]] = {}
    for entry in entries:
        predicted.setdefault(entry.date, []).append(entry.text)
    return Result(task.topic, entries, rouge.score(predicted, reference))


def overall(results: Sequence[Result]) -> dict[str, Score]:
    return {measure: average(_column(results, measure)) for measure in MEASURES}


def significance(ours: Sequence[Result], theirs: Sequence[Result]) -> dict[str, float]:
    """For each measure, the p-value of the gap between two methods on the same references."""
    return {
        measure: randomization_test(_column(ours, measure), _column(theirs, measure))
        for measure in MEASURES
    }


def _column(results: Sequence[Result], measure: str) -> list[Score]:
    return [result.scores[measure] for result in results]


def _rounded_mean(counts: Iterable[int]) -> int:
    return max(1, round(fmean(counts)))
