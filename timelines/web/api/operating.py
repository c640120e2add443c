"""Sources, and how the service is doing. Both may hold secrets, so they are the owner's."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from timelines import crawl
from timelines.crawl import editing
from timelines.operations.status import Status, status
from timelines.web.access import owner_only
from timelines.web.api.shapes import Input, Line, Page, ThePage
from timelines.web.context import Id, TheService

OPML = "text/x-opml"

router = APIRouter(tags=["Sources and status"], dependencies=[Depends(owner_only)])

_FILE: dict[str, Any] = {"content": {OPML: {"schema": {"type": "string"}}}}


class NewSource(Input):
    url: Annotated[Line, Field(description="A feed, a sitemap, or a site that has either.")]
    look: bool = Field(True, description="Fetch it now, to find the site's feed and any fault.")


class SourceChanges(Input):
    url: Line = Field("", description="Empty keeps the address.")
    title: Line = Field("", description="Empty keeps the title.")


@router.get("/sources")
def list_sources(service: TheService, paging: ThePage) -> Page[crawl.SourceState]:
    return paging.cut(crawl.list_sources(service))


@router.post("/sources")
def add_source(service: TheService, new: NewSource) -> crawl.Added:
    return crawl.add_source(service, new.url, look=new.look)


@router.patch("/sources/{source}")
def change_source(service: TheService, source: Id, changes: SourceChanges) -> crawl.SourceState:
    """Change its address or title. It is polled as soon as its host allows, even if stopped."""
    return editing.change(service, source, changes.url, changes.title)


@router.delete("/sources/{source}", status_code=204)
def remove_source(service: TheService, source: Id) -> None:
    """Its articles stay."""
    editing.remove(service, source)


@router.post("/starter-sources")
def add_starter_sources(service: TheService) -> crawl.Added:
    """Add a dozen feeds of major English-language outlets."""
    return crawl.add_starter(service)


@router.get("/opml", response_class=Response, responses={200: _FILE})
def export_opml(service: TheService) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="sources.opml"'}
    return Response(crawl.export_opml(service), headers=headers, media_type=OPML)


@router.post("/opml", openapi_extra={"requestBody": {**_FILE, "required": True}})
async def import_opml(request: Request, service: TheService) -> crawl.Added:
    """Add every feed of the OPML file that is the request's body."""
    return await run_in_threadpool(crawl.add_opml, service, await request.body())


@router.get("/status")
def get_status(service: TheService) -> Status:
    """How far each stage lags, what became of the articles, and what fails."""
    return status(service)
