"""The A/B page."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from newstext import Problem
from timelines import abtest
from timelines.web.access import is_owner
from timelines.web.context import COSTLY, TheEntity, TheService, tracked_as
from timelines.web.rendering import go_to, link, render

router = APIRouter()


@router.get("/compare", dependencies=COSTLY)
def compare_page(request: Request, service: TheService, entity: str = "") -> Response:
    pair, error = None, ""
    if is_owner(request):
        tracked = tracked_as(service, entity) if entity else abtest.any_entity(service)
        try:
            pair = tracked and abtest.pair(service, tracked)
        except Problem as problem:
            error = str(problem)
    return render(request, "compare.html", pair=pair, result=abtest.result(service), error=error)


@router.post("/entities/{slug}/votes")
def vote(
    service: TheService,
    tracked: TheEntity,
    draw: Annotated[int, Form(ge=1, le=abtest.MAX_DRAW)],
    choice: Annotated[abtest.Choice, Form()],
    entity: Annotated[str, Form()] = "",
) -> Response:
    abtest.vote(service, tracked, draw, choice)
    # No letter is named, since the next pair is shown beside this.
    kind = "the filter's timeline" if choice == abtest.filter_side(draw) else "the random one"
    chosen = "neither timeline" if choice == "neither" else kind
    notice = f"In the last pair, on {tracked.name}, you chose {chosen}. A pair counts once."
    return go_to(link("/compare", entity=entity), notice)
