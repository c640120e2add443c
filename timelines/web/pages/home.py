"""The pages across entities: what is new, search, and the brief."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection, func, select

from timelines.store import coverage, entities, events, learned, schema, searching
from timelines.store.crawl_tables import sources
from timelines.store.entities import Tracked
from timelines.store.learned import Learned
from timelines.web.briefing import brief_for
from timelines.web.chart import Chart, chart
from timelines.web.context import COSTLY, Offset, Search, Tag, TheService
from timelines.web.rendering import render
from timelines.web.visits import Visit

PAGE = 40
MOST_NEWS = 300
NAMES_WITH_NEWS = 15
MOST_TAGS = 24
CHART_DAYS = range(28, 183)
CHART_BARS = 28

router = APIRouter()


@router.get("/")
def home(
    request: Request, service: TheService, q: Search = "", tag: Tag = "", offset: Offset = 0
) -> Response:
    today, visit = service.clock().date(), Visit.of(request)
    whose = searching.entities_matching(q, tag)
    with service.database.read() as connection:
        names, total = searching.entity_page(connection, whose, PAGE, offset)
        shared: dict[str, Any] = {
            "names": names,
            "total": total,
            "offset": offset,
            "size": PAGE,
            "endings": searching.last_entries(connection, [one.id for one in names]),
            "tags": searching.common_tags(connection, MOST_TAGS),
        }
        if q.strip():
            found, matching = searching.entry_page(connection, q, tag, PAGE, offset)
            charts = _charts(connection, names, today)
            return render(
                request, "search.html", found=found, matching=matching, charts=charts, **shared
            )
        latest = learned.latest(connection, whose, limit=MOST_NEWS)
        new = [one for one in latest if visit.is_new(one.at)]
        groups = _by_name(new or latest[: 2 * NAMES_WITH_NEWS])
        if new:
            groups.sort(key=lambda group: -max(one.entry.importance for one in group))
        slugs = [group[0].slug for group in groups[:NAMES_WITH_NEWS]]
        with_news = entities.load(connection, schema.entities.c.slug.in_(slugs))
        counted = select(func.count(), func.count(func.nullif(sources.c.failures, 0)))
        source_count, failing = connection.execute(counted.select_from(sources)).one()
        response = render(
            request,
            "home.html",
            groups=groups[:NAMES_WITH_NEWS],
            more_names=len(groups[NAMES_WITH_NEWS:]),
            new=len(new),
            capped=len(new) == MOST_NEWS,
            visit=visit,
            charts=_charts(connection, [*names, *with_news], today),
            sources=source_count,
            failing=failing,
            last_event=events.last_id(connection),
            **shared,
        )
    if not tag:
        visit.remember(response, min(latest[0].at, service.clock()) if latest else None)
    return response


@router.get("/brief", dependencies=COSTLY)
def brief_page(request: Request, service: TheService, since: str = "7d", tag: Tag = "") -> Response:
    brief = brief_for(request, service, since, tag)
    with service.database.read() as connection:
        tags = searching.common_tags(connection, 10 * MOST_TAGS)
    return render(request, "brief.html", brief=brief, groups=_by_name(brief.events), tags=tags)


def _by_name(news: Iterable[Learned]) -> list[list[Learned]]:
    groups: dict[str, list[Learned]] = {}
    for one in news:
        groups.setdefault(one.slug, []).append(one)
    return list(groups.values())


def _charts(connection: Connection, names: Sequence[Tracked], today: date) -> dict[str, Chart]:
    """All show the same months, up to the last article, so that an archive has charts too."""
    ids = {one.id for one in names}
    if not (span := coverage.span(connection, ids, today + timedelta(days=1))):
        return {}
    days = min(max((span[1] - span[0]).days + 1, CHART_DAYS[0]), CHART_DAYS[-1])
    first, last = span[1] - timedelta(days - 1), span[1]
    counts = coverage.by_day(connection, ids, first, last)
    return {one.slug: chart(counts[one.id], first, last, CHART_BARS) for one in names}
