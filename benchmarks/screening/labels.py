"""Model-made labels of findings, kept under hashes, and the file from which more are made."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from benchmarks.screening.subjects import HERE, Known
from benchmarks.trust.labels import hash_of
from benchmarks.trust.names import read_table
from summarize.adverse.findings import Finding

LABELS = HERE / "findings.tsv"

INSTRUCTIONS = """\
Below are lines about some subjects, with any sentences that they cite. Judge by those alone.
Write a file with one row for each line: its key, then y or n twice, with tabs between the three.

against  y if the line tells something that counts against the subject itself, and its sentences
         agree. The subject is, or was, accused of wrongdoing, investigated, sued, charged,
         convicted, fined, sanctioned, dismissed for misconduct, insolvent, or answerable for harm.
         An acquittal or a pardon counts, since it tells of a charge. It is n if the subject is the
         judge, lawyer, investigator, witness, victim, plaintiff or a relative, if somebody else is
         meant, or if the line is mere criticism, background or colour.
worst    y if a reader of the line would learn the gist of the subject's "Worst fact", in any words
         and without every detail. It is n for a lesser matter, and where no worst fact is given.
"""


class Label(NamedTuple):
    against: bool
    worst: bool


def key_of(subject: Known, finding: Finding) -> str:
    return hash_of(subject.name, finding.text)


def read_labels() -> dict[str, Label]:
    rows = read_table(LABELS)
    return {row["key"]: Label(row["against"] == "y", row["worst"] == "y") for row in rows}


def add_labels(path: Path) -> None:
    """From a labeller's file."""
    rows = {row["key"]: [row["against"], row["worst"]] for row in read_table(LABELS)}
    for key, *marks in filter(None, map(str.split, path.read_text(encoding="utf-8").splitlines())):
        if len(marks) == 2 and set(marks) <= {"y", "n"}:
            rows[key] = marks
        elif key != "key":
            raise SystemExit(f"{path}: the row of {key} needs y or n twice.")
    lines = ["key\tagainst\tworst", *("\t".join([key, *rows[key]]) for key in sorted(rows))]
    LABELS.write_text("\n".join(lines) + "\n", encoding="utf-8")


def write_unread(path: Path, unread: Iterable[tuple[Known, Finding]]) -> None:
    """It shows no verdict, chance or writer, and its order is that of the hashes."""
    by_subject: dict[Known, dict[str, Finding]] = {}
    for subject, finding in unread:
        by_subject.setdefault(subject, {})[key_of(subject, finding)] = finding
    lines = [INSTRUCTIONS]
    for subject, findings in by_subject.items():
        lines.append(f"\n## {subject.name}\nWorst fact: {subject.worst or '(none given)'}")
        for key, finding in sorted(findings.items()):
            cited = dict.fromkeys(" ".join(one.sentence.split()) for one in finding.sources)
            shown = [] if finding.text in cited else list(cited)
            lines += [f"{key}  {finding.text}", *(f"    > {one}" for one in shown)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
