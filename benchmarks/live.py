"""How the summarizer does with news as it comes, and with little of it.

python -m benchmarks.live --data PATH
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from statistics import fmean

from benchmarks.stream_reports import read_stream
from newstext import Entity
from summarize import Entry, Limits, Report, Writer, weigh_day
from summarize.pipeline import by_day, summarize_reports
from summarize.selection.announcing import WINDOW, announced_entry, should_announce
from timelines.desk.announce import NEARBY
from timelines.parser_model import locate_parser

Stream = Mapping[Entity, Sequence[Report]]


def replay(entity: Entity, reports: Sequence[Report], writer: Writer) -> dict[date, date]:
    """Feed the reports in a day at a time. Returns when each announced day was announced."""
    arrivals = defaultdict(list)
    for report in reports:
        arrivals[report.published_day].append(report)
    known: dict[date, list[Report]] = defaultdict(list)
    weights: dict[date, float] = {}
    announced: dict[date, date] = {}
    recent: list[Entry] = []
    for today in sorted(arrivals):
        touched = by_day(arrivals[today])
        for day, fresh in touched.items():
            known[day] += fresh
            weights[day] = weigh_day(entity, day, known[day])
        for day in sorted(touched.keys() - announced.keys()):
            rivals = [weight for other, weight in weights.items() if day - WINDOW <= other < day]
            if not should_announce(weights[day], rivals):
                continue
            drafts = writer.write_day(entity, day, known[day])
            if drafts and should_announce(weights[day], rivals, drafts[0].strength):
                near = [entry for entry in recent if abs(entry.date - day) <= NEARBY]
                if entry := announced_entry(entity.name, day, weights[day], drafts, near):
                    announced[day] = today
                    recent.append(entry)
    return announced


def report_announcing(stream: Stream, writer: Writer) -> None:
    entries = prompt = announcements = 0
    for entity, reports in stream.items():
        days = by_day(reports)
        announced = replay(entity, reports, writer)
        announcements += len(announced)
        for entry in summarize_reports(days, entity, Limits(), writer):
            first = min(report.published_day for report in days[entry.date] if report.passages)
            entries += 1
            prompt += announced.get(entry.date, date.max) <= first + timedelta(days=1)
    print(f"final entries announced by the day after their first report: {prompt / entries:.1%}")
    print(f"announcements for each final entry: {announcements / entries:.2f}")


def report_thinning(stream: Stream, writer: Writer, articles: int) -> None:
    lengths = []
    for entity, reports in stream.items():
        keys = sorted({report.article for report in reports})
        kept = set(random.Random(0).sample(keys, min(articles, len(keys))))
        days = by_day(report for report in reports if report.article in kept)
        lengths.append(len(summarize_reports(days, entity, Limits(), writer)))
    print(
        f"{articles} articles: {sum(map(bool, lengths))} of {len(lengths)} have a timeline, "
        f"with {fmean(lengths):.1f} entries on average"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Replay and thin the news stream.")
    parser.add_argument("--data", type=Path, required=True)
    stream = read_stream(parser.parse_args().data)
    writer = Writer(locate_parser())
    for articles in (3, 10):
        report_thinning(stream, writer, articles)
    report_announcing(stream, writer)


if __name__ == "__main__":
    main()
