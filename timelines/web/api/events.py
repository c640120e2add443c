"""Subscriptions: server-sent events and webhooks."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import Field

from timelines.alerts import sending, webhooks
from timelines.updates.changes import Interest, Type
from timelines.web.access import owner_only
from timelines.web.api.shapes import Input, Line, Lines, Page, Shape, ThePage, described
from timelines.web.context import MAX_ID, Id, TheService, tracked_as

MAX_CHOSEN = 500
EVENT_STREAM = "text/event-stream"

router = APIRouter(tags=["Subscriptions"])

described(webhooks.Subscription)


class NewWebhook(Input):
    """An address to send events to, and which events it wants."""

    url: Line
    """The address. A private one must be in the setting `allowed_hosts`."""
    entities: Lines = Field([])
    """The slugs or names whose events it gets. With no tag either, it gets those of all."""
    tags: Lines = Field([])
    """It also gets the events of any name with one of these tags."""
    types: list[Type] = Field([], max_length=10)
    """The types of event to send. With none, it gets `announced`, `corrected` and `withdrawn`."""
    importance: float = Field(0, ge=0, le=1)
    """The least importance that an entry must have."""
    slack: bool = False
    """Whether to send a body that Slack can show."""
    label: Line = ""
    """What lists and checks call it."""


class Secret(Shape):
    """A webhook that has just been added."""

    id: int
    """Its number."""
    secret: str
    """The key with which each delivery is signed. No list shows it, so keep it."""


@router.get("/events", response_class=Response, responses={200: {"content": {EVENT_STREAM: {}}}})
async def stream_events(
    request: Request,
    service: TheService,
    entity: Annotated[
        tuple[str, ...],
        Query(max_length=MAX_CHOSEN, description="Only the events of the name with this slug."),
    ] = (),
    tag: Annotated[
        tuple[str, ...],
        Query(max_length=MAX_CHOSEN, description="Only the events of names with this tag."),
    ] = (),
    type: Annotated[tuple[Type, ...], Query(description="Only events of this type.")] = (),
    importance: Annotated[
        float, Query(ge=0, le=1, description="The least importance that an entry must have.")
    ] = 0,
    after: Annotated[
        int | None, Query(ge=0, le=MAX_ID, description="Resume after the event with this id.")
    ] = None,
    last_event_id: Annotated[
        int | None, Header(ge=0, le=MAX_ID, description="The same as `after`, which it overrules.")
    ] = None,
) -> Response:
    """Streams events as they happen. With both `entity` and `tag`, an event needs only one of them.
    Unless it resumes, the stream starts now. The event `reset` says that some may be missing.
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
    """Lists the webhooks, and how each is doing."""
    return paging.cut(webhooks.subscriptions(service))


@router.post("/webhooks", status_code=201)
def add_webhook(service: TheService, new: NewWebhook) -> Secret:
    """Sends events to an address from now on. To add the same again gives its id and secret."""
    chosen = new.model_dump(exclude={"entities"})
    made, secret = webhooks.add(service, names=new.entities, **chosen)
    return Secret(id=made, secret=secret)


@router.delete("/webhooks/{webhook}", status_code=204)
def remove_webhook(service: TheService, webhook: Id) -> None:
    """Removes a webhook."""
    webhooks.remove(service, webhook)


@router.post("/webhooks/{webhook}/retry", status_code=202, response_class=Response)
def retry_webhook(service: TheService, webhook: Id) -> None:
    """Enables a webhook again, and tries at once all that it is owed."""
    webhooks.retry(service, webhook)


@router.post("/webhooks/{webhook}/test", status_code=204, response_class=Response)
def test_webhook(service: TheService, webhook: Id) -> None:
    """Posts a test now. If that fails, the reply is 422 and has the cause."""
    sending.send_test(service, webhook)
