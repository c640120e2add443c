"""Subscriptions: server-sent events and webhooks."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from timelines.alerts import webhooks
from timelines.desk.changes import Interest, Type
from timelines.web.access import owner_only
from timelines.web.api.shapes import Input, Line, Lines, Page, ThePage
from timelines.web.context import MAX_ID, Id, TheService, tracked_as

MAX_CHOSEN = 500
EVENT_STREAM = "text/event-stream"

router = APIRouter(tags=["Subscriptions"])


class NewWebhook(Input):
    url: Line
    entities: Lines = Field([], description="Slugs or names. With no tag either, all count.")
    tags: Lines = Field([], description="Any entity with one of these counts too.")
    types: list[Type] = Field([], max_length=10, description="Without any, the three of alerts.")
    importance: float = Field(0, ge=0, le=1, description="The least that an entry must have.")
    slack: bool = Field(False, description="Send a body that Slack can show.")


class Secret(BaseModel):
    id: int
    secret: str = Field(description="Signs each delivery. It is never shown again.")


@router.get("/events", response_class=Response, responses={200: {"content": {EVENT_STREAM: {}}}})
async def stream_events(
    request: Request,
    service: TheService,
    entity: Annotated[tuple[str, ...], Query(max_length=MAX_CHOSEN, description="Slugs.")] = (),
    tag: Annotated[tuple[str, ...], Query(max_length=MAX_CHOSEN, description="Tags.")] = (),
    type: Annotated[tuple[Type, ...], Query(description="Types of event.")] = (),
    importance: Annotated[float, Query(ge=0, le=1, description="The least for an entry.")] = 0,
    after: Annotated[int | None, Query(ge=0, le=MAX_ID, description="An event's id.")] = None,
    last_event_id: Annotated[int | None, Header(ge=0, le=MAX_ID)] = None,
) -> Response:
    """Events as they happen, of the chosen entities and tags or else of all. `Last-Event-ID`,
    or else `after`, resumes without a gap. The event `reset` says that this was not possible.
    """
    last = after if last_event_id is None else last_event_id
    slugs = frozenset(slug for given in entity for slug in given.split(",") if slug)
    if last is None:  # one that resumes may be owed the news that its entity was dropped
        slugs = await run_in_threadpool(
            lambda: frozenset(tracked_as(service, slug).slug for slug in slugs)
        )
    interest = Interest(slugs, frozenset(filter(None, tag)), frozenset(type), importance)
    is_admitted = partial(request.app.state.keys.still_admits, request)
    stream = await request.app.state.broadcast.subscribe(interest, last, is_admitted)
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store"}
    return StreamingResponse(
        () if request.scope.get("head") else stream, 200, headers, EVENT_STREAM
    )


@router.get("/webhooks", dependencies=[Depends(owner_only)])
def list_webhooks(service: TheService, paging: ThePage) -> Page[webhooks.Subscription]:
    return paging.cut(webhooks.subscriptions(service))


@router.post("/webhooks", status_code=201)
def add_webhook(service: TheService, new: NewWebhook) -> Secret:
    """Send events from now on to an address, signed as Standard Webhooks."""
    chosen = new.model_dump(exclude={"entities"})
    made, secret = webhooks.add(service, names=new.entities, **chosen)
    return Secret(id=made, secret=secret)


@router.delete("/webhooks/{webhook}", status_code=204)
def remove_webhook(service: TheService, webhook: Id) -> None:
    webhooks.remove(service, webhook)


@router.post("/webhooks/{webhook}/retry", status_code=202, response_class=Response)
def retry_webhook(service: TheService, webhook: Id) -> None:
    """Enable it again, and try at once all that it is owed."""
    webhooks.retry(service, webhook)
