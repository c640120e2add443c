"""Keeps a search for each tracked name, and queues searches of the past."""

from __future__ import annotations

import logging
from datetime import timedelta
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from ingest.feeds.search import GDELT_REACH, GOOGLE_NEWS_TERMS, gdelt_url
from newstext import Problem
from timelines.names.tracking import find
from timelines.store.crawl.sources import Kind, PolledSource, Sources
from timelines.store.names import entities
from timelines.store.names.entities import Tracked

if TYPE_CHECKING:
    from timelines.service import Service

# GDELT answers with its newest 250 articles, so a period is asked for in parts.
_WINDOW = timedelta(days=15)

log = logging.getLogger(__name__)


def search_past(service: Service, entity: Tracked | str, days: int) -> int:
    """Queue GDELT searches for a tracked name's last days, and return how many days it can reach.

    The crawler does the work.
    """
    if days < 1:
        raise Problem("the past to search must be a day or more")
    tracked = find(service, entity) if isinstance(entity, str) else entity
    gdelt_url(tracked.entity, service.clock(), service.clock())  # Refuses too short a name now.
    days = min(days, GDELT_REACH.days)
    # Whole hours, so that asking twice queues the work once.
    until = service.clock().timestamp() // 3600 * 3600 + 3600
    since, window = until - days * 86400, int(_WINDOW.total_seconds())
    search = _search("gdelt", service.settings.gdelt_url, tracked.slug, tracked.name)
    ends = range(int(until), int(since), -window)
    Sources(service.database).add([past_search(search, max(e - window, since), e) for e in ends])
    return days


def past_search(search: PolledSource, since: float, until: float) -> PolledSource:
    return PolledSource(
        "gdelt", search.url, search.title, search.entity, since, until, search.trusted
    )


def keep_searches(service: Service, sources: Sources) -> None:
    """Make the standing searches match the settings and the tracked names."""
    settings = service.settings
    existing = sources.searches()
    if not (existing or settings.gdelt or settings.google_news):
        return
    with service.database.read() as connection:
        names = {tracked.slug: tracked.name for tracked in entities.load(connection)}
    wanted = [_search("gdelt", settings.gdelt_url, *n) for n in names.items() if settings.gdelt]
    if settings.google_news:
        wanted += [_search("google_news", settings.google_news_url, *n) for n in names.items()]
    keys, have = {search.key for search in wanted}, {search.key for search in existing}
    if new := [search for search in wanted if search.key not in have]:
        if any(search.kind == "google_news" for search in new):
            log.warning(GOOGLE_NEWS_TERMS)
        sources.add(new)
    for search in existing:
        if search.entity not in names or not (search.is_one_off or search.key in keys):
            sources.remove(search.id)


def _search(kind: Kind, url: str, slug: str, name: str) -> PolledSource:
    engine = "GDELT" if kind == "gdelt" else "Google News"
    return PolledSource(kind, url, f"{engine}: {name}", slug, trusted=urlsplit(url).hostname or "")
