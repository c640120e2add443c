"""The archive: search, stored articles, a query's timeline, connections, and muted outlets."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import Field

from summarize import Entry
from timelines.corrections import muting
from timelines.names import Tracked, tracking
from timelines.reading import research
from timelines.searching import connections, finding, queries
from timelines.service import Service
from timelines.web.access import owner_only, spending_of
from timelines.web.api.sending import FORMATS, TheSending, as_file
from timelines.web.api.shapes import MAX_PAGE, Input, Line, Named, Page, Shape, ThePage, described
from timelines.web.api.timelines import Timeline
from timelines.web.context import COSTLY, Offset, Search, TheEntity, ThePeriod, TheService
from timelines.web.viewing import QUERY_HELP, AnyView

router = APIRouter(tags=["Research"], dependencies=COSTLY)

Words = Annotated[Search, Query(description=QUERY_HELP)]
Name = Annotated[str, Query(description="Only for this followed name or slug.")]
Outlet = Annotated[
    Search, Query(description="A publisher's name, or a host such as `news.example`.")
]

described(connections.Connection)


class Hit(Shape):
    """An article that a search found."""

    url: str
    """Its address, if it has one."""
    title: str
    """Its headline."""
    outlet: str
    """The site that it was found on."""
    publisher: str
    """Who published it, as a source has it."""
    published: str
    """When it was published, in ISO 8601."""
    snippet: str
    """A short passage of its text, around the words."""
    marks: list[list[int]]
    """Where each of the words starts and ends in `snippet`, as a pair of offsets."""
    key: str
    """The key that opens the stored article."""


@dataclass(frozen=True, kw_only=True)
class FoundEntry(Entry):
    """An event that a search found."""

    entity: Named
    """The followed name whose event it is."""


class Found(Shape):
    """What a search found."""

    total: int
    """How many articles meet the query."""
    is_estimate: bool
    """Whether `total` is an estimate, as it is on PostgreSQL for a common phrase."""
    texts_gone: int
    """How many stored articles were not searched, because `text_days` deleted their text."""
    articles: list[Hit]
    """One page of those articles."""
    entries: list[FoundEntry]
    """The events that meet the query. They come only with the first page."""


class StoredArticle(Shape):
    """An article as it was read."""

    url: str
    """Its address, if it has one."""
    title: str
    """Its headline."""
    outlet: str
    """The site that it was found on."""
    publisher: str
    """Who published it, as a source has it."""
    published: str
    """When it was published, in ISO 8601."""
    text: str
    """Its whole text."""


class SideBySide(Shape):
    """The same view of several names."""

    timelines: list[Timeline]
    """A timeline for each name, in the order asked for."""


class FollowQuery(Input):
    """A query to follow."""

    q: Line
    """The query, as for a search."""
    together: Line = Field("", alias="with")
    """Only events shared with this name."""
    match: Line = ""
    """Only events that meet this further query."""
    type: Line = ""
    """Only events of this type."""
    outlet: Line = ""
    """Only this host's articles."""


class Following(Shape):
    """The name under which a query is followed."""

    entity: Named
    """Its title and slug."""
    exact: bool
    """It is false if the query was only a name that is followed already."""


class Mute(Input):
    """An outlet whose articles are neither quoted nor counted."""

    outlet: Line
    """A publisher's name, or a host such as `news.example`."""
    name: Line = ""
    """The followed name or slug for which it is muted. Empty means all names."""


@router.get("/search", response_model=Found, responses={200: {"content": {"text/csv": {}}}})
def search(
    service: TheService,
    period: ThePeriod,
    q: Words = "",
    name: Name = "",
    outlet: Outlet = "",
    order: Annotated[finding.Order, Query(description="Which articles come first.")] = "best",
    limit: Annotated[
        int, Query(ge=1, le=MAX_PAGE, description="The most articles on a page.")
    ] = 20,
    offset: Offset = 0,
    format: Annotated[
        Literal["json", "csv"], Query(description="With `csv`, a file of the page's articles.")
    ] = "json",
) -> Response:
    """Searches the text of the stored articles, and the events of the followed names."""
    scope: dict[str, Any] = {"name": _named(service, name), "outlet": outlet} | vars(period)
    found = finding.search(
        service, q, order=order, limit=limit, offset=offset, with_events=format == "json", **scope
    )
    return JSONResponse(found.to_json()) if format == "json" else as_file(found, "search", format)


@router.get("/archive/{key}")
async def get_stored_article(
    request: Request,
    service: TheService,
    key: Annotated[str, Path(description="The `key` that a search gave.")],
) -> StoredArticle:
    """Gives an article as it was read. With `public_reading`, it needs the main token."""
    if service.settings.public_reading:
        await owner_only(request)
    one = await run_in_threadpool(finding.stored_article, service, key)
    fields = {name: getattr(one, name) for name in ("url", "title", "outlet", "publisher", "text")}
    return StoredArticle(published=one.published.isoformat(), **fields)


@router.get("/timeline", response_model=Timeline, responses=FORMATS)
def get_query_timeline(
    service: TheService, view: AnyView, sending: TheSending, q: Words = ""
) -> Response:
    """Writes a timeline from the articles that a query finds."""
    return sending.one(queries.look(service, q, view, spending=spending_of(sending.request)))


@router.post("/timeline/follow")
def follow_query(service: TheService, asked: FollowQuery) -> Following:
    """Follows a query under a title of its own."""
    tracked, exact = queries.follow_query(service, asked.q, **asked.model_dump(exclude={"q"}))
    return Following(entity=Named(slug=tracked.slug, name=tracked.name), exact=exact)


@router.get("/side-by-side", response_model=SideBySide, responses=FORMATS)
def get_side_by_side(
    service: TheService,
    view: AnyView,
    sending: TheSending,
    name: Annotated[list[str], Query(description="A followed name, or its slug.")],
) -> Response:
    """Gives the same view of several names as one document, which is never cut into pages."""
    return sending.several(research.side_by_side(service, name, view))


@router.get("/entities/{slug}/connections")
def list_connections(
    service: TheService, tracked: TheEntity, view: AnyView, paging: ThePage
) -> Page[connections.Connection]:
    """Lists who shares a name's events, whatever `length` and `all` are."""
    return paging.cut(connections.look(service, tracked, view)[0])


@router.get("/mutes")
def list_mutes(service: TheService, paging: ThePage, name: Name = "") -> Page[Mute]:
    """Lists the outlets muted for all names and, with `name`, those muted for it alone."""
    found = muting.muted(service, _named(service, name))
    return paging.cut([Mute(outlet=one, name="" if for_all else name) for one, for_all in found])


@router.post("/mutes")
def mute_outlet(service: TheService, mute: Mute) -> Mute:
    """Mutes an outlet. The timelines have changed when the reply comes."""
    outlet = muting.mute(service, mute.outlet, _named(service, mute.name))
    return Mute(outlet=outlet, name=mute.name)


@router.delete("/mutes", status_code=204)
def unmute_outlet(service: TheService, outlet: Outlet, name: Name = "") -> None:
    """Takes back the muting of an outlet."""
    muting.unmute(service, outlet, _named(service, name))


def _named(service: Service, name: str) -> Tracked | None:
    return tracking.find(service, name) if name.strip() else None
