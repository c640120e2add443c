"""Every step in memory, for articles that are all at hand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Self

from newstext import Article, Document, Entity, slugify
from newstext.editions import read_latest
from summarize.editor.editing import Editor
from summarize.events.reports import Report, read_reports
from summarize.selection.choice import select
from summarize.selection.corrections import Correction
from summarize.selection.days import Days, Weighted
from summarize.timeline import Entry, Limits, Period, Source
from summarize.write.drafts import Draft
from summarize.write.writer import Writer

# Far more than an editor reads in full, since many may be versions of one.
KEPT_ARTICLES = 1000


def summarize(
    articles: Iterable[Article],
    entity: Entity,
    limits: Limits,
    writer: Writer,
    corrections: Sequence[Correction] = (),
) -> list[Entry]:
    """The entity's timeline from every article given, oldest entry first."""
    return select(
        read_days(articles, entity, writer, limits.sentences_to_write, corrections), limits
    )


def read_days(
    articles: Iterable[Article],
    entity: Entity,
    writer: Writer,
    sentences: int = 1,
    corrections: Sequence[Correction] = (),
) -> "DaysAtHand":
    """Only while they are few are the articles themselves kept, for an editor to read."""
    naming = 0

    def read(article: Article) -> tuple[list[Report], Article | None, bool]:
        nonlocal naming
        naming += (is_about := (document := Document(article)).is_about(entity))
        kept = article if is_about and naming <= KEPT_ARTICLES else None
        return read_reports(document, entity), kept, is_about

    latest = read_latest(articles, read).values()
    reports = by_period(report for found, *_ in latest for report in found)
    about = [article for _, article, is_about in latest if is_about]
    return DaysAtHand(
        reports,
        entity,
        writer,
        sentences,
        corrections,
        [a for a in about if a] if all(about) else (),
    )


def by_period(reports: Iterable[Report]) -> dict[Period, list[Report]]:
    periods = defaultdict(list)
    for report in reports:
        periods[report.period].append(report)
    return dict(periods)


def summarize_reports(
    reports: Mapping[Period, Sequence[Report]],
    entity: Entity,
    limits: Limits,
    writer: Writer,
    corrections: Sequence[Correction] = (),
) -> list[Entry]:
    days = DaysAtHand(reports, entity, writer, limits.sentences_to_write, corrections)
    return select(days, limits)


class DaysAtHand(Days):
    """Each period is written when it is first asked for, with room for so many `sentences`."""

    def __init__(
        self,
        reports: Mapping[Period, Sequence[Report]],
        entity: Entity,
        writer: Writer,
        sentences: int = 1,
        corrections: Sequence[Correction] = (),
        articles: Sequence[Article] = (),
        drafts: dict[Period, Sequence[Draft]] | None = None,
    ) -> None:
        super().__init__(entity, slugify(entity.name))
        self._reports = reports
        self._articles = articles
        self._writer = writer
        self._sentences = sentences
        self._corrections = corrections
        self._drafts = {} if drafts is None else drafts

    @cached_property
    def _weights(self) -> dict[Period, float]:
        weighed = (
            (key, self._writer.day_weight(self.entity, of)) for key, of in self._reports.items()
        )
        return dict(sorted((one for one in weighed if one[1]), key=lambda one: (-one[1], one[0])))

    @property
    def corrections(self) -> Sequence[Correction]:
        return self._corrections

    def heaviest(self, since: date | None, until: date | None) -> Iterable[Weighted]:
        limits = Limits(since=since, until=until)
        return (one for one in self._weights.items() if limits.covers(one[0].day))

    def newest(self, since: date | None) -> Iterable[Weighted]:
        return sorted(self.heaviest(since, None), reverse=True)

    def weight(self, period: Period) -> float:
        return self._weights.get(period, 0.0)

    def reports(self, period: Period) -> Sequence[Report]:
        return self._reports.get(period, ())

    def reports_by(self, source: Source) -> Sequence[Report]:
        reports = (report for of_period in self._reports.values() for report in of_period)
        return [report for report in reports if source.url and report.url == source.url]

    def drafts(self, period: Period) -> Sequence[Draft]:
        if period not in self._drafts:
            self._drafts[period] = self.write(period, self.reports(period))
        return self._drafts[period]

    def write(self, period: Period, reports: Sequence[Report]) -> Sequence[Draft]:
        return (
            self._writer.write_day(self.entity, period.day, reports, self._sentences)
            if reports
            else ()
        )

    def articles(self, most: int) -> Sequence[Article]:
        return self._articles if len(self._articles) <= most else ()

    def edited(self, editor: Editor | None) -> Self:
        """The same days under the editor's answers. The two share what has been written."""
        if not editor:
            return self
        days = type(self)(
            self._reports,
            self.entity,
            self._writer,
            self._sentences,
            self._corrections,
            self._articles,
            self._drafts,
        )
        days._weights = self._weights
        days.edition = editor.edit(days, self._writer)
        return days

    def written(self) -> set[Period]:
        return set(self._drafts)
