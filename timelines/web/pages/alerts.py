"""The owner's page of alerts: feeds, mail and webhooks."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import BaseModel

from newstext import Problem
from timelines.alerts import digests, sending, webhooks
from timelines.alerts.digests import Every, Security, Server
from timelines.errors import NotFound
from timelines.names import catalog
from timelines.service import Service
from timelines.web.access import owner_only
from timelines.web.context import Id, Site, TheService
from timelines.web.pages.names import listed
from timelines.web.rendering import go_to, render

MOST_TAGS = 500

router = APIRouter(prefix="/alerts", dependencies=[Depends(owner_only)])

_TYPES = {"events": webhooks.ALERTS, "findings": ["flagged"], "both": [*webhooks.ALERTS, "flagged"]}


class TypedHook(BaseModel):
    url: str = ""
    label: str = ""
    names: str = ""
    tags: str = ""
    importance: float = 0
    slack: bool = False
    hears: Literal["events", "findings", "both"] = "events"


class TypedServer(BaseModel):
    host: str = ""
    port: int = 587
    security: Security = "starttls"
    sender: str = ""
    username: str = ""
    password: str = ""


class TypedDigest(BaseModel):
    recipient: str = ""
    tag: str = ""
    every: Every = "day"
    hour: int = 7


@router.get("")
def alerts_page(request: Request, service: TheService, site: Site) -> Response:
    return _page(request, service, site)


@router.post("")
def add_webhook(
    request: Request, service: TheService, site: Site, typed: Annotated[TypedHook, Form()]
) -> Response:
    try:
        _, secret = webhooks.add(
            service,
            typed.url,
            label=typed.label,
            names=[name for name in typed.names.splitlines() if name.strip()],
            tags=listed(typed.tags),
            types=_TYPES[typed.hears],
            importance=typed.importance,
            slack=typed.slack,
        )
    except Problem as problem:
        return _page(request, service, site, str(problem), typed=typed)
    if typed.slack:
        return go_to("/alerts#webhooks", "Alerts will go to Slack from now on.")
    return _page(request, service, site, secret=secret)


@router.post("/mail")
def set_server(
    request: Request, service: TheService, site: Site, typed: Annotated[TypedServer, Form()]
) -> Response:
    try:
        digests.set_server(service, Server(**dict(typed)))
    except Problem as problem:
        return _page(request, service, site, str(problem), server=typed, edits_server=True)
    return go_to("/alerts#mail", "The mail server is saved.")


@router.post("/mail/remove")
def remove_server(service: TheService) -> Response:
    digests.remove_server(service)
    return go_to("/alerts#mail", "The mail server and its password are removed.")


@router.post("/digests")
def add_digest(
    request: Request, service: TheService, site: Site, typed: Annotated[TypedDigest, Form()]
) -> Response:
    try:
        digests.add(service, **dict(typed))
    except Problem as problem:
        return _page(request, service, site, str(problem), digest=typed)
    return go_to("/alerts#mail", "The digest is set up. Send a test to see that it arrives.")


@router.post("/digests/{digest}/test")
def try_digest(service: TheService, digest: Id) -> Response:
    try:
        digests.send_test(service, digest)
    except Problem as problem:
        return go_to("/alerts#mail", f"The test failed. {problem}", failed=True)
    return go_to("/alerts#mail", "The mail server took the test. Look in the mailbox.")


@router.post("/digests/{digest}/remove")
def remove_digest(service: TheService, digest: Id) -> Response:
    with suppress(NotFound):  # the form was sent twice
        digests.remove(service, digest)
    return go_to("/alerts#mail", "The digest is removed.")


@router.post("/{webhook}/test")
def try_webhook(service: TheService, webhook: Id) -> Response:
    try:
        sending.send_test(service, webhook)
    except Problem as problem:
        return go_to("/alerts#webhooks", str(problem), failed=True)
    return go_to("/alerts#webhooks", "The receiver took the test, and gets what waits for it now.")


@router.post("/{webhook}/retry")
def retry_webhook(service: TheService, webhook: Id) -> Response:
    webhooks.retry(service, webhook)
    return go_to("/alerts#webhooks", "What is owed will be sent again now.")


@router.post("/{webhook}/remove")
def remove_webhook(service: TheService, webhook: Id) -> Response:
    with suppress(NotFound):  # the form was sent twice
        webhooks.remove(service, webhook)
    return go_to("/alerts#webhooks", "The webhook is removed.")


def _page(
    request: Request, service: Service, site: str, error: str = "", **typed: object
) -> Response:
    server = digests.server(service)
    shown = {
        "site": site,
        "secret": "",
        "hooks": webhooks.subscriptions(service),
        "digests": digests.subscriptions(service),
        "tags": sorted(catalog.common_tags(service, MOST_TAGS)),
        "saved_server": server,
        "server": server or TypedServer(),
        "edits_server": False,
        "digest": TypedDigest(),
        "typed": TypedHook(),
    }
    response = render(request, "alerts.html", 422 if error else 200, error=error, **shown | typed)
    if typed:  # it may hold a new secret, or the password that was just typed
        response.headers["Cache-Control"] = "no-store"
    return response
