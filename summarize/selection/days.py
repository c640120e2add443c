"""All that is known of one name, period by period, wherever it is kept."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from functools import cached_property

from newstext import Article, Entity
from summarize.events.reports import Report
from summarize.selection.corrections import Correction, Decisions
from summarize.selection.edition import MINOR, UNLISTED, Edition, weight_of
from summarize.selection.events import Event, events_of
from summarize.timeline import Limits, Period, Source
from summarize.write.drafts import Draft

Weighted = tuple[Period, float]


class Days(ABC):
    """A subclass supplies reports, weights and quoted drafts. This lays the `edition` over them."""

    def __init__(self, entity: Entity, slug: str) -> None:
        self.entity = entity.bearer
        self._takes = entity.takes
        self.slug = slug
        self._quoted: dict[Period, list[Event]] = {}
        self._events: dict[Period, list[Event]] = {}

    @abstractmethod
    def heaviest(self, since: date | None, until: date | None) -> Iterable[Weighted]:
        """The periods that have a weight, read only as far as they are consumed."""

    @abstractmethod
    def newest(self, since: date | None) -> Iterable[Weighted]: ...

    @abstractmethod
    def weight(self, period: Period) -> float: ...

    @abstractmethod
    def reports(self, period: Period) -> Sequence[Report]: ...

    @abstractmethod
    def drafts(self, period: Period) -> Sequence[Draft]:
        """The quoting writer's, which is the costly part."""

    @abstractmethod
    def write(self, period: Period, reports: Sequence[Report]) -> Sequence[Draft]:
        """Drafts from these reports alone."""

    @abstractmethod
    def reports_by(self, source: Source) -> Sequence[Report]:
        """All that a source's article reports."""

    @abstractmethod
    def written(self) -> set[Period]:
        """Those whose drafts cost nothing."""

    def articles(self, most: int) -> Sequence[Article]:
        """All that name the entity, or none if they are more than `most`."""
        return ()

    def running_models(self) -> AbstractContextManager[None]:
        """Lets go of whatever must not be held while a model runs."""
        return nullcontext()

    def first_reports(self, period: Period, most: int) -> Sequence[Report]:
        """At least the `most` that were published first. A big day has thousands."""
        return self.reports(period)

    def reports_of(self, sources: Sequence[Source], near: Sequence[Period]) -> Sequence[Report]:
        """At least those that the sources' articles make on the periods `near`."""
        return [report for period in near for report in self.reports(period)]

    @property
    def marked(self) -> Collection[Period]:
        """Where a reader has marked an article as relevant."""
        return ()

    @property
    def corrections(self) -> Sequence[Correction]:
        return ()

    @cached_property
    def edition(self) -> Edition:
        return Edition()

    @cached_property
    def decisions(self) -> Decisions:
        return Decisions(self.corrections, self)

    def quoted(self, period: Period, weight: float | None = None) -> list[Event]:
        if period not in self._quoted:
            weight = self.weight(period) if weight is None else weight
            drafts = [draft for draft in self.drafts(period) if self._takes(draft.type)]
            self._quoted[period] = events_of(period.day, weight, drafts)
        return self._quoted[period]

    def events(self, period: Period, least: int = UNLISTED) -> list[Event]:
        """Those of the `least` worth or more, best first. It writes only what it must."""
        dated = self.edition.dated(period)
        edited = [
            event for event in dated if event.worth >= least and self._takes(event.draft.type)
        ]
        if self.edition.closed.get(period, least) < least:
            return edited
        if period not in self._events:
            self._events[period] = self.edition.beneath(period, self.quoted(period))
        quoted = (one for one in self._events[period] if not 0 < one.worth < least)
        return list(heapq.merge(edited, quoted, key=lambda event: -event.score))

    def ranked(self, limits: Limits, least: int = UNLISTED) -> Iterator[Weighted]:
        """Each period that may have such `events`, heaviest first. None outweighs its period."""
        closed, reach = self.edition.closed, (limits.since, limits.until)
        rankings: list[Iterable[Weighted]] = [
            self._edited(limits, least),
            (one for one in self.heaviest(*reach) if one[0] not in closed),
        ]
        if closed and least <= UNLISTED:
            unlisted = (one for one in self.heaviest(*reach) if one[0] in closed)
            rankings.append((period, weight_of(UNLISTED, weight)) for period, weight in unlisted)
        return _first_of_each(heapq.merge(*rankings, key=lambda one: -one[1]))

    def latest(self, limits: Limits, least: int = UNLISTED) -> Iterator[Weighted]:
        """The days that `ranked` has above all unlisted ones, the latest first."""
        edited = sorted(self._edited(limits, least), reverse=True)
        quoted = (one for one in self.newest(limits.since) if one[0] not in self.edition.closed)
        merged = _first_of_each(heapq.merge(edited, quoted, reverse=True))
        return (one for one in merged if one[0].precision == "day" and limits.covers(one[0].day))

    def _edited(self, limits: Limits, least: int) -> list[Weighted]:
        """Heaviest first, with the periods where a quoted line stands in for a refused one."""
        listed = [(one.period, one.weight) for one in self.edition.events if one.worth >= least]
        for period, worth in self.edition.closed.items():
            if worth >= max(least, MINOR):
                listed.append((period, weight_of(worth, self.weight(period))))
        return sorted(
            (one for one in listed if limits.covers(one[0].day)), key=lambda one: (-one[1], one[0])
        )


def _first_of_each(weighed: Iterable[Weighted]) -> Iterator[Weighted]:
    seen = set()
    for period, weight in weighed:
        if period not in seen:
            seen.add(period)
            yield period, weight
