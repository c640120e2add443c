"""Every step in memory, for articles that are all at hand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from newstext import Article, Document, Entity, slugify
from summarize.events.days import weigh_day
from summarize.events.reports import Report, read_reports
from summarize.selection.choice import select
from summarize.selection.corrections import Correction
from summarize.selection.tracing import requote_from
from summarize.timeline import Entry, Limits
from summarize.write.writer import Writer


def summarize(
    articles: Iterable[Article],
    entity: Entity,
    limits: Limits,
    writer: Writer,
    corrections: Sequence[Correction] = (),
) -> list[Entry]:
    """The entity's timeline from every article given, oldest entry first."""
    latest: dict[str, tuple[tuple[float, str], list[Report]]] = {}
    for article in articles:
        version = (article.seen.timestamp() if article.seen else 0.0, article.digest)
        if article.key not in latest or version > latest[article.key][0]:
            latest[article.key] = version, read_reports(Document(article), entity)
    reports = by_day(report for _, found in latest.values() for report in found)
    return summarize_reports(reports, entity, limits, writer, corrections)


def by_day(reports: Iterable[Report]) -> dict[date, list[Report]]:
    days = defaultdict(list)
    for report in reports:
        days[report.day].append(report)
    return dict(days)


def summarize_reports(
    reports: Mapping[date, Sequence[Report]],
    entity: Entity,
    limits: Limits,
    writer: Writer,
    corrections: Sequence[Correction] = (),
) -> list[Entry]:
    weights = {day: weigh_day(entity, day, reports[day]) for day in reports if limits.covers(day)}
    return select(
        slugify(entity.name),
        sorted(weights.items(), key=lambda item: (-item[1], item[0])),
        lambda day: writer.write_day(entity, day, reports.get(day, ()), limits.sentences_to_write),
        limits,
        corrections,
        weight_of=lambda day: weigh_day(entity, day, reports.get(day, ())),
        requote=lambda day, source: requote_from(reports.get(day, ()), source),
        newest=sorted(weights.items(), reverse=True),
    )
