"""What the summarizer announces when the news comes a day at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from newstext import Entity
from summarize import Draft, Entry, Period, Report, Writer
from summarize.pipeline import DaysAtHand, by_period
from summarize.selection.announcing import WINDOW, news_among, should_announce, tellings
from summarize.selection.events import NEARBY, Event, make_entry


class RememberingWriter(Writer):
    """Weighs and writes a period again only if its reports, or their verdicts, have changed."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._written: dict[object, list[Draft]] = {}
        self._weights: dict[object, float] = {}

    def day_weight(self, entity: Entity, reports: Sequence[Report]) -> float:
        if (key := _key(entity, reports)) not in self._weights:
            self._weights[key] = self._writer.day_weight(entity, reports)
        return self._weights[key]

    def write_day(
        self, entity: Entity, day: date, reports: Sequence[Report], sentences: int = 1
    ) -> list[Draft]:
        if (key := (_key(entity, reports), sentences)) not in self._written:
            self._written[key] = self._writer.write_day(entity, day, reports, sentences)
        return self._written[key]


def _key(entity: Entity, reports: Sequence[Report]) -> object:
    return entity, tuple((one.period, one.article, one.accepted) for one in reports)


def replay(entity: Entity, reports: Iterable[Report], writer: Writer) -> dict[Entry, date]:
    """Feed the reports in a day at a time. Returns each announced entry, and when it went out."""
    arrivals = defaultdict(list)
    for report in reports:
        arrivals[report.published_day].append(report)
    known: dict[Period, list[Report]] = defaultdict(list)
    remembering = RememberingWriter(writer)
    announced: list[tuple[Event, date]] = []
    for today in sorted(arrivals):
        for period, fresh in (touched := by_period(arrivals[today])).items():
            known[period] += fresh
        days = DaysAtHand(known, entity, remembering)
        for day in sorted(period.day for period in touched if period.precision == "day"):
            earlier = days.heaviest(day - WINDOW, day - timedelta(1))
            rivals = [weight for _, weight in earlier]
            if should_announce(days.weight(Period(day)), rivals):
                near = [event for event, _ in announced if abs(event.day - day) <= NEARBY]
                told = [one for event in near for one in tellings(days, event.day, event.draft)]
                news = news_among(days.events(Period(day)), rivals, told)
                announced += [(event, today) for event in news]
    return {make_entry(entity.name, event): today for event, today in announced}
