"""Posting articles, and the verdicts on those that name an entity."""

import datetime
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool

from ingest.files import article_from_fields
from ingest.files.json_rows import posted_rows
from ingest.files.rows import BadRow
from newstext import Problem
from timelines.corrections import adding
from timelines.names import coverage, explaining
from timelines.names.explaining import Explanation
from timelines.service import Service
from timelines.web.api.shapes import Input, Page, Shape, ThePage, described
from timelines.web.context import COSTLY, Id, TheEntity, ThePeriod, TheService

MAX_ARTICLES = 10_000

router = APIRouter(tags=["Articles"])

described(coverage.Judged, Explanation)


class NewArticle(Shape):
    """An article to post. The other spellings of an imported row work too."""

    text: str
    """Its text. HTML becomes plain paragraphs."""
    published: str
    """The day or time of publication, best in ISO 8601 with the publisher's UTC offset."""
    url: str = ""
    """Its address. A later article at the same address replaces this one."""
    title: str = ""
    """Its headline."""
    source: str = ""
    """The name of its outlet."""


_EXAMPLE = {
    "text": "Nora Halvane resigned on Tuesday as chief engineer of the harbour.",
    "published": "2025-03-04T18:30:00+01:00",
    "url": "https://news.example/halvane-resigns",
    "title": "Harbour engineer resigns",
}
# It only describes. The body is read as an imported file is, so that one bad row fails alone.
_ARTICLE = NewArticle.model_json_schema()
_SHAPE = {"anyOf": [_ARTICLE, {"type": "array", "items": _ARTICLE}], "examples": [_EXAMPLE]}
_BODY = {"required": True, "content": {"application/json": {"schema": _SHAPE}}}


class Refused(Shape):
    """A posted article that could not be taken."""

    index: int
    """Its place in the posted list, from 0."""
    cause: str
    """What is wrong with it."""


class Receipt(Shape):
    """What became of the posted articles."""

    queued: int
    """How many were put on the stream."""
    refused: list[Refused]
    """Those that were not."""


class Mark(Input):
    """Your own verdict on an article."""

    relevant: bool | None
    """True pins its event, false stops it being quoted, and null leaves it to the filter."""


class DayCount(Shape):
    """The articles of one day that name an entity."""

    day: datetime.date
    """The day on which they were published."""
    articles: int
    """How many there are."""
    accepted: int
    """How many of them are accepted."""


@router.post("/articles", status_code=202, openapi_extra={"requestBody": _BODY})
async def post_articles(request: Request, service: TheService) -> Receipt:
    """Queues one article or a list of them. A bad one is reported and the rest go in; if none is
    good, the request fails. Posting an article twice does no harm.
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
    # Of two versions in one post, the later wins.
    now, tick = service.clock(), timedelta(microseconds=1)
    service.submit(replace(one, seen=now + place * tick) for place, one in enumerate(good))
    return Receipt(queued=len(good), refused=refused)


@router.get("/entities/{slug}/articles")
def list_articles(
    service: TheService,
    tracked: TheEntity,
    period: ThePeriod,
    paging: ThePage,
    verdict: Annotated[
        coverage.Verdict, Query(description="Which to list. Those `marked` have your own verdict.")
    ] = "all",
) -> Page[coverage.Judged]:
    """Lists the articles that name an entity, newest first."""
    days = period.since, period.until
    found = coverage.judged(service, tracked, verdict, days, paging.limit, paging.offset)
    return paging.page(*found)


@router.get("/entities/{slug}/articles/{article}", dependencies=COSTLY)
def explain_article(service: TheService, tracked: TheEntity, article: Id) -> Explanation:
    """Says why an article was accepted or rejected."""
    return explaining.explain(service, tracked, article)


@router.put("/entities/{slug}/articles/{article}", status_code=204, dependencies=COSTLY)
def mark_article(service: TheService, tracked: TheEntity, article: Id, mark: Mark) -> None:
    """Overrules the filter on one article. The timeline has changed when the reply comes."""
    adding.mark_article(service, tracked, article, mark.relevant)


@router.get("/entities/{slug}/why", dependencies=COSTLY)
def explain_address(
    service: TheService,
    tracked: TheEntity,
    url: Annotated[str, Query(description="The article's address.")],
) -> Explanation:
    """Says why the article at an address was accepted or rejected, or that it was never seen."""
    return explaining.explain_url(service, tracked, url)


@router.get("/entities/{slug}/coverage")
def get_coverage(
    service: TheService, tracked: TheEntity, period: ThePeriod, paging: ThePage
) -> Page[DayCount]:
    """Counts the articles that name an entity, for each day that has any."""
    counts = coverage.by_day(service, [tracked], period.since, period.until)[tracked.slug]
    return paging.cut([DayCount(day=day, **count._asdict()) for day, count in counts.items()])
