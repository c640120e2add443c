"""An entity's timeline."""

from datetime import date

from fastapi import APIRouter, Request, Response

from timelines.desk import changes, correcting, news
from timelines.names import Tracked, catalog, coverage
from timelines.operations.owed import owed_to
from timelines.operations.waiting import waiting_for
from timelines.service import Service
from timelines.web.access import is_owner
from timelines.web.chart import Chart, chart
from timelines.web.context import Period, Site, TheEntity, TheService, TheView
from timelines.web.rendering import render
from timelines.web.visits import Visit

LATEST = 3
LATEST_AMONG = 40
CHART_BARS = 140
LENGTHS = (5, 10, 20, 50, 100)
# A few articles with a wrong year must not squeeze the rest into one bar.
STRAY_SHARE = 0.005

router = APIRouter(prefix="/entities/{slug}")


@router.get("")
def entity_page(
    request: Request, service: TheService, tracked: TheEntity, view: TheView, site: Site
) -> Response:
    # Read first, so that the page's event stream misses nothing that happens meanwhile.
    last_event = changes.last_id(service)
    entries = view.of(service, tracked).entries
    known = news.latest_of(service, tracked, LATEST_AMONG)
    recent = {one.date: one for one in (*(one.entry for one in known), *entries)}
    latest = [recent[day] for day in sorted(recent, reverse=True)[:LATEST]]
    length = view.length or service.settings.timeline_length
    visit = Visit(request, name=tracked)
    response = render(
        request,
        "entity.html",
        new={one.entry.id for one in known if visit.is_new(tracked, one.news_since)},
        tracked=tracked,
        view=view,
        entries=entries,
        latest=[] if view.period or len(recent) <= LATEST else latest,
        chart=_chart(service, tracked, view.period),
        length=length,
        lengths=sorted({*LENGTHS, length, service.settings.timeline_length}),
        made=correcting.made_to(service, tracked, entries),
        waiting=waiting_for(service, tracked, is_empty=not entries and not view.period)
        if is_owner(request)
        else None,
        building=catalog.is_building(service, tracked),
        owed=owed_to(service, tracked),
        last_event=last_event,
        site=site,
    )
    visit.remember(response, (one.news_since for one in known))
    return response


@router.get("/embed")
def embedded(request: Request, service: TheService, tracked: TheEntity, view: TheView) -> Response:
    return render(request, "embed.html", tracked=tracked, entries=view.of(service, tracked).entries)


def _chart(service: Service, tracked: Tracked, period: Period) -> Chart | None:
    counts = coverage.by_day(service, [tracked], period.since, period.until)[tracked.slug]
    if not counts:
        return None
    first = period.since or _first_day(counts)
    return chart(counts, first, period.until or max(counts), CHART_BARS)


def _first_day(counts: dict[date, coverage.Count]) -> date:
    spare = STRAY_SHARE * sum(count.articles for count in counts.values())
    for day, count in counts.items():
        if (spare := spare - count.articles) < 0:
            return day
    return min(counts)
