"""The owner's pages: sources and status."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from newstext import Problem
from newstext.plurals import counted
from timelines import crawl
from timelines.crawl import mending
from timelines.errors import NotFound
from timelines.operations.status import status
from timelines.service import Service
from timelines.web.access import owner_only
from timelines.web.context import Id, Offset, TheService
from timelines.web.rendering import go_to, relative, render

PAGE = 100
_WORST_FIRST = ("failed", "warning", "ok", "off")

router = APIRouter(dependencies=[Depends(owner_only)])

Field = Annotated[str, Form()]


@router.get("/sources")
def sources_page(request: Request, service: TheService, offset: Offset = 0) -> Response:
    return _sources(request, service, offset=offset)


@router.post("/sources")
def add_source(request: Request, service: TheService, url: Field = "") -> Response:
    try:
        return _added(request, service, crawl.add_source(service, url))
    except crawl.OnlyHttp as offer:
        return _sources(request, service, error=str(offer), typed=offer.url)
    except Problem as problem:
        return _sources(request, service, error=str(problem), typed=url)


@router.post("/sources/starter")
def add_starter(request: Request, service: TheService) -> Response:
    return _added(request, service, crawl.add_starter(service))


@router.post("/sources/opml")
def upload_opml(request: Request, service: TheService, file: UploadFile) -> Response:
    try:
        return _added(request, service, crawl.add_opml(service, file.file.read()))
    except Problem as problem:
        return _sources(request, service, error=f"{file.filename}: {problem}")


@router.post("/sources/{source}/edit")
def edit_source(
    request: Request, service: TheService, source: Id, url: Field = "", title: Field = ""
) -> Response:
    try:
        changed = mending.change(service, source, url, title)
    except NotFound:
        raise
    except Problem as problem:
        edited = {"id": source, "url": url, "title": title}
        return _sources(request, service, error=str(problem), edited=edited)
    name = changed.title or "The source"
    if changed.next_poll:
        when = relative(changed.next_poll, service.clock())
        return go_to("/sources", f"Saved. Its site asked for a pause, so {name} is read {when}.")
    return go_to("/sources", f"{name} will be read again now.")


@router.post("/sources/{source}/retry")
def retry_pages(service: TheService, source: Id, back: Field = "/sources") -> Response:
    pages = counted(mending.retry_pages(service, source), "page", zero="No")
    return go_to(back, f"{pages} will be asked for again.")


@router.post("/sources/{source}/remove")
def remove_source(service: TheService, source: Id) -> Response:
    mending.remove(service, source)
    return go_to("/sources", "The source is removed. Its articles stay.")


@router.get("/status")
def status_page(request: Request, service: TheService, failed: int = 0) -> Response:
    """A page that shows `failed` checks refreshes its top with that number, to keep saying so."""
    return render(request, "status.html", state=status(service), checks=[], failed_checks=failed)


@router.post("/status")
def try_everything(request: Request, service: TheService) -> Response:
    from timelines.doctor import examine

    checks = sorted(examine(service), key=lambda check: _WORST_FIRST.index(check.state))
    shown = {"checks": checks, "failed_checks": sum(check.state == "failed" for check in checks)}
    return render(request, "status.html", 200, state=status(service), **shown)


def _added(request: Request, service: Service, added: crawl.Added) -> Response:
    had = len(added.known) - len(added.resumed)
    parts = [
        f"Added {counted(len(added.new), 'source')}." * bool(added.new),
        f"Resumed {counted(len(added.resumed), 'stopped source')}." * bool(added.resumed),
        f"You had {had:,} already." * bool(had),
    ]
    notice = " ".join(filter(None, parts))
    if added.warnings:
        return _sources(request, service, notice={"text": notice}, warnings=added.warnings)
    return go_to("/sources", notice)


def _sources(
    request: Request,
    service: Service,
    offset: int = 0,
    error: str = "",
    edited: Mapping[str, object] | None = None,
    **values: object,
) -> Response:
    states = sorted(crawl.list_sources(service), key=lambda state: not state.is_failing)
    if edited:
        offset = next((at for at, s in enumerate(states) if s.id == edited["id"]), 0) // PAGE * PAGE
    page = {"sources": states[offset : offset + PAGE], "offset": offset, "size": PAGE}
    shown = {"typed": "", "warnings": [], "edited": edited, "total": len(states), **page, **values}
    return render(request, "sources.html", 422 if error else 200, error=error, **shown)
