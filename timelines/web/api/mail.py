"""Digests by mail, and the server that they go through."""

from datetime import datetime

from fastapi import APIRouter, Depends, Response
from pydantic import Field

from timelines.alerts import digests
from timelines.alerts.digests import Every, Security, Server
from timelines.errors import NotFound
from timelines.service import Service
from timelines.web.access import owner_only
from timelines.web.api.shapes import Input, Line, Page, ThePage
from timelines.web.context import Id, TheService

router = APIRouter(tags=["Digests"], dependencies=[Depends(owner_only)])


class MailServer(Input):
    """The SMTP server through which digests are sent."""

    host: Line
    """Its name. A private one must be in the setting `allowed_hosts`."""
    port: int = 587
    """Its port."""
    security: Security = "starttls"
    """How the connection is encrypted."""
    sender: Line
    """The address that the mail comes from."""
    username: Line = ""
    """The user name, if the server needs one."""


class NewMailServer(MailServer):
    """A mail server to save."""

    password: str = Field("", max_length=2000)
    """It is never shown again. An empty one keeps the saved one, unless the host changes."""


class NewDigest(Input):
    """Who gets the brief by mail, and when."""

    recipient: Line
    """An e-mail address."""
    tag: Line = ""
    """Only the names with this tag. With none, it covers all names."""
    every: Every = "day"
    """How often it is sent. A weekly one goes out on Mondays."""
    hour: int = Field(7, ge=0, le=23)
    """The hour at which it is sent, in UTC."""


class Digest(NewDigest):
    """A digest, and how it is doing."""

    id: int
    """Its number."""
    due: datetime
    """When the next is sent."""
    sent: datetime | None
    """When the mail server last took one."""
    error: str
    """Why the last one failed. It is empty if that one went out."""


@router.get("/mail-server")
def get_mail_server(service: TheService) -> MailServer:
    """Gives the mail server, without its password."""
    if not (server := digests.server(service)):
        raise NotFound(digests.NO_SERVER)
    return MailServer(**{name: getattr(server, name) for name in MailServer.model_fields})


@router.put("/mail-server")
def set_mail_server(service: TheService, new: NewMailServer) -> MailServer:
    """Saves the mail server, in place of any other."""
    digests.set_server(service, Server(**dict(new)))
    return get_mail_server(service)


@router.delete("/mail-server", status_code=204)
def remove_mail_server(service: TheService) -> None:
    """Forgets the mail server and its password. The digests stay, and wait for another."""
    digests.remove_server(service)


@router.get("/digests")
def list_digests(service: TheService, paging: ThePage) -> Page[Digest]:
    """Lists the digests, and how each is doing."""
    return paging.cut(list(_digests(service).values()))


@router.post("/digests", status_code=201)
def add_digest(service: TheService, new: NewDigest) -> Digest:
    """Mails the brief from now on. To add the same again changes at most its hour."""
    number = digests.add(service, **dict(new))
    return _digests(service)[number]


@router.delete("/digests/{digest}", status_code=204)
def remove_digest(service: TheService, digest: Id) -> None:
    """Removes a digest."""
    digests.remove(service, digest)


@router.post("/digests/{digest}/test", status_code=204, response_class=Response)
def test_digest(service: TheService, digest: Id) -> None:
    """Mails the last period's brief now. If that fails, the reply is 422 and has the cause."""
    digests.send_test(service, digest)


def _digests(service: Service) -> dict[int, Digest]:
    return {
        one.id: Digest(**{name: getattr(one, name) for name in Digest.model_fields})
        for one in digests.subscriptions(service)
    }
