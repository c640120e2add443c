"""How the summarizer does with news as it comes, and with little of it.

python -m benchmarks.live --data PATH
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from statistics import fmean

from benchmarks.stream_reports import read_stream
from newstext import Entity
from summarize import Draft, Entry, Limits, Report, Writer, weigh_day
from summarize.pipeline import by_day, summarize_reports
from summarize.selection.announcing import WINDOW, news_among, should_announce, tellings
from summarize.selection.events import NEARBY, Event, make_entry
from summarize.selection.tracing import Tracer, requote_from
from timelines.parser_model import locate_parser

Stream = Mapping[Entity, Sequence[Report]]


def replay(entity: Entity, reports: Iterable[Report], writer: Writer) -> dict[Entry, date]:
    """Feed the reports in a day at a time. Returns each announced entry, and when it went out."""
    arrivals = defaultdict(list)
    for report in reports:
        arrivals[report.published_day].append(report)
    known: dict[date, list[Report]] = defaultdict(list)
    weights: dict[date, float] = {}
    drafts: dict[date, list[Draft]] = {}
    announced: list[tuple[Event, date]] = []

    def write(day: date) -> list[Draft]:
        if day not in drafts:
            drafts[day] = writer.write_day(entity, day, known[day]) if known[day] else []
        return drafts[day]

    for today in sorted(arrivals):
        touched = by_day(arrivals[today])
        for day, fresh in touched.items():
            known[day] += fresh
            weights[day] = weigh_day(entity, day, known[day])
            drafts.pop(day, None)
        tracer = Tracer(
            write, lambda day: weights.get(day, 0.0), lambda day, s: requote_from(known[day], s)
        )
        for day in sorted(touched):
            rivals = [weight for other, weight in weights.items() if day - WINDOW <= other < day]
            if should_announce(weights[day], rivals):
                near = [event for event, _ in announced if abs(event.day - day) <= NEARBY]
                told = [one for event in near for one in tellings(tracer, event.day, event.draft)]
                news = news_among(tracer.events(day), rivals, told)
                announced += [(event, today) for event in news]
    return {make_entry(entity.name, event): today for event, today in announced}


def report_announcing(stream: Stream, writer: Writer) -> None:
    entries = prompt = announcements = 0
    for entity, reports in stream.items():
        days = by_day(reports)
        announced = replay(entity, reports, writer)
        announcements += len(announced)
        for entry in summarize_reports(days, entity, Limits(), writer):
            first = min(report.published_day for report in days[entry.date] if report.passages)
            entries += 1
            sent = (today for one, today in announced.items() if one.date == entry.date)
            prompt += min(sent, default=date.max) <= first + timedelta(days=1)
    print(f"final dates announced by the day after their first report: {prompt / entries:.1%}")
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
