"""An entity's timeline."""

from datetime import date

from fastapi import APIRouter, Request, Response

from timelines.corrections import correcting, muting
from timelines.names import Tracked, catalog, coverage
from timelines.operations.owed import owed_to
from timelines.operations.waiting import waiting_for
from timelines.reading import additions, research
from timelines.reading.untold import find_untold
from timelines.service import Service
from timelines.updates import changes, news
from timelines.web import memory
from timelines.web.access import is_owner
from timelines.web.chart import Chart, chart
from timelines.web.context import DateRange, Offset, Site, TheEntity, TheService
from timelines.web.pages.research import one_page
from timelines.web.rendering import render
from timelines.web.viewing import PAGE_SECONDS, TheForm, TheView
from timelines.web.visits import Novelties

LATEST = 3
LATEST_AMONG = 40
CHART_BARS = 140
# A few articles with a wrong year must not squeeze the rest into one bar.
STRAY_SHARE = 0.005

router = APIRouter(prefix="/entities/{slug}")


@router.get("")
def entity_page(
    request: Request,
    service: TheService,
    tracked: TheEntity,
    form: TheForm,
    site: Site,
    offset: Offset = 0,
    entry: str = "",
) -> Response:
    # Read first, so that the page's event stream misses nothing that happens meanwhile.
    last_event = changes.last_id(service)
    view = form.view
    whole = research.look(service, tracked, view, PAGE_SECONDS)
    if entry:
        whole = additions.with_entry(service, tracked, whole, entry)
    paged, pages = one_page(whole, offset)
    dossier = research.detailed(service, tracked, paged)
    entries, is_part = dossier.entries, bool(view.period or view.is_narrowed)
    known = news.latest_of(service, tracked, LATEST_AMONG)
    is_whole = not (is_part or view.every)
    latest = additions.latest(service, tracked, entries, LATEST, PAGE_SECONDS) if is_whole else []
    novelties = Novelties(tracked, {one.entry.id: one.news_since for one in known})
    is_empty = not (entries or is_part)
    waiting = waiting_for(service, tracked, is_empty=is_empty) if is_owner(request) else None
    untold = find_untold(service, tracked, whole)
    response = render(
        request,
        "entity.html",
        form.status,
        errors=form.errors,
        dossier=dossier,
        pages=pages,
        new=novelties.new_to(request),
        tracked=tracked,
        view=view,
        entries=entries,
        latest=[] if len(entries) <= LATEST and {*latest} <= {*entries} else latest,
        main=max(whole.entries, key=lambda entry: entry.importance, default=None),
        chart=_chart(service, tracked, DateRange(view.since, view.until)),
        muted=muting.muted(service, tracked),
        made=correcting.made_to(service, tracked, entries),
        untold=untold,
        waiting=waiting,
        building=catalog.is_building(service, tracked),
        owed=owed_to(service, tracked),
        last_event=last_event,
        site=site,
    )
    novelties.note_shown(request, response)
    is_passing = is_empty or untold or dossier.unread or (waiting and waiting.notes)
    if not (is_passing or hasattr(request.state, "by_address")):  # that one opens a session
        memory.keep(request, novelties)
    return response


@router.get("/embed")
def embedded(request: Request, service: TheService, tracked: TheEntity, view: TheView) -> Response:
    dossier = research.look(service, tracked, view)
    memory.keep(request)
    return render(request, "embed.html", dossier=dossier)


def _chart(service: Service, tracked: Tracked, period: DateRange) -> Chart | None:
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
