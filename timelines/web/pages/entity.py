"""An entity's timeline, one of its entries, and the corrections made on either."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from summarize import Correction, Entry
from timelines.desk import changes, correcting, news
from timelines.names import Tracked, catalog, coverage
from timelines.operations.owed import owed_to
from timelines.operations.waiting import waiting_for
from timelines.service import Service
from timelines.web.access import is_owner
from timelines.web.chart import Chart, chart
from timelines.web.context import COSTLY, Id, Period, Site, TheEntity, TheService, TheView
from timelines.web.rendering import go_to, render

LATEST = 3
LATEST_AMONG = 40
CHART_BARS = 140
LENGTHS = (5, 10, 20, 50, 100)
# A few articles with a wrong year must not squeeze the rest into one bar.
STRAY_SHARE = 0.005

router = APIRouter(prefix="/entities/{slug}")

Field = Annotated[str, Form()]

_DONE = {
    "hide": "The entry is hidden.",
    "pin": "The entry is pinned: it stays however short the timeline.",
    "reword": "The entry is reworded.",
}


@router.get("")
def entity_page(
    request: Request, service: TheService, tracked: TheEntity, view: TheView, site: Site
) -> Response:
    # Read first, so that the page's event stream misses nothing that happens meanwhile.
    last_event = changes.last_id(service)
    entries = view.of(service, tracked).entries
    known = news.latest_of(service, tracked, LATEST_AMONG)
    made = correcting.corrections_of(service, tracked)
    recent = {one.date: one for one in (*(one.entry for one in known), *entries)}
    latest = [recent[day] for day in sorted(recent, reverse=True)[:LATEST]]
    length = view.length or service.settings.timeline_length
    return render(
        request,
        "entity.html",
        tracked=tracked,
        view=view,
        entries=entries,
        latest=[] if view.period or len(recent) <= LATEST else latest,
        chart=_chart(service, tracked, view.period),
        length=length,
        lengths=sorted({*LENGTHS, length, service.settings.timeline_length}),
        corrections=made,
        applied=_applied(made, entries),
        waiting=waiting_for(service, tracked, is_empty=not entries and not view.period)
        if is_owner(request)
        else None,
        building=catalog.is_building(service, tracked),
        owed=owed_to(service, tracked),
        last_event=last_event,
        site=site,
    )


@router.get("/embed")
def embedded(request: Request, service: TheService, tracked: TheEntity, view: TheView) -> Response:
    return render(request, "embed.html", tracked=tracked, entries=view.of(service, tracked).entries)


@router.get("/entries/{wanted}", dependencies=COSTLY)
def entry_page(request: Request, service: TheService, tracked: TheEntity, wanted: str) -> Response:
    entry = correcting.find_entry(service, tracked, wanted)
    made = correcting.corrections_of(service, tracked)
    week = timedelta(days=7)
    return render(
        request,
        "entry.html",
        tracked=tracked,
        entry=entry,
        announced=correcting.announcement_of(service, tracked, entry),
        applied=_applied(made, [entry]),
        around=vars(Period(entry.date - week, entry.date + week)),
    )


@router.post("/entries/{wanted}", dependencies=COSTLY)
def correct(
    service: TheService,
    tracked: TheEntity,
    wanted: str,
    action: Annotated[correcting.Action, Form()],
    text: Field = "",
    back: Field = "",
) -> Response:
    entry = correcting.find_entry(service, tracked, wanted)
    made = correcting.correct_entry(service, tracked, entry, action, text)
    if not back or (action == "hide" and "/entries/" in back):
        back = f"/entities/{tracked.slug}"
    return go_to(f"{back}#day-{entry.date}", _DONE[action], undo=made)


@router.post("/corrections/{correction}/undo", dependencies=COSTLY)
def undo(service: TheService, tracked: TheEntity, correction: Id, back: Field = "") -> Response:
    correcting.undo(service, tracked, correction)
    return go_to(back or f"/entities/{tracked.slug}", "The change is undone.")


def _applied(made: dict[int, Correction], entries: Iterable[Entry]) -> dict[str, dict[str, int]]:
    """For each entry, the ids of the corrections that show in it, by action."""
    return {
        entry.id: {
            one.action: id
            for id, one in made.items()
            if one.day == entry.date
            if one.action == "pin" or (one.action == "reword" and one.text == entry.text)
        }
        for entry in entries
    }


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
