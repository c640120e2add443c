"""Entries across entities: search, and the brief."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from summarize import Entry
from timelines.desk import news
from timelines.formats import MEDIA_TYPES
from timelines.formats.briefs import BriefFormat, render_brief
from timelines.web.api.shapes import Named, News, Page, ThePage, news_of
from timelines.web.briefing import brief_for
from timelines.web.context import COSTLY, DAY_HELP, Search, Tag, TheService

router = APIRouter(tags=["News"])

_OTHER_FORMATS: dict[str, Any] = {MEDIA_TYPES[name]: {} for name in ("text", "markdown", "csv")}


class Corrected(BaseModel):
    entity: Named
    announced: Entry
    now: Entry | None


class Quiet(BaseModel):
    entity: Named
    seen: int
    rejected: int


class FailingSource(BaseModel):
    url: str
    error: str


class Brief(BaseModel):
    since: str
    tag: str | None
    articles: int
    events: list[News]
    corrections: list[Corrected]
    quiet: list[Quiet]
    failing_sources: list[FailingSource]


@router.get("/entries", dependencies=COSTLY)
def search_entries(
    service: TheService, paging: ThePage, q: Search = "", tag: Tag = ""
) -> Page[News]:
    """The entries of all standing timelines that meet a query, latest first."""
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
    since: Annotated[str, Query(description=DAY_HELP)] = "7d",
    tag: Tag = "",
    format: BriefFormat = "json",
    download: Annotated[bool, Query(description="Begin a CSV as Excel needs it.")] = False,
) -> Response:
    """All that was learned since a day, most important first, with corrections and silences."""
    text = render_brief(brief_for(request, service, since, tag), format)
    mark = "\ufeff" if download and format == "csv" else ""
    return Response(mark + text, media_type=MEDIA_TYPES[format])
