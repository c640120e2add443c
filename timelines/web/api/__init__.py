"""Names, timelines, articles, sources and alerts, for programs.

Send the token, if one is set, as `Authorization: Bearer TOKEN`. A list comes a page at a time,
with the address of the `next`. Every read has an `ETag`, and answers `If-None-Match` with 304.
Every failure has one shape: `{"error": {"status", "code", "message"}}`.
"""

from fastapi import APIRouter, Depends
from fastapi.security import HTTPBearer

from timelines.web.api import (
    articles,
    asking,
    entities,
    events,
    imports,
    mail,
    news,
    operating,
    research,
    screening,
    timelines,
    votes,
)
from timelines.web.api.shapes import Failure

PREFIX = "/api/v1"

router = APIRouter(
    prefix=PREFIX,
    # Only for the description: `RequestGuard` checks the token.
    dependencies=[Depends(HTTPBearer(auto_error=False))],
    responses={
        "4XX": {"model": Failure, "description": "Refused; the message says why."},
        503: {"model": Failure, "description": "The store or the stream is down."},
    },
)
_READING = (entities, timelines, articles, research, screening, asking)
for area in (*_READING, imports, news, events, mail, operating, votes):
    router.include_router(area.router)
