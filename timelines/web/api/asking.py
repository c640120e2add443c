"""Questions, answered from the archive."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from summarize import Source
from timelines.searching import asking
from timelines.web.access import is_owner
from timelines.web.api.shapes import Input, Line, Shape, described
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
    cited: int
    """How many of the first `sources` the answer rests on."""
    note: str
    """How to take the reply, in words for its reader."""
    editor: asking.Editing
    """What became of the editor's answer. With `none`, it found that the archive has none."""
    estimate: str
    """While the editor is `unasked`, what would be sent to it first. A short check may follow."""


class Question(Input):
    """A question for the editor."""

    q: Line
    """The question, in plain words."""
    name: Line = ""
    """Whom it is about, followed or not."""


@router.get("/ask", response_model=Answer)
def ask(
    request: Request,
    service: TheService,
    q: Annotated[str, Query(description="The question, in plain words.")],
    name: Annotated[Search, Query(description="Whom it is about, followed or not.")] = "",
) -> Response:
    """Gives the sentences that best answer a question, and the editor's answer if it has come."""
    inquiry = asking.Inquiry(service, q, name.strip())
    return JSONResponse(
        (inquiry.seen_through() if is_owner(request) else inquiry.answer()).to_json()
    )


@router.post("/ask", response_model=Answer)
def ask_the_editor(service: TheService, asked: Question) -> Response:
    """Queues a question for the editor. Repeat it, or the GET, while `editor` is `waiting`."""
    return JSONResponse(asking.Inquiry(service, asked.q, asked.name).answer("queue").to_json())
