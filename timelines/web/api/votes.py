"""The blind comparison of the filter with chance."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from pydantic import Field

from timelines import abtest
from timelines.web.api.shapes import Input, described
from timelines.web.context import COSTLY, TheEntity, TheService

router = APIRouter(tags=["A/B test"])

described(abtest.Pair, abtest.Result)


class Vote(Input):
    """A vote on a pair of timelines."""

    draw: int = Field(ge=1, le=abtest.MAX_DRAW)
    """The pair's `draw`."""
    choice: abtest.Choice
    """The better timeline."""


@router.get("/entities/{slug}/comparison", dependencies=COSTLY)
def get_comparison(
    service: TheService,
    tracked: TheEntity,
    draw: Annotated[
        int | None,
        Query(
            ge=1,
            le=abtest.MAX_DRAW,
            description="The `draw` of an earlier pair, to get it again.",
        ),
    ] = None,
) -> abtest.Pair:
    """Gives two timelines to compare, without saying which is from the filter's choice."""
    return abtest.pair(service, tracked, draw)


@router.post("/entities/{slug}/votes", status_code=201)
def add_vote(service: TheService, tracked: TheEntity, vote: Vote) -> abtest.Result:
    """Counts a vote. A pair takes only one."""
    if not abtest.vote(service, tracked, vote.draw, vote.choice):
        raise HTTPException(409, "That pair has its vote already.")
    return abtest.result(service)


@router.get("/votes")
def get_votes(service: TheService) -> abtest.Result:
    """Gives the votes so far."""
    return abtest.result(service)
