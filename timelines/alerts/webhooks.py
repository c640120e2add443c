"""Webhook subscriptions. `sending` delivers to them."""

import base64
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from sqlalchemy import Connection

from newstext import Problem
from newstext.cleaning import clean_line
from timelines.errors import NotFound
from timelines.names import catalog, tracking
from timelines.service import Service
from timelines.settings import did_you_mean
from timelines.store.alerts import webhooks
from timelines.store.engine.database import take_turn
from timelines.store.names import entities
from timelines.store.updates import change_log

ALERTS = ("announced", "corrected", "withdrawn")
MAX_WEBHOOKS = 200
MAX_URL_LENGTH = 2000
MAX_LABEL_LENGTH = 100


@dataclass(frozen=True)
class Subscription:
    """A webhook as it may be shown."""

    id: int
    """Its number."""
    host: str
    """The host of its address. The rest is not shown, since many addresses are secrets."""
    slugs: list[str]
    """The names whose events it gets. With no tag either, it gets those of all names."""
    tags: list[str]
    """It also gets the events of any name with one of these tags."""
    types: list[str]
    """The types of event that it gets."""
    importance: float
    """The least importance that an entry must have."""
    slack: bool
    """Whether the body is written for Slack."""
    state: str
    """`untried`, `ok`, `failing`, `disabled`, or `unused` once all its names and tags are gone."""
    error: str
    """Why its last delivery failed. It is empty if that one worked."""
    waiting: int
    """How many deliveries are waiting."""
    given_up: int
    """How many deliveries were given up."""
    label: str
    """What the user calls it."""
    delivered: datetime | None
    """When a delivery last worked."""
    missing: list[str]
    """Those of its slugs and tags that no followed name has."""


def add(
    service: Service,
    url: str,
    *,
    label: str = "",
    names: Sequence[str] = (),
    tags: Sequence[str] = (),
    types: Sequence[str] = ALERTS,
    importance: float = 0.0,
    slack: bool = False,
) -> tuple[int, str]:
    """Subscribe from now on. Returns the id and the signing secret, which no list shows.

    To add one that exists changes at most its label.
    """
    for kind in types:
        if kind not in (known := get_args(change_log.Type)):
            hint = did_you_mean(kind, known) or f" The types are {', '.join(known)}."
            raise Problem(f"There is no event type '{kind}'.{hint}")
    if not 0 <= importance <= 1:
        raise Problem("The importance must be from 0 to 1.")
    if len(label := clean_line(label)) > MAX_LABEL_LENGTH:
        raise Problem(f"A label may have at most {MAX_LABEL_LENGTH} characters.")
    slugs = sorted({tracking.find(service, name).slug for name in names})
    url = url.strip()
    _check_target(service, url)
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    wanted = {
        "slugs": slugs,
        "tags": sorted({catalog.known_tag(service, tag) for tag in tags}),
        "types": list(types or ALERTS),
        "importance": importance,
        "url": url,
        "slack": slack,
    }
    with service.database.write() as connection:
        take_turn(connection, "webhooks")
        for hook in (earlier := webhooks.load(connection)):
            if wanted.items() <= vars(hook).items():
                webhooks.change(connection, hook.id, label=label or hook.label)
                return hook.id, hook.secret
        if len(earlier) >= MAX_WEBHOOKS:
            raise Problem(f"There may be at most {MAX_WEBHOOKS} webhooks.")
        last = change_log.last_id(connection)
        new = webhooks.add(connection, label=label, secret=secret, last_event=last, **wanted)
    return new, secret


def subscriptions(service: Service) -> list[Subscription]:
    with service.database.read() as connection:
        hooks, counts = webhooks.load(connection), webhooks.counts(connection)
        slugs, tags = entities.slugs(connection), entities.all_tags(connection)
    missing = {
        hook.id: [
            *(s for s in hook.slugs if s not in slugs),
            *(t for t in hook.tags if t not in tags),
        ]
        for hook in hooks
    }
    return [
        Subscription(
            hook.id,
            hook.host,
            hook.slugs,
            hook.tags,
            hook.types,
            hook.importance,
            hook.slack,
            _state(hook, missing[hook.id]),
            hook.error,
            *counts.get(hook.id, (0, 0)),
            hook.label,
            hook.delivered,
            missing[hook.id],
        )
        for hook in hooks
    ]


def _state(hook: webhooks.Webhook, missing: list[str]) -> str:
    if hook.disabled or hook.error:
        return "disabled" if hook.disabled else "failing"
    if missing and len(missing) == len(hook.slugs) + len(hook.tags):
        return "unused"
    return "ok" if hook.delivered else "untried"


def remove(service: Service, webhook: int) -> None:
    with service.database.write() as connection:
        _require(connection, webhook)
        webhooks.remove(connection, webhook)


def retry(service: Service, webhook: int) -> None:
    """Enable a webhook again, and try at once all that it is owed."""
    with service.database.write() as connection:
        _require(connection, webhook)
        webhooks.change(connection, webhook, disabled=False, paused_until=None)
        webhooks.revive(connection, webhook, service.clock())


def _require(connection: Connection, webhook: int) -> None:
    if webhook not in (hook.id for hook in webhooks.load(connection)):
        raise NotFound(f"There is no webhook {webhook}.")


def _check_target(service: Service, url: str) -> None:
    """An early warning. The check that counts is made on each connection."""
    import httpx

    from ingest.http.addresses import Guard

    if len(url) > MAX_URL_LENGTH:
        raise Problem(f"A webhook's address may have at most {MAX_URL_LENGTH:,} characters.")
    if not url.isprintable():
        raise Problem("A webhook's address cannot hold control characters.")
    with suppress(httpx.ConnectError):
        Guard(service.settings.allowed_hosts).addresses(url)
