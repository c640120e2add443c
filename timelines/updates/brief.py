"""The brief: all that was learned in a period, and an account of every silence."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any, Self
from urllib.parse import urlsplit

from sqlalchemy import true

from summarize import Entry
from timelines.names import catalog
from timelines.reading import views
from timelines.service import Service
from timelines.store.crawl import source_states
from timelines.store.engine import schema
from timelines.store.names import backfills, entities
from timelines.store.names.entities import Tracked
from timelines.store.updates import arrivals, learned
from timelines.store.updates.arrivals import Arrival
from timelines.store.updates.learned import Learned
from timelines.store.writing import announcements
from timelines.stream import ARTICLES, RELEVANT
from timelines.updates.findings import Flagged, flagged
from timelines.updates.periods import End, read_period

# A lesser event's day may have to be written first, so these bound what a brief costs.
LESSER_DATES, NAMES_WITH_LESSER = 3, 30


@dataclass(frozen=True)
class Corrected:
    """An announced entry that no longer stands. Without `now`, it is withdrawn."""

    slug: str
    name: str
    announced: Entry
    now: Entry | None
    debut: str
    at: datetime


@dataclass(frozen=True)
class Quiet:
    """A name with no event, and how many of the period's articles named it.

    `may_have_lesser` says that the brief had no room to look for its lesser events.
    """

    slug: str
    name: str
    seen: int
    rejected: int
    may_have_lesser: bool = False
    unread: int = 0


@dataclass(frozen=True)
class Brief:
    """`events` are most important first, and `lesser` are of the names that have none.

    `articles` counts those of the period, on any subject, of which the `foreign` were not read.
    The period ends before `until`.
    """

    since: datetime
    until: datetime | None
    made: datetime
    tag: str | None
    articles: int
    outlets: int
    foreign: int
    findings: list[Flagged]
    events: list[Learned]
    lesser: list[Learned]
    corrections: list[Corrected]
    quiet: list[Quiet]
    failing_sources: list[tuple[str, str]]  # the address and the cause
    is_behind: bool = False

    @property
    def read(self) -> int:
        return self.articles - self.foreign

    @property
    def last_day(self) -> date:
        return (self.until - timedelta.resolution if self.until else self.made).date()

    @property
    def told(self) -> list[Learned]:
        return [*self.findings, *self.events, *self.lesser]

    @property
    def ids(self) -> set[str]:
        return {id for one in self.told for id in one.ids}

    def without_addresses(self) -> Self:
        """A private feed's address is its password, so others learn only the host that fails."""
        hosts = (urlsplit(url).hostname or "a source" for url, _ in self.failing_sources)
        return replace(self, failing_sources=[(host, "cannot be read") for host in hosts])

    def to_json(self) -> dict[str, Any]:
        def whose(one: Learned | Corrected | Quiet) -> dict[str, Any]:
            return {"entity": {"slug": one.slug, "name": one.name}}

        def told(one: Learned) -> dict[str, Any]:
            return {**whose(one), "learned": one.at.isoformat(), "entry": one.entry.to_json()}

        counts = ("seen", "rejected", "may_have_lesser", "unread")
        return {
            "since": self.since.isoformat(),
            "until": self.until and self.until.isoformat(),
            "tag": self.tag,
            "articles": self.articles,
            "outlets": self.outlets,
            "foreign": self.foreign,
            "is_behind": self.is_behind,
            "findings": [
                {**whose(one), "learned": one.at.isoformat(), "finding": one.finding.to_json()}
                for one in self.findings
            ],
            "events": list(map(told, self.events)),
            "lesser": list(map(told, self.lesser)),
            "corrections": [
                {
                    **whose(one),
                    "announced": one.announced.to_json(),
                    "now": one.now and one.now.to_json(),
                }
                for one in self.corrections
            ],
            "quiet": [whose(one) | {n: getattr(one, n) for n in counts} for one in self.quiet],
            "failing_sources": [
                {"url": url, "error": error} for url, error in self.failing_sources
            ],
        }


def brief(service: Service, since: End = None, tag: str | None = None, until: End = None) -> Brief:
    """It goes by when an event was learned of, not by when it happened."""
    return brief_of(service, *read_period(since, until, service.clock()), tag)


def brief_of(
    service: Service,
    since: datetime,
    until: datetime | None,
    tag: str | None,
    is_untold: Callable[[Learned], bool] = lambda _: True,
) -> Brief:
    """`is_untold` leaves out what its reader has had already."""
    whose = entities.tagged(catalog.known_tag(service, tag)) if tag else true()
    corrected = schema.announcements.c.corrected
    amended = (corrected >= since) & (corrected < until if until else true())
    with service.database.read() as connection:
        chosen = {one.id: one for one in entities.load(connection, whose)}
        major = learned.latest(connection, whose, since=since, until=until)
        corrections = [
            Corrected(name.slug, name.name, one.entry, one.correction, one.debut, one.corrected)
            for one in announcements.load(connection, amended)
            if (name := chosen.get(one.entity)) and one.corrected
            if not _reads_the_same(one.entry, one.correction)
        ]
        intake = arrivals.intake(connection, since, until)
        arrived = arrivals.by_entity(connection, since, until)
        is_behind = bool(backfills.count(connection))
    events = list(filter(is_untold, major))
    events.sort(key=lambda one: (-one.entry.importance, one.name, one.entry.date))
    found = (flagged(service, name, arrived.get(name.id, ())) for name in chosen.values())
    findings = [one for own in found for one in own if is_untold(one)]
    findings.sort(key=lambda one: one.finding.gravity, reverse=True)
    heard_of = {one.slug for one in events}
    others = {one: arrived.get(one.id, []) for one in chosen.values() if one.slug not in heard_of}

    covered = sorted((one for one in others if _accepted(others[one])), key=lambda one: one.name)
    covered.sort(key=lambda one: -_accepted(others[one]))
    known = {one.entry.id for one in major}
    lesser = [
        one
        for name in covered[:NAMES_WITH_LESSER]
        for one in _lesser(service, name, others[name], known)
        if is_untold(one)
    ]
    heard_of, unread = {one.slug for one in (*lesser, *findings)}, set(covered[NAMES_WITH_LESSER:])
    quiet = [
        _quiet(name, own, name in unread)
        for name, own in others.items()
        if name.slug not in heard_of
    ]
    return Brief(
        since=since,
        until=until,
        made=service.clock(),
        tag=tag,
        **intake._asdict(),
        findings=findings,
        events=events,
        lesser=lesser,
        corrections=corrections,
        quiet=quiet,
        failing_sources=[
            (one.url, one.error) for one in source_states.load(service.database) if one.is_failing
        ],
        is_behind=is_behind or _is_queued(service),
    )


def _lesser(
    service: Service, name: Tracked, arrived: Sequence[Arrival], known: Collection[str]
) -> Iterator[Learned]:
    """Events that neither the standing timeline nor an announcement has."""
    days = [date.fromisoformat(one.published[:10]) for one in arrived]
    # A morning's paper tells of the day before.
    first = min(days) - timedelta(days=1)
    for entry in views.timeline(service, name, LESSER_DATES, first, max(days)).entries:
        if entry.id not in known and (one := arrivals.first_of(entry.sources, arrived)):
            times = one.learned, one.learned
            yield Learned(name.slug, name.name, entry, *times, entry.id, one.news_since)


def _quiet(name: Tracked, arrived: Sequence[Arrival], may_have_lesser: bool) -> Quiet:
    read = [one for one in arrived if not one.is_unread]
    rejected, unread = len(read) - _accepted(read), len(arrived) - len(read)
    return Quiet(name.slug, name.name, len(arrived), rejected, may_have_lesser, unread)


def _accepted(arrived: Sequence[Arrival]) -> int:
    return sum(one.accepted for one in arrived)


def _is_queued(service: Service) -> bool:
    """Kafka is not asked, since a broker that is down would keep the brief waiting."""
    if service.settings.kafka_servers:
        return False
    stream = service.stream
    return bool(stream.lag("filter", ARTICLES) or stream.lag("summarize", RELEVANT))


def _reads_the_same(announced: Entry, now: Entry | None) -> bool:
    return now is not None and (announced.date, announced.text) == (now.date, now.text)
