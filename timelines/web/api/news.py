"""Entries across entities: search, and the brief."""

from typing import Annotated, Any, get_args

from fastapi import APIRouter, Query, Request, Response

from summarize import Entry
from summarize.adverse.findings import Finding
from timelines.formats.briefs import BriefFormat, render_brief
from timelines.formats.files import MEDIA_TYPES
from timelines.updates import news
from timelines.web.api.sending import as_file
from timelines.web.api.shapes import Named, News, Page, Shape, ThePage, news_of
from timelines.web.briefing import brief_for
from timelines.web.context import COSTLY, DAY_HELP, Search, Tag, TheService

router = APIRouter(tags=["News"])

_OTHER_FORMATS: dict[str, Any] = {MEDIA_TYPES[name]: {} for name in get_args(BriefFormat)}


class Corrected(Shape):
    """An announced entry that no longer stands as it was sent."""

    entity: Named
    """The name that it was announced for."""
    announced: Entry
    """The entry as it was announced."""
    now: Entry | None
    """The entry as it now reads. It is null if the entry was withdrawn."""


class Flagged(Shape):
    """A finding in the period's articles."""

    entity: Named
    """The name that it counts against."""
    learned: str
    """When its first article of the period was learned of, in ISO 8601."""
    finding: Finding
    """What counts against the name. It may tell of an older matter."""


class Quiet(Shape):
    """A name that had no event in the period."""

    entity: Named
    """Which name it is."""
    seen: int
    """How many of the period's articles named it."""
    rejected: int
    """How many of those were rejected."""
    may_have_lesser: bool
    """Whether the brief had no room to look for its lesser events."""
    unread: int
    """How many of those that named it could not be read."""


class FailingSource(Shape):
    """A source that cannot be read."""

    url: str
    """Its address. Only the owner sees more than the host."""
    error: str
    """What went wrong. Only the owner sees the cause."""


class Brief(Shape):
    """All that was learned in a period."""

    since: str
    """When the period began, in ISO 8601."""
    until: str | None
    """When it ended, if it does not reach to now."""
    tag: str | None
    """The tag that the brief is limited to, if any."""
    articles: int
    """How many articles were learned of in the period, on any subject."""
    outlets: int
    """How many outlets they are from."""
    foreign: int
    """How many of them are in a language that is not read."""
    is_behind: bool
    """Whether articles still wait to be read, so that news may be missing."""
    findings: list[Flagged]
    """What counts against a name in those articles, the gravest first."""
    events: list[News]
    """The events that were learned of, most important first."""
    lesser: list[News]
    """A few minor events of each name that has none in `events`."""
    corrections: list[Corrected]
    """The announcements that were corrected or withdrawn."""
    quiet: list[Quiet]
    """The names that had no event."""
    failing_sources: list[FailingSource]
    """The sources that are failing now."""


@router.get("/entries", dependencies=COSTLY)
def search_entries(
    service: TheService, paging: ThePage, q: Search = "", tag: Tag = ""
) -> Page[News]:
    """Lists the entries of all standing timelines that meet a query, latest first."""
    found, total = news.search(service, q, tag, paging.limit, paging.offset)
    return paging.page([news_of(one) for one in found], total)


@router.get(
    "/brief",
    response_model=Brief,
    responses={200: {"content": _OTHER_FORMATS}},
    dependencies=COSTLY,
)
def get_brief(
    request: Request,
    service: TheService,
    since: Annotated[
        str, Query(description=f"When the period begins, or else a week before its end. {DAY_HELP}")
    ] = "",
    until: Annotated[str, Query(description="Its last day, written the same way.")] = "",
    tag: Tag = "",
    format: Annotated[BriefFormat, Query(description="The reply's format.")] = "json",
    download: Annotated[
        bool, Query(description="Whether to send a file. A CSV then suits Excel.")
    ] = False,
) -> Response:
    """Gives all that was learned since a day, with any corrections and the names with no news."""
    brief = brief_for(request, service, since, until, tag)
    if download or format == "docx":
        return as_file(brief, "brief", format)
    return Response(render_brief(brief, format), media_type=MEDIA_TYPES[format])
