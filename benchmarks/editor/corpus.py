"""Scores the editor's timelines against those of the journalists in `t17`.

python -m benchmarks.editor.corpus --data PATH
"""

import argparse
from pathlib import Path

from benchmarks.answers import KeptAnswers
from benchmarks.editor.trust import ANSWERS
from summarize import Entry, Writer, select
from summarize.editor.editing import Editor
from summarize.evaluation.corpus import find_topics, read_topic
from summarize.evaluation.metrics import Rouge
from summarize.evaluation.protocol import Task, evaluate, overall
from summarize.pipeline import read_days
from timelines.parser_model import locate_parser


def main() -> None:
    parser = argparse.ArgumentParser(description="Score t17 with an editor.")
    parser.add_argument("--data", type=Path, required=True)
    KeptAnswers.add_options(parser)
    options, answers = parser.parse_args(), KeptAnswers(ANSWERS / "t17.jsonl")
    answers.begin(options)
    writer = Writer(locate_parser())

    def write(task: Task) -> list[Entry]:
        days = read_days(task.articles, task.entity, writer, task.limits.sentences_to_write)
        return select(days.edited(Editor(answers)), task.limits)

    topics = map(read_topic, find_topics(options.data / "timelines" / "t17"))
    scores = overall(evaluate(topics, write, Rouge.load(options.data / "rouge")))
    for measure in ("align_1", "align_2", "dates"):
        print(f"{measure} {scores[measure].f1:.3f}")
    answers.end(options)


if __name__ == "__main__":
    main()
