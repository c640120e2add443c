"""Posting articles, and the verdicts on those that name an entity."""

import datetime
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from ingest.files import article_from_fields
from ingest.json_rows import posted_rows
from ingest.rows import BadRow
from newstext import Problem
from timelines.desk import adding
from timelines.names import coverage, explaining
from timelines.names.explaining import Explanation
from timelines.service import Service
from timelines.web.api.shapes import Input, Page, ThePage
from timelines.web.context import COSTLY, Id, TheEntity, ThePeriod, TheService

MAX_ARTICLES = 10_000

router = APIRouter(tags=["Articles"])

_EXAMPLE = {
    "text": "Nora Halvane resigned on Tuesday as chief engineer of the harbour.",
    "published": "2025-03-04T18:30:00+01:00",
    "url": "https://news.example/halvane-resigns",
    "title": "Harbour engineer resigns",
}
_SHAPE = {"anyOf": [{"type": "object"}, {"type": "array", "items": {}}], "examples": [_EXAMPLE]}
_BODY = {"required": True, "content": {"application/json": {"schema": _SHAPE}}}


class Refused(BaseModel):
    index: int = Field(description="Its place in the list, from 0.")
    cause: str


class Receipt(BaseModel):
    queued: int
    refused: list[Refused]


class Mark(Input):
    relevant: bool | None = Field(description="Null leaves the verdict to the filter again.")


class DayCount(BaseModel):
    day: datetime.date
    articles: int
    accepted: int


@router.post("/articles", status_code=202, openapi_extra={"requestBody": _BODY})
async def post_articles(request: Request, service: TheService) -> Receipt:
    """One article or a list. Each has `text` and `published`, and may have `url`, `title` and
    `source`. A bad one is reported and the rest go in. Posting one twice does no harm.
    """
    return await run_in_threadpool(_take, service, await request.body())


def _take(service: Service, body: bytes) -> Receipt:
    rows = list(islice(posted_rows(body), MAX_ARTICLES + 1))
    if len(rows) > MAX_ARTICLES:
        raise Problem(f"Post at most {MAX_ARTICLES:,} articles at a time.")
    good, refused = [], []
    for index, row in enumerate(rows):
        try:
            if isinstance(row, BadRow):
                raise Problem(row.cause)
            good.append(article_from_fields(row.value))
        except Problem as problem:
            cause = str(problem).encode(errors="replace").decode()
            refused.append(Refused(index=index, cause=cause))
    if refused and not good:
        raise Problem(f"No article was taken. The first: {refused[0].cause}.")
    service.submit(good)
    return Receipt(queued=len(good), refused=refused)


@router.get("/entities/{slug}/articles")
def list_articles(
    service: TheService,
    tracked: TheEntity,
    period: ThePeriod,
    paging: ThePage,
    verdict: coverage.Verdict = "all",
) -> Page[coverage.Judged]:
    """The articles that name it, newest first."""
    days = period.since, period.until
    found = coverage.judged(service, tracked, verdict, days, paging.limit, paging.offset)
    return paging.page(*found)


@router.get("/entities/{slug}/articles/{article}", dependencies=COSTLY)
def explain_article(service: TheService, tracked: TheEntity, article: Id) -> Explanation:
    """Why it was accepted or rejected."""
    return explaining.explain(service, tracked, article)


@router.put("/entities/{slug}/articles/{article}", status_code=204, dependencies=COSTLY)
def mark_article(service: TheService, tracked: TheEntity, article: Id, mark: Mark) -> None:
    """Overrule the filter. The timeline has changed when the reply comes."""
    adding.mark_article(service, tracked, article, mark.relevant)


@router.get("/entities/{slug}/why", dependencies=COSTLY)
def explain_address(
    service: TheService,
    tracked: TheEntity,
    url: Annotated[str, Query(description="The article's address.")],
) -> Explanation:
    """Why the article at an address was accepted or rejected, or that it was never seen."""
    return explaining.explain_url(service, tracked, url)


@router.get("/entities/{slug}/coverage")
def get_coverage(
    service: TheService, tracked: TheEntity, period: ThePeriod, paging: ThePage
) -> Page[DayCount]:
    """How many articles named it on each day that any did."""
    counts = coverage.by_day(service, [tracked], period.since, period.until)[tracked.slug]
    return paging.cut([DayCount(day=day, **count._asdict()) for day, count in counts.items()])
