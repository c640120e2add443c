"""The brief: all that was learned in a period, and an account of every silence."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self
from urllib.parse import urlsplit

from sqlalchemy import ColumnElement, Connection, and_, case, func, select, true

from summarize import Entry
from timelines.errors import NotFound
from timelines.service import Service
from timelines.settings import did_you_mean
from timelines.store.crawl import source_states
from timelines.store.engine import schema
from timelines.store.names import backfills, entities
from timelines.store.names.entities import Tracked
from timelines.store.updates import learned
from timelines.store.updates.learned import Learned
from timelines.store.writing import announcements
from timelines.stream import ARTICLES, RELEVANT


@dataclass(frozen=True)
class Corrected:
    """An announced entry that no longer stands. Without `now`, it is withdrawn."""

    slug: str
    name: str
    announced: Entry
    now: Entry | None


@dataclass(frozen=True)
class Quiet:
    """A name with no event, and how many of the period's articles named it."""

    slug: str
    name: str
    seen: int
    rejected: int


@dataclass(frozen=True)
class Brief:
    """`events` are most important first. `articles` counts all that came in, on any subject."""

    since: datetime
    tag: str | None
    articles: int
    events: list[Learned]
    corrections: list[Corrected]
    quiet: list[Quiet]
    failing_sources: list[tuple[str, str]]  # the address and the cause
    is_behind: bool = False

    def without_addresses(self) -> Self:
        """A private feed's address is its password, so others learn only the host that fails."""
        hosts = (urlsplit(url).hostname or "a source" for url, _ in self.failing_sources)
        return replace(self, failing_sources=[(host, "cannot be read") for host in hosts])

    def to_json(self) -> dict[str, Any]:
        def whose(one: Learned | Corrected | Quiet) -> dict[str, Any]:
            return {"entity": {"slug": one.slug, "name": one.name}}

        return {
            "since": self.since.isoformat(),
            "tag": self.tag,
            "articles": self.articles,
            "events": [
                {**whose(one), "learned": one.at.isoformat(), "entry": one.entry.to_json()}
                for one in self.events
            ],
            "corrections": [
                {
                    **whose(one),
                    "announced": one.announced.to_json(),
                    "now": one.now and one.now.to_json(),
                }
                for one in self.corrections
            ],
            "quiet": [
                {**whose(one), "seen": one.seen, "rejected": one.rejected} for one in self.quiet
            ],
            "failing_sources": [
                {"url": url, "error": error} for url, error in self.failing_sources
            ],
        }


def brief(
    service: Service, since: datetime, tag: str | None = None, until: datetime | None = None
) -> Brief:
    """It goes by when an event was learned of, not by when it happened."""
    whose = entities.tagged(tag) if tag else true()
    with service.database.read() as connection:
        chosen = {one.id: one for one in entities.load(connection, whose)}
        if tag and not chosen:
            tags = connection.scalars(select(schema.tags.c.tag).distinct())
            raise NotFound(f"No name has the tag '{tag}'.{did_you_mean(tag, tags)}")
        events = learned.latest(connection, whose, since=since)
        events = [one for one in events if not until or one.at < until]
        corrected = schema.announcements.c.corrected
        amended = (corrected >= since) & (corrected < until if until else true())
        corrections = [
            Corrected(chosen[one.entity].slug, chosen[one.entity].name, one.entry, one.correction)
            for one in announcements.load(connection, amended)
            if one.entity in chosen and not _reads_the_same(one.entry, one.correction)
        ]
        arrived = schema.articles.c.first_seen >= since
        arrived &= schema.articles.c.first_seen < until if until else true()
        articles = connection.scalar(select(func.count()).where(arrived)) or 0
        is_behind = bool(backfills.count(connection))
        heard_of = {one.slug for one in events}
        quiet = _quiet(
            connection, [one for one in chosen.values() if one.slug not in heard_of], arrived
        )
    events.sort(key=lambda one: (-one.entry.importance, one.name, one.entry.date))
    sources = source_states.load(service.database)
    failing = [(source.url, source.error) for source in sources if source.is_failing]
    is_behind = is_behind or _is_queued(service)
    return Brief(since, tag, articles, events, corrections, quiet, failing, is_behind)


def _is_queued(service: Service) -> bool:
    """Kafka is not asked, since a broker that is down would keep the brief waiting."""
    if service.settings.kafka_servers:
        return False
    stream = service.stream
    return bool(stream.lag("filter", ARTICLES) or stream.lag("summarize", RELEVANT))


def _reads_the_same(announced: Entry, now: Entry | None) -> bool:
    return now is not None and (announced.date, announced.text) == (now.date, now.text)


def _quiet(
    connection: Connection, names: list[Tracked], arrived: ColumnElement[bool]
) -> list[Quiet]:
    matches, labels = schema.matches, schema.labels
    labelled = and_(labels.c.article == matches.c.article, labels.c.entity == matches.c.entity)
    rejected = case((func.coalesce(labels.c.relevant, matches.c.accepted), 0), else_=1)
    query = (
        select(matches.c.entity, func.count(), func.sum(rejected))
        .select_from(matches.outerjoin(labels, labelled))
        .where(matches.c.article.in_(select(schema.articles.c.id).where(arrived)))
        .group_by(matches.c.entity)
    )
    counts = {entity: (seen, refused) for entity, seen, refused in connection.execute(query)}
    return [Quiet(one.slug, one.name, *counts.get(one.id, (0, 0))) for one in names]
