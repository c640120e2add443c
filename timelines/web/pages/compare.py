"""The A/B page."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from newstext import Problem
from timelines.desk import comparing
from timelines.web.access import is_owner
from timelines.web.context import COSTLY, TheEntity, TheService, tracked_as
from timelines.web.rendering import go_to, link, render

router = APIRouter()


@router.get("/compare", dependencies=COSTLY)
def compare_page(request: Request, service: TheService, entity: str = "") -> Response:
    pair, error = None, ""
    if is_owner(request):
        tracked = tracked_as(service, entity) if entity else comparing.any_entity(service)
        try:
            pair = tracked and comparing.pair(service, tracked)
        except Problem as problem:
            error = str(problem)
    return render(request, "compare.html", pair=pair, result=comparing.result(service), error=error)


@router.post("/entities/{slug}/votes")
def vote(
    service: TheService,
    tracked: TheEntity,
    draw: Annotated[int, Form(ge=1, le=comparing.MAX_DRAW)],
    choice: Annotated[comparing.Choice, Form()],
    entity: Annotated[str, Form()] = "",
) -> Response:
    counted = comparing.vote(service, tracked, draw, choice)
    letter = "A" if comparing.filter_side(draw) == "left" else "B"
    outcome = "Your vote is counted." if counted else "That pair had its vote already."
    return go_to(link("/compare", entity=entity), f"{outcome} {letter} was the filter's choice.")
