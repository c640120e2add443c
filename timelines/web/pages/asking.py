"""The page that answers a question."""

from fastapi import APIRouter, Request, Response

from newstext import Problem
from timelines.errors import Unavailable
from timelines.names import catalog
from timelines.searching import asking
from timelines.web.context import COSTLY, Search, TheService
from timelines.web.pages.searching import MOST_NAMES_LISTED
from timelines.web.rendering import render

router = APIRouter(dependencies=COSTLY)


@router.get("/ask")
def ask_page(
    request: Request, service: TheService, question: str = "", name: Search = ""
) -> Response:
    answer, error = None, ""
    try:
        answer = asking.ask(service, question, name.strip()) if question.strip() else None
    except Unavailable:
        raise
    except Problem as problem:
        error = str(problem)
    followed = catalog.page(service, "", "", MOST_NAMES_LISTED)[0]
    shown = {"answer": answer, "followed": followed, "longest": asking.MAX_QUESTION_LENGTH}
    return render(request, "ask.html", 422 if error else 200, error=error, **shown)
