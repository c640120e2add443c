"""Measures verdicts and findings: python -m benchmarks.screening DATA --open|--sealed

Each subject is screened by name and kind, with no description, among the articles of its corpus.
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.answers import KeptAnswers
from benchmarks.screening.labels import Label, add_labels, key_of, read_labels, write_unread
from benchmarks.screening.subjects import HERE, Known, read_subjects
from benchmarks.trust.corpora import FILES
from ingest.files import read_articles
from newstext import Article, NameIndex
from summarize.editor.editing import Editor
from timelines.runtime.workers import drain
from timelines.screening.gathering import no_progress
from timelines.screening.verdicts import Screened, prepare
from timelines.service import Service
from timelines.settings import Settings

FIRST = 5

Outcomes = Sequence[tuple[Known, Screened]]


def main() -> None:
    options, answers = _options(), KeptAnswers(HERE / "answers.jsonl")
    answers.begin(options)
    if options.labels:
        add_labels(options.labels)
    subjects, labels = read_subjects(sealed=options.sealed), read_labels()
    editors = {"no editor": None, "with one": Editor(answers)}
    columns: dict[str, list[tuple[Known, Screened]]] = {name: [] for name in editors}
    for known, service in _archives(options.data, subjects):
        docket = prepare(service, [one.entity for one in known], no_progress)
        for name, editor in editors.items():
            columns[name] += zip(known, docket.decide(service, editor).subjects, strict=True)
    if answers.waiting:  # its figures would be a mixture
        del columns["with one"]
    figures = [_figures(outcomes, labels) for outcomes in columns.values()]
    print(f"| {len(subjects)} subjects | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for row in figures[0]:
        print(f"| {row} | {' | '.join(column[row] for column in figures)} |")
    answers.end(options)
    if options.unread:
        found = ((k, f) for outcomes in columns.values() for k, s in outcomes for f in s.findings)
        write_unread(options.unread, (pair for pair in found if key_of(*pair) not in labels))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of evaluation data")
    half = parser.add_mutually_exclusive_group(required=True)
    half.add_argument("--open", action="store_true", help="the half that may be looked at")
    half.add_argument("--sealed", action="store_true", help="the half that is only measured")
    parser.add_argument("--labels", type=Path, help="first keep the labels in this file")
    parser.add_argument("--unread", type=Path, help="write the findings that need labels here")
    KeptAnswers.add_options(parser)
    options = parser.parse_args()
    if options.tidy:
        parser.error("--tidy would drop the other half's answers")
    return options


def _archives(data: Path, subjects: Sequence[Known]) -> Iterator[tuple[list[Known], Service]]:
    """To save time, only the articles that may name a subject are imported."""
    for corpus, file in FILES.items():
        known = [one for one in subjects if one.corpus == corpus]
        index = NameIndex([one.entity for one in known])
        rows = (row for row in read_articles(data / file) if isinstance(row, Article))
        with tempfile.TemporaryDirectory() as home, Service(Settings(home=Path(home))) as service:
            service.submit(row for row in rows if index.candidates(row))
            drain(service)
            yield known, service


def _figures(outcomes: Outcomes, labels: dict[str, Label]) -> dict[str, str]:
    read = {
        known: [labels.get(key_of(known, finding)) for finding in screened.findings]
        for known, screened in outcomes
    }
    every = [label for of_one in read.values() for label in of_one]
    worst = [any(x and x.worst for x in read[one][:FIRST]) for one in read if one.adverse]
    figures = {
        f"the worst fact is among the first {FIRST} findings": _share(worst),
        "findings that count against the subject": _share([bool(x and x.against) for x in every]),
    }
    if unlabelled := every.count(None):
        figures = dict.fromkeys(figures, f"{unlabelled} findings have no label")
    for group, is_adverse in (("adverse", True), ("clean", False)):
        verdicts = [screened.verdict for known, screened in outcomes if known.adverse == is_adverse]
        for verdict in ("adverse", "review", "nothing-adverse", "no-coverage"):
            figures[f"{group} subjects called `{verdict}`"] = _share(
                [v == verdict for v in verdicts]
            )
    return figures


def _share(marks: Sequence[bool]) -> str:
    return f"{sum(marks) / max(1, len(marks)):.0%} ({sum(marks)} of {len(marks)})"


if __name__ == "__main__":
    main()
