"""Scores the default method on Timeline17 without the articles that hold a dated chronology.

    python -m benchmarks.without_chronologies --data PATH

Some of those articles are earlier editions of a reference timeline, and flatter any system.
"""

import argparse
from pathlib import Path

from newstext import Document
from summarize import Entry, Writer, read_reports
from summarize.evaluation.corpus import find_topics, read_topic
from summarize.evaluation.metrics import Rouge
from summarize.evaluation.protocol import Task, evaluate, overall
from summarize.pipeline import by_period, summarize_reports
from timelines.parser_model import locate_parser


def summarize_plain_articles(task: Task) -> list[Entry]:
    reports = []
    for article in {article.key: article for article in task.articles}.values():
        found = read_reports(Document(article), task.entity)
        if not any(passage.logged for report in found for passage in report.passages):
            reports += found
    writer = Writer(locate_parser())
    return summarize_reports(by_period(reports), task.entity, task.limits, writer)


def main() -> None:
    parser = argparse.ArgumentParser(description="Score t17 without its chronologies.")
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    topics = map(read_topic, find_topics(data / "timelines" / "t17"))
    scores = overall(evaluate(topics, summarize_plain_articles, Rouge.load(data / "rouge")))
    for measure in ("align_1", "align_2", "dates"):
        print(f"{measure} {scores[measure].f1:.3f}")


if __name__ == "__main__":
    main()
