"""The blind comparison of the filter with chance."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from pydantic import Field

from timelines.desk import comparing
from timelines.web.api.shapes import Input
from timelines.web.context import COSTLY, TheEntity, TheService

router = APIRouter(tags=["A/B test"])


class Vote(Input):
    draw: int = Field(ge=1, le=comparing.MAX_DRAW)
    choice: comparing.Choice


@router.get("/entities/{slug}/comparison", dependencies=COSTLY)
def get_comparison(
    service: TheService,
    tracked: TheEntity,
    draw: Annotated[
        int | None, Query(ge=1, le=comparing.MAX_DRAW, description="Repeats an earlier pair.")
    ] = None,
) -> comparing.Pair:
    """A timeline from the filter's choice of articles and one from a random choice, shuffled."""
    return comparing.pair(service, tracked, draw)


@router.post("/entities/{slug}/votes", status_code=201)
def add_vote(service: TheService, tracked: TheEntity, vote: Vote) -> comparing.Result:
    if not comparing.vote(service, tracked, vote.draw, vote.choice):
        raise HTTPException(409, "That pair has its vote already.")
    return comparing.result(service)


@router.get("/votes")
def get_votes(service: TheService) -> comparing.Result:
    return comparing.result(service)
