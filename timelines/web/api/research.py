"""The archive: search, stored articles, a query's timeline, connections, and muted outlets."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from timelines.desk import connections, muting, queries, research, searching
from timelines.names import Tracked, tracking
from timelines.service import Service
from timelines.web.access import owner_only
from timelines.web.api.sending import FORMATS, TheSending
from timelines.web.api.shapes import MAX_PAGE, Input, Line, Named, Page, ThePage
from timelines.web.api.timelines import Timeline
from timelines.web.context import COSTLY, Offset, Search, TheEntity, ThePeriod, TheService
from timelines.web.viewing import QUERY_HELP, AnyView

router = APIRouter(tags=["Research"], dependencies=COSTLY)

Words = Annotated[Search, Query(description=QUERY_HELP)]
Name = Annotated[str, Query(description="A followed name, or its slug.")]


class Hit(BaseModel):
    url: str
    title: str
    outlet: str
    published: str
    snippet: str
    marks: list[list[int]] = Field(description="Where the words start and end in the snippet.")
    key: str = Field(description="Opens the stored article.")


class Found(BaseModel):
    total: int = Field(description="Of the articles.")
    articles: list[Hit]
    entries: list[dict[str, object]] = Field(description="Each is an entry, with its `entity`.")


class StoredArticle(BaseModel):
    url: str
    title: str
    outlet: str
    published: str
    text: str


class SideBySide(BaseModel):
    timelines: list[Timeline]


class FollowQuery(Input):
    q: Line
    together: Line = Field("", alias="with")


class Following(BaseModel):
    entity: Named
    exact: bool = Field(description="Whether the followed name has all of the query's words.")


class Mute(Input):
    outlet: Line
    name: Line = Field("", description="A followed name, or its slug. Empty means all names.")


@router.get("/search")
def search(
    service: TheService,
    period: ThePeriod,
    q: Words = "",
    name: Name = "",
    outlet: Search = "",
    order: searching.Order = "best",
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 20,
    offset: Offset = 0,
) -> Found:
    """A page of the stored articles that have the words. The events come with the first."""
    scope: dict[str, Any] = {"name": _named(service, name), "outlet": outlet} | vars(period)
    found = searching.search(service, q, order=order, limit=limit, offset=offset, **scope)
    return Found(**found.to_json())


@router.get("/archive/{key}")
async def get_stored_article(request: Request, service: TheService, key: str) -> StoredArticle:
    """An article as it was read. With `public_reading`, it needs the main token."""
    if service.settings.public_reading:
        await owner_only(request)
    one = await run_in_threadpool(searching.stored_article, service, key)
    fields = {name: getattr(one, name) for name in ("url", "title", "outlet", "text")}
    return StoredArticle(published=one.published.isoformat(), **fields)


@router.get("/timeline", response_model=Timeline, responses=FORMATS)
def get_query_timeline(
    service: TheService, view: AnyView, sending: TheSending, q: Words = ""
) -> Response:
    """A timeline of any query, written now from the articles that it finds."""
    return sending.one(queries.look(service, q, view))


@router.post("/timeline/follow")
def follow_query(service: TheService, asked: FollowQuery) -> Following:
    """Follow a query as a name."""
    tracked, exact = queries.follow_query(service, asked.q, asked.together)
    return Following(entity=Named(slug=tracked.slug, name=tracked.name), exact=exact)


@router.get("/side-by-side", response_model=SideBySide, responses=FORMATS)
def get_side_by_side(
    service: TheService,
    view: AnyView,
    sending: TheSending,
    name: Annotated[list[str], Query(description="A followed name, or its slug. Repeatable.")],
) -> Response:
    """The same view of several names, as one document."""
    return sending.several(research.side_by_side(service, name, view))


@router.get("/entities/{slug}/connections")
def list_connections(
    service: TheService, tracked: TheEntity, view: AnyView, paging: ThePage
) -> Page[connections.Connection]:
    """Who shares its events. Give a `name` as `with` to get those events."""
    return paging.cut(connections.look(service, tracked, view)[0])


@router.get("/mutes")
def list_mutes(service: TheService, paging: ThePage, name: Name = "") -> Page[Mute]:
    """Those for all names and, with a `name`, those for it alone."""
    found = muting.muted(service, _named(service, name))
    return paging.cut([Mute(outlet=one, name="" if for_all else name) for one, for_all in found])


@router.post("/mutes")
def mute_outlet(service: TheService, mute: Mute) -> Mute:
    """Its articles are no longer quoted or counted. It has acted when the reply comes."""
    outlet = muting.mute(service, mute.outlet, _named(service, mute.name))
    return Mute(outlet=outlet, name=mute.name)


@router.delete("/mutes", status_code=204)
def unmute_outlet(service: TheService, outlet: Search, name: Name = "") -> None:
    muting.unmute(service, outlet, _named(service, name))


def _named(service: Service, name: str) -> Tracked | None:
    return tracking.find(service, name) if name.strip() else None
