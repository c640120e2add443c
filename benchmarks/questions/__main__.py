"""Puts `questions.json` to the archive: python -m benchmarks.questions DATA STORES

Without an editor, a question counts if one of the first three sentences meets its pattern. The
editor's answers are labelled, in `labels.tsv`, by a model that is shown what `--unread` writes.
Nothing but totals is ever printed of the sealed half.
"""

import argparse
import hashlib
import json
import re
import shelve
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.answers import KeptAnswers
from benchmarks.trust.corpora import FILES
from ingest.files import read_articles
from newstext import Article
from summarize.editor.editing import Editor
from summarize.editor.questions import Said
from summarize.judge import ranker
from timelines.operations.importing import import_articles
from timelines.reading.basis import basis_of
from timelines.runtime.tuning import tune_process
from timelines.runtime.workers import catch_up
from timelines.searching.asking import Inquiry
from timelines.service import Service
from timelines.settings import Settings

HERE = Path(__file__).parent
LABELS = HERE / "labels.tsv"
FIRST = 3

GUIDE = {
    "right": "it answers the question, agrees with `reference`, and its sources say so. Another "
    "wording or a rounded figure is right. So is a sourced answer where `reference` is null",
    "wrong": "its sources say so, but it is not the answer, or it is out of date",
    "invented": "it says something that its sources do not",
    "none": "it only says that the answer is not known",
}


class Outcome(NamedTuple):
    question: dict[str, Any]
    is_found: bool
    said: Said

    @property
    def key(self) -> str:
        told = f"{self.question['question']}\n{self.said.text}"
        return hashlib.sha256(told.encode()).hexdigest()[:16]


def main() -> None:
    tune_process()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("stores", type=Path, help="a folder to keep the imported corpora in")
    parser.add_argument("--sealed", action="store_true", help="put the sealed half too")
    parser.add_argument("--unread", type=Path, help="write the answers that have no label here")
    parser.add_argument("--labels", type=Path, help="first keep these lines of KEY, a tab, LABEL")
    KeptAnswers.add_options(parser)
    options = parser.parse_args()

    answers = KeptAnswers(HERE / "answers.jsonl")
    answers.begin(options)
    labels = read_labels(options.labels)
    questions = json.loads((HERE / "questions.json").read_bytes())
    questions = [one for one in questions if options.sealed or not one["sealed"]]
    outcomes = list(put(questions, options.data, options.stores, Editor(answers)))
    for sealed in (False, True)[: 1 + options.sealed]:
        report([one for one in outcomes if one.question["sealed"] == sealed], labels, sealed)
    answers.end(options)
    if options.unread:
        write_unread(options.unread, [o for o in outcomes if o.said.text and o.key not in labels])


def put(
    questions: Sequence[dict[str, Any]], data: Path, stores: Path, editor: Editor
) -> Iterator[Outcome]:
    with ExitStack() as stack:
        services = {c: stack.enter_context(stocked(data / FILES[c], stores / c)) for c in FILES}
        scores = stack.enter_context(
            shelve.open(str(stores / f"ranks-{ranker.MODEL.revision[:8]}"))
        )

        def rank(question: str, sentence: str) -> float:
            """Ranking is nearly all of a run's cost, and an editor needs three runs."""
            if (key := f"{question}\n{sentence}") not in scores:
                scores[key] = ranker.load_ranker(ranker.MODEL.locate())(question, sentence)
            return float(scores[key])

        for one in questions:
            inquiry = Inquiry(services[one["corpus"]], one["question"], one["name"], rank)
            first = [source.sentence for source in inquiry.answer().sources[:FIRST]]
            is_found = any(one["pattern"] and re.search(one["pattern"], s, re.I) for s in first)
            yield Outcome(one, is_found, inquiry.put_to(editor) or Said("none"))


def stocked(corpus: Path, home: Path) -> Service:
    service = Service(Settings(home=home, lookup=False))
    if not basis_of(service).articles:
        import_articles(service, (row for row in read_articles(corpus) if isinstance(row, Article)))
        catch_up(service)
    return service


def report(outcomes: Sequence[Outcome], labels: dict[str, str], sealed: bool) -> None:
    answerable = [one for one in outcomes if one.question["pattern"]]
    found = sum(one.is_found for one in answerable)
    print(f"{'Sealed' if sealed else 'Open'}: {len(outcomes)} questions")
    print(f"  in the first {FIRST} sentences: {found} of the {len(answerable)} that have an answer")
    verdicts = Counter(verdict(one, labels) for one in outcomes)
    print("  the editor:", ", ".join(f"{count} {name}" for name, count in verdicts.most_common()))
    for one in () if sealed else answerable:
        if not one.is_found:
            print("  missed:", one.question["question"])


def verdict(one: Outcome, labels: dict[str, str]) -> str:
    """To give no answer is right where the archive has none."""
    if one.said.outcome in ("unanswered", "unconfirmed"):
        return "waiting"
    label = labels.get(one.key, "unlabelled") if one.said.text else one.said.outcome
    return "right" if label in ("none", "refused") and not one.question["pattern"] else label


def read_labels(new: Path | None) -> dict[str, str]:
    files = [file for file in (LABELS, new) if file and (file.exists() or file == new)]
    lines = (line.split() for file in files for line in file.read_text("utf-8").splitlines())
    labels = {row[0]: row[-1] for row in lines if row}
    if unknown := set(labels.values()) - GUIDE.keys():
        raise SystemExit(f"There is no label {min(unknown)!r}. They are {', '.join(GUIDE)}.")
    if new:
        LABELS.write_text("".join(f"{key}\t{labels[key]}\n" for key in sorted(labels)), "utf-8")
    return labels


def write_unread(file: Path, unread: Sequence[Outcome]) -> None:
    """The guide, and then each answer, in an order that tells nothing."""
    rows = [
        {
            "key": one.key,
            "question": one.question["question"],
            "about": one.question["name"],
            "reference": one.question["answer"],
            "answer": one.said.text,
            "sources": [[s.published[:10], s.title, s.sentence] for s in one.said.cited],
        }
        for one in sorted(unread, key=lambda one: one.key)
    ]
    guide = {"reply": "a line for each answer: its key, a tab and a label", "labels": GUIDE}
    file.write_text("".join(json.dumps(row) + "\n" for row in [guide, *rows]), "utf-8")


if __name__ == "__main__":
    main()
