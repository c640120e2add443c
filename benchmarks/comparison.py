"""Steen and Markert's experiments: their method, its rivals, the oracles and the ablation.

python -m benchmarks.comparison --data PATH [--set entities] [--limit tokens] [SYSTEM ...]
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

from benchmarks.rivals import greedy, similarity
from benchmarks.rivals.neural import Neural
from newstext import Problem
from summarize import Writer, summarize
from summarize.evaluation.corpus import find_topics, read_topic
from summarize.evaluation.metrics import Rouge, Summaries, copy_rate
from summarize.evaluation.protocol import Result, Task, judge, overall, significance, tasks
from summarize.paper.candidates import Candidate, PaperWriter, Scores
from summarize.paper.days import DatedSentence, Day, rank_days, read_sentences
from summarize.paper.selection import choose, shortlist_days
from summarize.timeline import Entry
from timelines.cli.evaluate import HEADINGS
from timelines.parser_model import locate_parser


@dataclass
class Trial:
    """One reference's task, with the work that the systems share. Only oracles read `reference`."""

    task: Task
    reference: Summaries
    rouge: Rouge

    @cached_property
    def sentences(self) -> list[DatedSentence]:
        return list(read_sentences(self.task.articles, self.task.entity))

    @cached_property
    def days(self) -> list[Day]:
        return rank_days(self.sentences, self.task.limits)

    @cached_property
    def shortlist(self) -> Sequence[Day]:
        return shortlist_days(self.days, self.task.limits)

    @cached_property
    def candidates(self) -> list[Candidate]:
        return self._write(self.shortlist)

    def paper(self) -> list[Entry]:
        return choose("", self.candidates, self.task.limits)

    def default(self) -> list[Entry]:
        writer = Writer(locate_parser())
        return summarize(self.task.articles, self.task.entity, self.task.limits, writer)

    def without(self, score: str) -> list[Entry]:
        return greedy.without(score, self.candidates, self.task.limits)

    def extractive_oracle(self) -> list[Entry]:
        candidates = greedy.whole_sentences(self.sentences, self.reference)
        return greedy.oracle(candidates, self.task.limits, self.reference, self.rouge)

    def abstractive_oracle(self) -> list[Entry]:
        unwritten = [day for day in self.days[len(self.shortlist) :] if day.date in self.reference]
        written = [candidate for candidate in self.candidates if candidate.day in self.reference]
        candidates = written + self._write(unwritten)
        return greedy.oracle(candidates, self.task.limits, self.reference, self.rouge)

    def _write(self, days: Sequence[Day]) -> list[Candidate]:
        sentences = self.task.limits.sentences_to_write
        return [found for day in days for found in _paper_writer().write_day(day, sentences)]


_neural = cache(Neural)
_paper_writer = cache(lambda: PaperWriter(locate_parser()))

SYSTEMS: dict[str, Callable[[Trial], list[Entry]]] = {
    "paper": Trial.paper,
    "chieu": lambda trial: similarity.chieu(trial.sentences, trial.task.limits),
    "submod": lambda trial: similarity.submod(trial.sentences, trial.task.limits),
    "extractive": lambda trial: greedy.extractive(trial.days, trial.task.limits),
    "extractive-oracle": Trial.extractive_oracle,
    "abstractive-oracle": Trial.abstractive_oracle,
    **{f"without-{score}": partial(Trial.without, score=score) for score in Scores._fields},
    "neural": lambda trial: _neural().summarize(trial.days, trial.task.limits),
    "default": Trial.default,
}
USUAL = [name for name in SYSTEMS if name not in ("neural", "default")]


def table(results: dict[str, list[Result]]) -> str:
    """Markdown. `p` tests each system's AR1 against the first system's."""
    first = next(iter(results.values()))
    rows = [["system", *HEADINGS.values(), "copies", "p"], ["---"] * (len(HEADINGS) + 3)]
    for name, found in results.items():
        scores = overall(found)
        figures = [scores[measure].f1 for measure in HEADINGS]
        figures.append(copy_rate([entry for result in found for entry in result.entries]))
        p = "" if found is first else f"{significance(first, found)['align_1']:.3f}"
        rows.append([name, *(f"{figure:.3f}" for figure in figures), p])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--set", default="t17", help="a set or a topic under timelines/")
    parser.add_argument("--limit", choices=["sentences", "tokens"], default="sentences")
    parser.add_argument("systems", nargs="*", default=USUAL, help=f"of {', '.join(SYSTEMS)}")
    options = parser.parse_args()
    if unknown := set(options.systems) - SYSTEMS.keys():
        parser.error(f"no such system: {', '.join(sorted(unknown))}")

    rouge = Rouge.load(options.data / "rouge")
    results: dict[str, list[Result]] = {name: [] for name in options.systems}
    for folder in find_topics(options.data / "timelines" / options.set):
        print(folder.name, file=sys.stderr)
        for task, reference in tasks(read_topic(folder), options.limit):
            trial = Trial(task, reference, rouge)
            for name, found in results.items():
                found.append(judge(task, SYSTEMS[name](trial), reference, rouge))
    print(table(results))


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        raise SystemExit(str(problem)) from None
