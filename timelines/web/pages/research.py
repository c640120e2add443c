"""A query's timeline, names side by side, connections, print views, and muting."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from newstext import Problem
from timelines.corrections import muting
from timelines.formats.documents import on_one_axis
from timelines.formats.handover import METHOD, hand_over
from timelines.names import catalog
from timelines.reading import research
from timelines.reading.dossiers import Dossier
from timelines.searching import connections, queries
from timelines.web.access import spending_of
from timelines.web.chart import Chart
from timelines.web.context import COSTLY, Offset, Search, Site, TheEntity, TheService
from timelines.web.rendering import go_to, link, render
from timelines.web.viewing import PAGE_SECONDS, AnyForm, AnyView, parameters

PAGE = 100
MOST_NAMES_LISTED = 300

router = APIRouter(dependencies=COSTLY)

Field = Annotated[str, Form(max_length=2000)]
Names = Annotated[list[str], Query(default_factory=list)]


def one_page(dossier: Dossier, offset: int) -> tuple[Dossier, dict[str, int]]:
    """Only a view of every event has pages. Also returns what the pager needs."""
    total = len(dossier.entries)
    size = PAGE if dossier.view.every else max(total, 1)
    offset = min(offset, max(total - 1, 0) // size * size)
    paged = replace(dossier, entries=dossier.entries[offset : offset + size])
    return paged, {"offset": offset, "size": size, "total": total}


@router.get("/query")
def query_page(
    request: Request,
    service: TheService,
    form: AnyForm,
    site: Site,
    q: Search = "",
    offset: Offset = 0,
) -> Response:
    whole = queries.look(service, q, form.view, PAGE_SECONDS, spending_of(request))
    dossier, pages = one_page(whole, offset)
    shown = {"dossier": dossier, "pages": pages, "view": form.view, "errors": form.errors}
    return render(request, "query.html", form.status, site=site, **shown)


@router.get("/query/embed")
def query_embedded(
    request: Request, service: TheService, view: AnyView, q: Search = ""
) -> Response:
    dossier = queries.look(service, q, view)
    return render(request, "embed.html", dossier=dossier)


@router.post("/query/follow")
def follow_query(
    service: TheService,
    q: Field = "",
    together: Field = "",
    match: Field = "",
    type: Field = "",
    outlet: Field = "",
) -> Response:
    following = queries.follow_query(service, q, together, match=match, type=type, outlet=outlet)
    return go_to(f"/entities/{following.tracked.slug}", following.notice)


@router.get("/side-by-side")
def side_by_side(request: Request, service: TheService, form: AnyForm, name: Names) -> Response:
    errors, dossiers = dict(form.errors), []
    try:
        dossiers = research.side_by_side(service, name, form.view, PAGE_SECONDS) if name else []
    except Problem as problem:
        errors["name"] = str(problem)
    rows = on_one_axis(dossiers)
    listed = {one.slug: one.name for one in catalog.page(service, "", "", MOST_NAMES_LISTED)[0]}
    return render(
        request,
        "side_by_side.html",
        422 if errors else 200,
        dossiers=dossiers,
        rows=rows,
        axis=Chart(min(rows)[0], max(rows)[0], 1, []) if rows else None,
        choices=listed | {one.slug: one.name for one in dossiers},
        view=form.view,
        errors=errors,
    )


@router.get("/entities/{slug}/connections")
def connections_page(
    request: Request, service: TheService, tracked: TheEntity, form: AnyForm
) -> Response:
    found, unread = connections.look(service, tracked, form.view, PAGE_SECONDS)
    shown = {"found": found, "unread": unread, "view": form.view, "errors": form.errors}
    return render(request, "connections.html", form.status, tracked=tracked, **shown)


@router.get("/entities/{slug}/print")
def print_entity(
    request: Request, service: TheService, tracked: TheEntity, view: AnyView
) -> Response:
    dossier = research.detailed(service, tracked, research.look(service, tracked, view))
    return _printed(request, [dossier], link(f"/entities/{tracked.slug}", parameters(view)))


@router.get("/query/print")
def print_query(request: Request, service: TheService, view: AnyView, q: Search = "") -> Response:
    back = link("/query", parameters(view), q=q)
    return _printed(request, [queries.look(service, q, view)], back)


@router.get("/side-by-side/print")
def print_side_by_side(
    request: Request, service: TheService, view: AnyView, name: Names
) -> Response:
    back = link("/side-by-side", parameters(view), name=name)
    return _printed(request, research.side_by_side(service, name, view), back)


@router.post("/entities/{slug}/mutes")
def mute(
    service: TheService,
    tracked: TheEntity,
    outlet: Field = "",
    everywhere: Field = "",
    unmute: Field = "",
    back: Field = "",
) -> Response:
    whose, back = None if everywhere else tracked, back or f"/entities/{tracked.slug}"
    if unmute:
        muting.unmute(service, outlet, whose)
        return go_to(back, f"{outlet} is no longer muted.")
    try:
        outlet = muting.mute(service, outlet, whose)
    except Problem as problem:
        return go_to(back, str(problem), failed=True)
    return go_to(back, f"{outlet} is muted for {tracked.name if whose else 'all names'}.")


def _printed(request: Request, dossiers: Sequence[Dossier], back: str) -> Response:
    return render(request, "print.html", handover=hand_over(dossiers), method=METHOD, back=back)
