"""What the summarizer announces when the news comes a day at a time."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from newstext import Entity
from summarize import Draft, Entry, Report, Writer, weigh_day
from summarize.pipeline import by_day
from summarize.selection.announcing import WINDOW, news_among, should_announce, tellings
from summarize.selection.events import NEARBY, Event, make_entry
from summarize.selection.tracing import Tracer, requote_from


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
