"""Delivers events to webhooks, at least once, trying again over three days."""

import asyncio
import logging
import random
import time
import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from threading import Event

from newstext import Problem
from timelines.alerts import bodies
from timelines.errors import NotFound
from timelines.service import Service
from timelines.store.alerts import webhooks
from timelines.store.alerts.webhooks import Delivery, Webhook
from timelines.store.engine import leases
from timelines.store.names import entities
from timelines.store.updates import change_log

HOUR = 3600
RETRY_SECONDS = (5, 300, 1800, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR)
DEADLINE_SECONDS = 15
LEASE = timedelta(seconds=2 * DEADLINE_SECONDS)
# After a failure, the receiver's other deliveries wait this long, or as long as it asks.
PAUSE_SECONDS = 5
SLACK_SECONDS = 1.0  # it takes one message a second
AT_ONCE = 16
GONE = 410

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    error: str
    pause: float = PAUSE_SECONDS
    gone: bool = False


def send_until_stopped(service: Service, stop: Event) -> None:
    """Each receiver has a thread of its own, so a slow one holds nobody up."""
    running: dict[int, Future[None]] = {}
    with ThreadPoolExecutor(AT_ONCE) as pool:
        while not stop.wait(1):
            try:
                for webhook in _owed(service):
                    if webhook.id not in running or running[webhook.id].done():
                        running[webhook.id] = pool.submit(_serve, service, webhook, stop)
                        running[webhook.id].add_done_callback(partial(_report, webhook))
            except Problem as problem:
                log.warning("Webhooks must wait: %s", problem)
                stop.wait(5)


def send_due(service: Service, stop: Event | None = None) -> None:
    """Try once what is due now."""
    with ThreadPoolExecutor(AT_ONCE) as pool:
        sending = [pool.submit(_serve, service, hook, stop or Event()) for hook in _owed(service)]
    for future in sending:
        future.result()


def send_test(service: Service, number: int) -> None:
    """Post a message that is no news, now and once. A failure is a Problem.

    A receiver that takes it is enabled, and what waits for it is due at once.
    """
    with service.database.read() as connection:
        webhook = next((hook for hook in webhooks.load(connection) if hook.id == number), None)
    if not webhook:
        raise NotFound(f"There is no webhook {number}.")
    now = service.clock()
    # Receivers drop an id that they know, so it has one that no change and no other test has.
    trial = Delivery(number, -time.time_ns(), bodies.trial(webhook, now), 0, now)
    failure = asyncio.run(_post(service, webhook, trial))
    with service.database.write() as connection:
        if failure:
            webhooks.change(connection, number, error=failure.error)
        else:
            mended = {"error": "", "disabled": False, "paused_until": None}
            webhooks.change(connection, number, delivered=now, **mended)
            webhooks.hasten(connection, number, now)
    if failure:
        raise Problem(f"The test failed: {failure.error}.")


def _report(webhook: Webhook, served: Future[None]) -> None:
    if error := served.exception():
        log.warning("Webhook %d must wait", webhook.id, exc_info=error)


def _owed(service: Service) -> list[Webhook]:
    """Turn new events into deliveries. Returns the subscribers to whom one is due."""
    while True:
        with service.database.read() as connection:
            hooks = [hook for hook in webhooks.load(connection) if not hook.disabled]
            last = change_log.last_id(connection) if hooks else 0
            if not (behind := [hook for hook in hooks if hook.last_event < last]):
                now = service.clock()
                awake = (hook for hook in hooks if (hook.paused_until or now) <= now)
                return [hook for hook in awake if webhooks.next_due(connection, hook.id, now)]
        for hook in behind:
            _enqueue(service, hook)


def _enqueue(service: Service, webhook: Webhook) -> None:
    with service.database.read() as connection:
        new = change_log.after(connection, webhook.last_event, growth=True)
        slugs = {change.slug for change in new}
        if webhook.slugs or webhook.tags:
            tracked = filter(None, (entities.by_slug(connection, slug) for slug in slugs))
            slugs = {
                *webhook.slugs,
                # A dropped name has only the tags that its changes carry.
                *(change.slug for change in new if {*change.tags} & {*webhook.tags}),
                *(one.slug for one in tracked if {*one.tags} & {*webhook.tags}),
            }
    now, site = service.clock(), service.settings.site_url
    owed = [
        Delivery(webhook.id, change.id, bodies.body(webhook, change, site), 0, now)
        for change in new
        if change.slug in slugs and change.type in webhook.types
        if change.concerns(webhook.importance)
    ]
    if new:
        with service.database.write() as connection:
            webhooks.enqueue(connection, webhook, new[-1].id, owed)


def _serve(service: Service, webhook: Webhook, stop: Event) -> None:
    """Send what is due, oldest first, until one fails.

    A correction must not overtake what it corrects, so it first lends its turn to that.
    """
    lease, holder = f"webhook {webhook.id}", uuid.uuid4().hex
    try:
        while not stop.is_set():
            with service.database.write() as connection:
                if not leases.acquire(connection, lease, holder, LEASE):
                    return
                if not (due := webhooks.next_due(connection, webhook.id, service.clock())):
                    return
                delivery = webhooks.first_of_its_entry(connection, due)
            if failure := asyncio.run(_post(service, webhook, delivery)):
                _note_failure(service, due, failure)
                return
            with service.database.write() as connection:
                webhooks.change(connection, webhook.id, error="", delivered=service.clock())
                webhooks.settle(connection, delivery)
            if webhook.slack:
                stop.wait(SLACK_SECONDS)
    finally:
        with service.database.write() as connection:
            leases.release(connection, lease, holder)


def _note_failure(service: Service, delivery: Delivery, failure: Failure) -> None:
    log.warning("Webhook %d failed: %s", delivery.webhook, failure.error)
    now, due = service.clock(), None
    if delivery.attempts < len(RETRY_SECONDS):
        due = now + timedelta(seconds=RETRY_SECONDS[delivery.attempts] * random.uniform(1, 1.2))
    pause = now + timedelta(seconds=min(failure.pause, RETRY_SECONDS[-1]))
    with service.database.write() as connection:
        webhooks.change(
            connection,
            delivery.webhook,
            error=failure.error,
            paused_until=pause,
            disabled=failure.gone,
        )
        webhooks.postpone(connection, delivery, due)


async def _post(service: Service, webhook: Webhook, delivery: Delivery) -> Failure | None:
    """No message here holds the address, which may be a secret."""
    import httpx

    from ingest.http.addresses import AsyncGuardedTransport, Forbidden, Guard
    from ingest.http.replies import retry_after

    settings = service.settings
    headers = {
        "user-agent": settings.user_agent,
        **bodies.headers(webhook, delivery, int(time.time())),
    }
    try:
        transport = AsyncGuardedTransport(Guard(settings.allowed_hosts, proxy=settings.proxy))
        async with (
            asyncio.timeout(DEADLINE_SECONDS),
            httpx.AsyncClient(transport=transport, timeout=None) as client,
            client.stream("POST", webhook.url, content=delivery.body, headers=headers) as reply,
        ):
            if reply.is_success:
                return None
            asked = retry_after(reply.headers.get("retry-after", ""))
            pause = max(PAUSE_SECONDS, asked or 0)
            return Failure(f"it answered {reply.status_code}", pause, reply.status_code == GONE)
    except TimeoutError:
        return Failure(f"it did not answer within {DEADLINE_SECONDS} seconds")
    except Forbidden as refusal:
        return Failure(str(refusal))
    except Exception as error:  # whatever it is, it counts as an attempt, and stops no other
        return Failure(f"it could not be reached ({type(error).__name__})")
