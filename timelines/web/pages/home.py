"""The pages across entities: what is new, search, and the brief."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from fastapi import APIRouter, Request, Response

from newstext.questions import without_question
from timelines.names import Tracked, catalog, coverage
from timelines.operations.status import source_counts
from timelines.service import Service
from timelines.updates import changes, news
from timelines.updates.news import by_name
from timelines.web.briefing import VISIT, brief_for, note_read
from timelines.web.chart import Chart, chart
from timelines.web.context import COSTLY, Offset, Search, Tag, TheService
from timelines.web.pages.searching import SEARCH_PAGE, TheSearcher
from timelines.web.rendering import go_to, link, render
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
    request: Request,
    service: TheService,
    searcher: TheSearcher,
    q: Search = "",
    tag: Tag = "",
    offset: Offset = 0,
) -> Response:
    today, visit = service.clock().date(), Visit(request, tag=tag)
    # Read first, so that the page's event stream misses nothing that happens meanwhile.
    last_event = changes.last_id(service)
    size = SEARCH_PAGE if q.strip() else PAGE
    names, total = catalog.page(service, without_question(q), tag, size, offset)
    shared: dict[str, Any] = {
        "names": names,
        "total": total,
        "offset": offset,
        "size": size,
        "endings": news.endings(service, names),
        "tags": catalog.common_tags(service, MOST_TAGS),
    }
    if q.strip():
        return searcher.page(request, charts=_charts(service, names, today), **shared)
    latest = news.latest(service, MOST_NEWS, tag)
    new = list(filter(news.novelty(service, tag, visit.seen), latest))
    groups = by_name(new or latest[: 2 * NAMES_WITH_NEWS])
    if new:
        groups.sort(key=lambda group: -max(one.entry.importance for one in group))
    with_news = catalog.by_slugs(service, [group[0].slug for group in groups[:NAMES_WITH_NEWS]])
    sources, failing = source_counts(service)
    response = render(
        request,
        "home.html",
        groups=groups[:NAMES_WITH_NEWS],
        more_names=len(groups[NAMES_WITH_NEWS:]),
        new=len(new),
        capped=len(new) == MOST_NEWS,
        visit=visit,
        charts=_charts(service, [*names, *with_news], today),
        sources=sources,
        failing=failing,
        last_event=last_event,
        **shared,
    )
    visit.remember(response, (one.news_since for one in latest if one.at <= service.clock()))
    return response


@router.get("/brief", dependencies=COSTLY)
def brief_page(
    request: Request,
    service: TheService,
    since: str = "",
    until: str = "",
    tag: Tag = "",
    day: str = "",
) -> Response:
    """`day` is the date field, which overrules the list."""
    if day.strip():
        return go_to(link("/brief", since=day.strip(), until=until, tag=tag))
    brief = brief_for(request, service, since, until, tag)
    response = render(
        request,
        "brief.html",
        brief=brief,
        groups=by_name(brief.events),
        lesser=by_name(brief.lesser),
        is_first_visit=since == VISIT and not Visit(request, tag=tag).new_after,
        tags=catalog.common_tags(service, 10 * MOST_TAGS),
    )
    if since == VISIT:
        note_read(request, response, brief)
    return response


def _charts(service: Service, names: Sequence[Tracked], today: date) -> dict[str, Chart]:
    """All show the same months, up to the last article, so that an archive has charts too."""
    if not (span := coverage.span(service, names, today + timedelta(days=1))):
        return {}
    days = min(max((span[1] - span[0]).days + 1, CHART_DAYS[0]), CHART_DAYS[-1])
    first, last = span[1] - timedelta(days - 1), span[1]
    counts = coverage.by_day(service, names, first, last)
    return {one.slug: chart(counts[one.slug], first, last, CHART_BARS) for one in names}
