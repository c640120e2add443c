"""The page that answers a question."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from newstext import Problem
from timelines.errors import Unavailable
from timelines.names import catalog
from timelines.searching import asking
from timelines.web.access import is_owner
from timelines.web.context import COSTLY, Search, TheService
from timelines.web.pages.searching import MOST_NAMES_LISTED
from timelines.web.rendering import go_to, link, render
from timelines.writing.editor.choice import chosen

router = APIRouter(dependencies=COSTLY)


@router.get("/ask")
def ask_page(
    request: Request, service: TheService, question: str = "", name: Search = ""
) -> Response:
    answer, error = None, ""
    try:
        if question.strip():
            inquiry = asking.Inquiry(service, question, name.strip())
            answer = inquiry.seen_through() if is_owner(request) else inquiry.answer()
    except Unavailable:
        raise
    except Problem as problem:
        error = str(problem)
    followed = catalog.page(service, "", "", MOST_NAMES_LISTED)[0]
    shown = {"answer": answer, "followed": followed, "longest": asking.MAX_QUESTION_LENGTH}
    return render(
        request, "ask.html", 422 if error else 200, error=error, editor=chosen(service), **shown
    )


@router.post("/ask")
def ask_the_editor(
    service: TheService, question: Annotated[str, Form()] = "", name: Annotated[str, Form()] = ""
) -> Response:
    asking.Inquiry(service, question, name.strip()).answer("queue")
    return go_to(link("/ask", question=question, name=name))
