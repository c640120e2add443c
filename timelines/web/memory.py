"""Serves a name's page or timeline again, for as long as the store says that it is unchanged."""

import asyncio
import re
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache
from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newstext import Problem
from timelines.reading import views
from timelines.service import Service
from timelines.web.access import SESSION_COOKIE
from timelines.web.rendering import NOTICE_COOKIE
from timelines.web.replies import etag_of
from timelines.web.visits import Novelties

MOST_BYTES = 32_000_000
# What a reply is reckoned to take beside its address and body.
OVERHEAD_BYTES = 10_000

_PATH = re.compile(r"(?:/api/v1)?/entities/([^/]+)(?:/timeline|/embed)?")


@dataclass(frozen=True)
class _Reply:
    body: bytes
    headers: list[tuple[bytes, bytes]]


@dataclass
class _Kept:
    """The replies to one request, by the entries that are marked as new in them."""

    stamp: Hashable
    novelties: Novelties | None
    replies: dict[frozenset[str], _Reply] = field(default_factory=dict)
    size: int = 0


def keep(request: Request, novelties: Novelties | None = None) -> None:
    """A route's word that its reply depends on no more than `_key`, the stamp and the visit."""
    request.state.keep = novelties


class Memory:
    """It stands behind the guard, so every request has had its token and its rate checked."""

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app = app
        self._service = service
        self._kept: LRUCache[Hashable, _Kept] = LRUCache(MOST_BYTES, lambda kept: kept.size)
        self._making: dict[Hashable, asyncio.Event] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "GET" and _PATH.fullmatch(scope["path"])
        if not path or not (stamp := await self._stamp(request := Request(scope), path[1])):
            return await self._app(scope, receive, send)
        key = self._key(request)
        response = self._recall(request, key, stamp)
        if not response and key in self._making:  # a team that comes at once has it made once
            await self._making[key].wait()
            response = self._recall(request, key, stamp)
        if response:
            return await response(scope, receive, send)
        return await self._make(request, key, stamp, receive, send)

    async def _stamp(self, request: Request, slug: str) -> Hashable:
        """It is read before the reply is made, so a reply is never older than its stamp."""
        if NOTICE_COOKIE not in request.cookies:
            with suppress(Problem):  # the route meets it too, and says so
                return await run_in_threadpool(views.stamp, self._service, slug)
        return None

    def _key(self, request: Request) -> Hashable:
        scope, state = request.scope, request.state
        address = scope["scheme"], request.headers["host"], scope["path"], scope["query_string"]
        reader = state.role, SESSION_COOKIE in request.cookies, hasattr(state, "by_address")
        # A period may count back from today, and a file says when it was made.
        return address, reader, self._service.clock().date()

    def _recall(self, request: Request, key: Hashable, stamp: Hashable) -> Response | None:
        kept = self._kept.get(key)
        if not kept or kept.stamp != stamp:
            return None
        if not (reply := kept.replies.get(_new_to(request, kept.novelties))):
            return None
        response = Response(reply.body)
        response.raw_headers = list(reply.headers)
        if kept.novelties:
            kept.novelties.note_shown(request, response)
        return response

    async def _make(
        self, request: Request, key: Hashable, stamp: Hashable, receive: Receive, send: Send
    ) -> None:
        made = self._making.setdefault(key, asyncio.Event())
        start: Message = {}

        def let_others_on() -> None:
            made.set()
            if self._making.get(key) is made:
                del self._making[key]

        async def watch(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message, headers=list(message["headers"]))
            else:
                if start["status"] == 200 and hasattr(request.state, "keep"):
                    self._store(request, key, stamp, start["headers"], message["body"])
                let_others_on()  # before sending, which takes as long as this reader likes
            await send(message)

        try:
            await self._app(request.scope, receive, watch)
        finally:
            let_others_on()

    def _store(
        self,
        request: Request,
        key: Hashable,
        stamp: Hashable,
        headers: list[tuple[bytes, bytes]],
        body: bytes,
    ) -> None:
        novelties = request.state.keep
        kept = self._kept.pop(key, None)
        if not kept or (kept.stamp, kept.novelties) != (stamp, novelties):
            kept = _Kept(stamp, novelties)
        shared = [header for header in headers if header[0] != b"set-cookie"]
        reply = _Reply(body, [*shared, (b"etag", etag_of(body).encode())])
        kept.replies[_new_to(request, novelties)] = reply
        overhead = OVERHEAD_BYTES + len(request.scope["query_string"])
        kept.size = sum(len(one.body) + overhead for one in kept.replies.values())
        if kept.size <= MOST_BYTES // 4:
            self._kept[key] = kept


def _new_to(request: Request, novelties: Novelties | None) -> frozenset[str]:
    return novelties.new_to(request) if novelties else frozenset()
