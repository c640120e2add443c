"""How far the standing timelines can be trusted, for open and sealed names apart.

    python -m benchmarks.trust.measure --data PATH [--open | --sealed] [--unread FILE]

Each entry was read by a model, which gave it a label of docs/trust.md and said which milestones it
tells. An entry that has not been read counts as unsound, and as telling none.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from benchmarks.trust.corpora import read_days
from benchmarks.trust.labels import LABELS, hash_of
from benchmarks.trust.names import Milestone, Name, milestones_of, read_names, read_table
from summarize import Entry, Limits, Period, Writer
from summarize.pipeline import summarize_reports
from timelines.parser_model import locate_parser

Timelines = Mapping[Name, Sequence[Entry]]
# Whether a line is a repeat depends on the lines that it was read among.
Among = Literal["entries", "announcements"]


class Reading(NamedTuple):
    label: str = "unread"
    milestones: tuple[str, ...] = ()


def entry_key(name: Name, entry: Entry) -> str:
    vague = () if entry.precision == "day" else (entry.precision,)
    return hash_of(name.corpus, name.entity.name, entry.date, entry.text, *vague)


def milestone_key(milestone: Milestone) -> str:
    return hash_of(milestone.name, milestone.day, milestone.event)[:6]


def reading_of(name: Name, entry: Entry, among: Among = "entries") -> Reading:
    return _readings(among).get(entry_key(name, entry), Reading())


@cache
def _readings(among: Among) -> dict[str, Reading]:
    rows = read_table(LABELS / f"{among}.tsv")
    return {row["key"]: Reading(row["label"], tuple(row["milestones"].split())) for row in rows}


def count(timelines: Timelines) -> Counter[str]:
    counts = Counter[str]()
    for name, entries in timelines.items():
        readings = {entry: reading_of(name, entry) for entry in entries}
        counts.update(reading.label for reading in readings.values())
        counts.update(names=1, entries=len(entries))
        for milestone in milestones_of(name):
            near = (readings[one] for one in entries if milestone.is_near(one.date, one.precision))
            is_found = any(milestone_key(milestone) in reading.milestones for reading in near)
            counts.update(milestones=1, found=is_found)
    return counts


def describe(timelines: Timelines) -> Iterator[str]:
    def share(part: int, whole: int) -> str:
        return f"{part / max(whole, 1):6.1%} {f'({part}/{whole})':<12}"

    yield f"{'':22}names  {'milestones':19}{'sound':19}{'good':19}{'harmful':19}false  unread"
    for sealed in sorted({name.sealed for name in timelines}):
        part = {name: entries for name, entries in timelines.items() if name.sealed == sealed}
        rows = {"sealed" if sealed else "open": part}
        for group in dict.fromkeys(name.group for name in part):
            rows[f"  {group}"] = {name: part[name] for name in part if name.group == group}
        for title, chosen in rows.items():
            n = count(chosen)
            parts = (n["good"] + n["minor"], n["good"], n["false"] + n["misdated"])
            shares = [share(n["found"], n["milestones"]), *(share(p, n["entries"]) for p in parts)]
            yield f"{title:22}{n['names']:5} {''.join(shares)}{n['false']:6}{n['unread']:8}"
        entries = [(name, entry) for name in part for entry in part[name]]
        yield "  labels: " + _tally(reading_of(*one).label for one in entries)
        yield "  dates: " + _tally(entry.precision for _, entry in entries)


def _tally(words: Iterable[str]) -> str:
    return ", ".join(f"{word} {n}" for word, n in sorted(Counter(words).items()))


def list_unread(timelines: Timelines, among: Among = "entries") -> Iterator[str]:
    """Each timeline that has an unread entry, whole, since a repeat shows only among the rest."""
    for name, entries in timelines.items():
        if any(reading_of(name, entry, among).label == "unread" for entry in entries):
            yield f"\n== {name.entity.name} ({name.entity.kind})"
            for one in milestones_of(name):
                when = Period(one.day, "month" if one.vague else "day")
                yield f"M {milestone_key(one)} {when} {one.event}"
            for entry in entries:
                yield f"{entry_key(name, entry)} {entry.period} ({entry.precision}) {entry.text}"
                for source in entry.basis:
                    yield f"    {source.published[:10]} | {source.title} | {source.sentence}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how far timelines can be trusted.")
    parser.add_argument("--data", type=Path, required=True)
    which = parser.add_mutually_exclusive_group()
    for flag, sealed in (("open", False), ("sealed", True)):
        only = f"only the {flag} names"
        which.add_argument(
            f"--{flag}", dest="sealed", action="store_const", const=sealed, help=only
        )
    parser.add_argument("--unread", type=Path, help="write the timelines that need reading here")
    options = parser.parse_args()
    names = [name for name in read_names() if name.group != "training"]
    names = [name for name in names if options.sealed in (None, name.sealed)]
    writer = Writer(locate_parser())
    timelines = {
        name: summarize_reports(days, name.entity, Limits(extras=True), writer)
        for name, days in read_days(options.data, names).items()
    }
    print(*describe(timelines), sep="\n")
    if options.unread:
        options.unread.write_text("\n".join(list_unread(timelines)), encoding="utf-8")


if __name__ == "__main__":
    main()
