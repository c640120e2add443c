"""Sends the waiting requests, one at a time among all processes, and within the day's tokens."""

import asyncio
import logging
import uuid
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Event
from typing import Any

from sqlalchemy import Connection

from summarize.editor.requests import Request, count_tokens
from timelines.errors import Unavailable
from timelines.service import Service
from timelines.store.editor import answers, pieces, requests, state
from timelines.store.editor.requests import Queued, Urgency
from timelines.store.engine import leases
from timelines.store.names import backfills
from timelines.stream import ARTICLES
from timelines.stream.messages import relevant_message
from timelines.writing.editor.chat import BadAnswer, answer_in, usage_of
from timelines.writing.editor.choice import Choice, chosen
from timelines.writing.editor.client import Client, NoAnswer, NotServed, Refused, Trouble

LEASE, LEASE_TIME, RENEW_SECONDS = "editor", timedelta(seconds=15), 4.0
IDLE_SECONDS, GLANCE_SECONDS = 1.0, 0.2
ATTEMPTS, RETRY = 3, timedelta(minutes=5)
FIRST_PAUSE, LONGEST_PAUSE = 2.0, 1800.0
# A run that should end waits so long for an endpoint that is busy or loading its model.
PATIENCE = 15.0
FOR_EVER = datetime.max.replace(tzinfo=UTC) - timedelta(days=2)

log = logging.getLogger(__name__)


def send_until_stopped(service: Service, stop: Event) -> None:
    sender = Sender(service, stop)
    while not stop.is_set():
        try:
            is_busy = sender.step(is_patient=True)
        except Unavailable as outage:
            log.warning("%s Trying again.", outage)
            is_busy = False
        stop.wait(0 if is_busy else IDLE_SECONDS)


def settle(service: Service, model: str) -> bool:
    """Have the timelines written whose requests are answered. False if there are none."""
    with service.database.read() as connection:
        if not requests.has_answered(connection, model):
            return False
    with service.database.write() as connection:
        slugs = requests.settle(connection, model)
    service.stream.publish(list(map(relevant_message, slugs)))
    return True


def release_alerts(service: Service, until: datetime) -> bool:
    with service.database.read() as connection:
        if not pieces.is_holding(connection, until):
            return False
    with service.database.write() as connection:
        slugs = pieces.release(connection, until)
    service.stream.publish(list(map(relevant_message, slugs)))
    return True


class Sender:
    def __init__(self, service: Service, stop: Event) -> None:
        self.service = service
        self.stop = stop
        self._holder = uuid.uuid4().hex
        self._client: Client | None = None
        self._waiting = 0

    def send_due(self, only: Collection[str] | None = None) -> bool:
        """Send all that can be sent now. False if that changed nothing."""
        has_worked = False
        while not self.stop.is_set() and (self.step(only) or self._sits_out_pause(only)):
            has_worked = True
        return has_worked or (only is None and release_alerts(self.service, FOR_EVER))

    def step(self, only: Collection[str] | None = None, *, is_patient: bool = False) -> bool:
        """False if nothing can be sent now. One that `is_patient` lets an archive be read first."""
        choice = chosen(self.service)
        if not choice.is_on:
            return False
        if settle(self.service, choice.model) | release_alerts(self.service, self.service.clock()):
            return True
        if not (choice.is_live and self._next(choice, only, is_patient)):
            return False
        if not self._holds_lease():
            self.stop.wait(GLANCE_SECONDS)
            return True
        try:
            # Whoever had the lease may have sent it meanwhile.
            settle(self.service, choice.model)
            if queued := self._next(choice, only, is_patient):
                self._send(choice, queued)
        finally:
            with self.service.database.write() as connection:
                leases.release(connection, LEASE, self._holder)
        return True

    def _next(
        self, choice: Choice, only: Collection[str] | None, is_patient: bool
    ) -> Queued | None:
        service, now = self.service, self.service.clock()
        with service.database.read() as connection:
            if not (queued := requests.next_due(connection, now, Urgency.ASKED_FOR, only)):
                queued = requests.next_due(connection, now, Urgency.ARCHIVE, only)
                if queued and is_patient and (backfills.count(connection) or self._is_reading()):
                    return None
            known = state.of(connection)
        if not queued or (only is None and known.in_use != choice.model):
            return None
        is_paused = known.paused_until and known.paused_until > datetime.now(UTC)
        if is_paused or not is_affordable(service, queued.request):
            release_alerts(service, FOR_EVER)
            return None
        return queued

    def _is_reading(self) -> bool:
        return bool(self.service.stream.lag("filter", ARTICLES))

    def _sits_out_pause(self, only: Collection[str] | None) -> bool:
        with self.service.database.read() as connection:
            known = state.of(connection)
            is_due = requests.next_due(connection, self.service.clock(), Urgency.ARCHIVE, only)
        left = (known.paused_until - datetime.now(UTC)).total_seconds() if known.paused_until else 0
        is_brief = 0 < left <= PATIENCE and known.troubles < ATTEMPTS
        return bool(is_due and is_brief) and not self.stop.wait(left)

    def _holds_lease(self) -> bool:
        with self.service.database.write() as connection:
            return leases.acquire(connection, LEASE, self._holder, LEASE_TIME)

    def _send(self, choice: Choice, queued: Queued) -> None:
        request, service = queued.request, self.service
        with service.database.write() as connection:
            requests.change(connection, [request.hash], {"sent": True})
            waiting, tokens = requests.waiting(connection)
        if waiting > self._waiting + 1:
            log.info("The editor is sent %d requests, of about %s tokens.", waiting, f"{tokens:,}")
        self._waiting = waiting
        try:
            answer, failure = self.ask(choice, request, self._meanwhile), None
        except (BadAnswer, Trouble) as problem:
            log.warning("%s", problem)
            answer, failure = None, problem
        with service.database.write() as connection:
            if answer:
                answers.add(connection, request.hash, choice.model, answer, service.clock())
            self._note(connection, queued, failure)

    def ask(
        self, choice: Choice, request: Request, meanwhile: Callable[[], None] = lambda: None
    ) -> str | None:
        """None if told to stop. Tokens are counted first, so no crash spends past the limit."""
        if not self._client or self._client.choice != choice:
            self._client = Client(choice, self.service.settings)
        today, cost = self.service.clock().date(), request.tokens
        with self.service.database.write() as connection:
            state.spend(connection, today, 1, cost)
        try:
            with ThreadPoolExecutor(1) as thread:  # the caller's may have an event loop already
                asking = thread.submit(
                    asyncio.run, self._attended(self._client, request, meanwhile)
                )
                try:
                    completion = asking.result()
                except KeyboardInterrupt:
                    self.stop.set()
                    raise
            if self.stop.is_set() and completion is None:
                return None
            usage = usage_of(completion)
            cost = (usage.read or cost) + usage.written
            answer = answer_in(completion, request)
            cost += 0 if usage.written else count_tokens(answer)
        except NotServed:
            cost = 0
            raise
        finally:
            with suppress(Unavailable), self.service.database.write() as connection:
                state.spend(connection, today, 0, cost - request.tokens)
        return answer

    def _meanwhile(self) -> None:
        with suppress(Unavailable):  # an answer that is paid for is worth waiting for
            self._holds_lease()
            release_alerts(self.service, self.service.clock())

    async def _attended(
        self, client: Client, request: Request, meanwhile: Callable[[], None]
    ) -> Any:
        asking = asyncio.ensure_future(client.complete(request))
        glances = 0
        while not (await asyncio.wait([asking], timeout=GLANCE_SECONDS))[0]:
            if self.stop.is_set():
                return None
            if (glances := glances + 1) % round(RENEW_SECONDS / GLANCE_SECONDS) == 0:
                meanwhile()
        return asking.result()

    def _note(self, connection: Connection, queued: Queued, failure: Exception | None) -> None:
        if isinstance(failure, BadAnswer | NoAnswer | Refused):
            attempts = queued.attempts + 1
            is_last = isinstance(failure, BadAnswer) or attempts >= ATTEMPTS
            later = self.service.clock() + attempts * RETRY
            failed = {
                "attempts": attempts,
                "failure": str(failure),
                "given_up": is_last,
                "due": later,
            }
            requests.change(connection, [queued.request.hash], failed)
        if isinstance(failure, Trouble):
            troubles = state.of(connection).troubles + 1
            growing = min(FIRST_PAUSE * 2 ** min(troubles - 1, 20), LONGEST_PAUSE)
            pause = min(failure.seconds, 86_400) or growing
            until = datetime.now(UTC) + timedelta(seconds=pause)
            state.change(connection, trouble=str(failure), troubles=troubles, paused_until=until)
        else:
            state.change(connection, trouble="", troubles=0, paused_until=None)


def is_affordable(service: Service, request: Request) -> bool:
    """Whether today's tokens would hold it with its longest answer."""
    with service.database.read() as connection:
        spent = state.spent(connection, service.clock().date())
    return spent + request.tokens + request.answer_tokens <= service.settings.editor_tokens
