"""Questions, answered from the archive."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from summarize import Source
from timelines.searching import asking
from timelines.web.api.shapes import Shape, described
from timelines.web.context import COSTLY, Search, TheService

router = APIRouter(tags=["Research"], dependencies=COSTLY)


@dataclass(frozen=True, kw_only=True)
class Excerpt(Source):
    """A sentence or a headline that may answer a question."""

    key: str
    """The key that opens the stored article."""


described(Source, Excerpt)


class Answer(Shape):
    """What the archive says to a question."""

    answer: str | None
    """The editor's short answer. It is null without one, or if the archive has none."""
    sources: list[Excerpt]
    """The best sentences. Those that the answer rests on come first."""
    note: str
    """How to take the reply, in words for its reader."""


@router.get("/ask", response_model=Answer)
def ask(
    service: TheService,
    q: Annotated[str, Query(description="The question, in plain words.")],
    name: Annotated[Search, Query(description="Whom it is about, followed or not.")] = "",
) -> Response:
    """Gives the sentences that best answer a question."""
    return JSONResponse(asking.ask(service, q, name.strip()).to_json())
