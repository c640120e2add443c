"""Sources, and how the service is doing. Both may hold secrets, so they are the owner's."""

from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from timelines import crawl
from timelines.crawl import mending
from timelines.operations.status import Status, status
from timelines.web.access import owner_only
from timelines.web.api.shapes import Input, Line, Page, ThePage, described
from timelines.web.context import Id, TheService

OPML = "text/x-opml"

router = APIRouter(tags=["Sources and status"], dependencies=[Depends(owner_only)])

described(crawl.Added, crawl.SourceState, Status)

_FILE: dict[str, Any] = {"content": {OPML: {"schema": {"type": "string"}}}}


class NewSource(Input):
    """A source to read."""

    url: Line
    """The address of a feed, a sitemap, or a site that has either."""
    look: bool = True
    """Whether to fetch it now, to find the site's feed and any fault."""


class SourceChanges(Input):
    """What to change of a source."""

    url: Line = ""
    """Its new address."""
    title: Line = ""
    """Its new title."""


@router.get("/sources")
def list_sources(service: TheService, paging: ThePage) -> Page[crawl.SourceState]:
    """Lists the sources, and how each is doing."""
    return paging.cut(crawl.list_sources(service))


@router.post("/sources")
def add_source(service: TheService, new: NewSource) -> crawl.Added:
    """Adds a source. One whose server is down is added with a warning."""
    return crawl.add_source(service, new.url, look=new.look)


@router.patch("/sources/{source}")
def change_source(service: TheService, source: Id, changes: SourceChanges) -> crawl.SourceState:
    """Changes an address or title. The source is then polled soon, even if it had stopped."""
    return mending.change(service, source, changes.url, changes.title)


@router.delete("/sources/{source}", status_code=204)
def remove_source(service: TheService, source: Id) -> None:
    """Removes a source. Its articles stay."""
    mending.remove(service, source)


@router.post("/sources/{source}/retry", status_code=202, response_class=Response)
def retry_source(service: TheService, source: Id) -> None:
    """Asks again for those of a source's pages that gave no article."""
    mending.retry_pages(service, source)


@router.post("/starter-sources")
def add_starter_sources(service: TheService) -> crawl.Added:
    """Adds a dozen feeds of major English-language outlets."""
    return crawl.add_starter(service)


@router.get("/opml", response_class=Response, responses={200: _FILE})
def export_opml(service: TheService) -> Response:
    """Gives the feeds as an OPML file, which feed readers can import."""
    headers = {"Content-Disposition": 'attachment; filename="sources.opml"'}
    return Response(crawl.export_opml(service), headers=headers, media_type=OPML)


@router.post("/opml", openapi_extra={"requestBody": {**_FILE, "required": True}})
async def import_opml(request: Request, service: TheService) -> crawl.Added:
    """Adds every feed of the OPML file that is the request's body."""
    return await run_in_threadpool(crawl.add_opml, service, await request.body())


@router.get("/status")
def get_status(service: TheService) -> Status:
    """Says how far each stage lags, what became of the articles, and what fails."""
    return status(service)
