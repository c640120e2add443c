"""The articles that name an entity: listed with their verdicts, and counted by day."""

from collections.abc import Collection
from datetime import date

from timelines.errors import NotFound
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.engine import schema
from timelines.store.names import coverage
from timelines.store.names.coverage import Count, Judged, Verdict
from timelines.store.names.entities import Tracked

__all__ = ["Count", "Judged", "Verdict", "article_at", "by_day", "judged", "span"]


def judged(
    service: Service,
    tracked: Tracked,
    verdict: Verdict,
    period: tuple[date | None, date | None],
    limit: int,
    offset: int = 0,
) -> tuple[list[Judged], int]:
    """One page, newest first, and how many there are in all."""
    with service.database.read() as connection:
        return coverage.judged(connection, tracked.id, verdict, period, limit, offset)


def by_day(
    service: Service, names: Collection[Tracked], since: date | None, until: date | None
) -> dict[str, dict[date, Count]]:
    """For each slug, the days on which any article named it."""
    with service.database.read() as connection:
        counts = coverage.by_day(connection, {one.id for one in names}, since, until)
    return {one.slug: counts[one.id] for one in names}


def acceptance(service: Service, tracked: Tracked) -> Count:
    """How many articles name it, and how many of them are accepted."""
    with service.database.read() as connection:
        return coverage.total(connection, tracked.id)


def span(service: Service, names: Collection[Tracked], until: date) -> tuple[date, date] | None:
    """The first and last day on which any of them is named."""
    with service.database.read() as connection:
        return coverage.span(connection, {one.id for one in names}, until)


def article_at(service: Service, url: str) -> int:
    """The id of the article at any form of this address."""
    with service.database.read() as connection:
        if (found := articles.id_typed(connection, url)) is None:
            raise NotFound("That article was never seen.")
    return found


def article_keyed(service: Service, key: str) -> int:
    """The id of the article that a citation's key opens."""
    with service.database.read() as connection:
        found = articles.load(connection, schema.articles.c.key == key)
    if not found:
        raise NotFound("That article is no longer stored.")
    return found[0].id
