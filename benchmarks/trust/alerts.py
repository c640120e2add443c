"""Replays the news a day at a time, and measures what was announced.

    python -m benchmarks.trust.alerts --data PATH [--sealed | --name NAME...] [--unread FILE]

Announcements are read as entries are in `measure`. One that has not been read counts as unsound,
and as telling no milestone; the figure by pattern needs no reading, and is only an estimate.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from pathlib import Path

from benchmarks.trust.corpora import Days, read_days
from benchmarks.trust.measure import list_unread, milestone_key, reading_of
from benchmarks.trust.names import Milestone, Name, milestones_of, read_names
from benchmarks.trust.replaying import replay
from summarize import Entry, Writer
from timelines.parser_model import locate_parser


def first_report(milestone: Milestone, days: Days) -> date:
    """When a sentence that matches it was first published, or else its own day."""
    published = (
        report.published_day
        for (day, _), reports in days.items()
        for report in reports
        if any(milestone.matches(day, passage.text) for passage in report.passages)
    )
    return max(milestone.day, min(published, default=milestone.day))


def count(name: Name, days: Days, announced: Mapping[Entry, date]) -> Counter[str]:
    readings = {entry: reading_of(name, entry, "announcements") for entry in announced}
    counts = Counter(reading.label for reading in readings.values())
    counts.update(announcements=len(announced))
    for milestone in milestones_of(name):
        deadline = first_report(milestone, days) + timedelta(days=1)
        prompt = [
            e for e, sent in announced.items() if sent <= deadline and milestone.is_near(e.date)
        ]
        counts.update(
            milestones=1,
            read=any(milestone_key(milestone) in readings[e].milestones for e in prompt),
            matched=any(milestone.matches(entry.date, entry.text) for entry in prompt),
        )
    return counts


def describe(n: Counter[str]) -> Iterator[str]:
    for title, part, whole in [
        ("milestones announced by the next day, as read", n["read"], n["milestones"]),
        ("the same, by pattern", n["matched"], n["milestones"]),
        ("announcements that are repeats", n["repeat"], n["announcements"]),
        ("announcements that are sound", n["good"] + n["minor"], n["announcements"]),
        ("announcements not read yet", n["unread"], n["announcements"]),
    ]:
        yield f"{title:48}{part / max(whole, 1):6.1%} ({part}/{whole})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Replay the news, and measure the alerts.")
    parser.add_argument("--data", type=Path, required=True)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--sealed", action="store_true", help="the sealed names, not the open ones")
    which.add_argument("--name", action="append", help="only this name; repeatable")
    parser.add_argument("--unread", type=Path, help="write the announcements to be read here")
    options = parser.parse_args()
    names = [
        name
        for name in read_names()
        if name.group != "training"
        if (name.entity.name in options.name if options.name else name.sealed == options.sealed)
    ]
    if unknown := set(options.name or ()) - {name.entity.name for name in names}:
        parser.error(f"not among the measured names: {', '.join(sorted(unknown))}")
    writer, counts, timelines = Writer(locate_parser()), Counter[str](), {}
    for name, days in read_days(options.data, names).items():
        announced = replay(name.entity, (one for day in days.values() for one in day), writer)
        counts += count(name, days, announced)
        timelines[name] = list(announced)
    print(*describe(counts), sep="\n")
    if options.unread:
        options.unread.write_text(
            "\n".join(list_unread(timelines, "announcements")), encoding="utf-8"
        )


if __name__ == "__main__":
    main()
