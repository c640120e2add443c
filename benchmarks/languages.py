"""Timelines in Spanish, French and Italian, against one first sentence from each busy day.

python -m benchmarks.languages --data PATH
"""

import argparse
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from newstext import Document
from summarize import Writer, summarize
from summarize.evaluation.corpus import find_topics, read_topic
from summarize.evaluation.metrics import Rouge
from summarize.evaluation.protocol import Result, Task, evaluate, overall, significance
from summarize.timeline import Entry
from timelines.parser_model import locate_parser

SETS = ("ml-crisis-es", "ml-crisis-fr", "ml-crisis-it")


def busiest_days(task: Task) -> list[Entry]:
    """The first sentence of the first article, on the days with the most that name the subject."""
    documents = map(Document, sorted(task.articles, key=lambda article: article.day))
    naming = (one for one in documents if one.is_about(task.entity) and any(_story(one)))
    days = [list(group) for _, group in groupby(naming, lambda one: one.article.day)]
    busiest = sorted(days, key=len, reverse=True)[: task.limits.dates]
    return [Entry("", day[0].article.day, next(_story(day[0])), 0.0, ()) for day in busiest]


def _story(document: Document) -> Iterator[str]:
    return (sentence.text for sentence in document.sentences if not sentence.furniture)


def _row(name: str, ours: list[Result], baseline: list[Result]) -> str:
    measures, chances = ("align_1", "dates"), significance(ours, baseline)
    cells = (
        f"{overall(ours)[one].f1:.3f} | {overall(baseline)[one].f1:.3f} | {chances[one]:.3f}"
        for one in measures
    )
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    rouge, writer = Rouge.load(data / "rouge"), Writer(locate_parser())

    def quoted(task: Task) -> list[Entry]:
        return summarize(task.articles, task.entity, task.limits, writer)

    print("| Set | AR1 | baseline | p | date F1 | baseline | p |\n|---" + "|---:" * 6 + "|")
    ours: list[Result] = []
    baseline: list[Result] = []
    for name in SETS:
        topics = [read_topic(folder) for folder in find_topics(data / "timelines" / name)]
        results = evaluate(topics, quoted, rouge), evaluate(topics, busiest_days, rouge)
        print(_row(name, *results))
        ours += results[0]
        baseline += results[1]
    print(_row("all", ours, baseline))


if __name__ == "__main__":
    main()
