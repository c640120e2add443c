"""Who is asking: the owner, a reader or a stranger."""

import hmac
import secrets
import time
from base64 import b64decode
from collections import Counter
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from timelines.operations import sessions
from timelines.service import Service

SESSION_COOKIE = "timelines_session"
SESSION_SECONDS = 90 * 86400
WRONG_TOKENS_A_MINUTE = 30

Role = Literal["owner", "reader", "stranger"]


class Session(NamedTuple):
    role: Role
    name: str
    until: datetime


class RateLimit:
    """Counts for each client, and starts afresh a minute after the first count.

    The `limits` library starts a thread for nearly every request, at ten times the cost of this.
    """

    def __init__(self, most: int, what: str) -> None:
        self._most = most
        self._what = what
        self._counts: Counter[str] = Counter()
        self._until = 0.0

    def check(self, request: Request) -> None:
        left = self._until - time.monotonic()
        if left > 0 and self._counts[_client(request)] >= self._most:
            wait = int(left) + 1
            message = f"The limit is {self._most:,} {self._what} a minute. Wait {wait} seconds."
            raise HTTPException(429, message, {"Retry-After": str(wait)})

    def count(self, request: Request) -> None:
        if time.monotonic() >= self._until:
            self._counts, self._until = Counter(), time.monotonic() + 60
        self._counts[_client(request)] += 1


class Keys:
    """Checks tokens, and signs sessions with them: a new token ends its sessions."""

    def __init__(self, service: Service) -> None:
        self._settings = settings = service.settings
        self._service = service
        tokens: dict[Role, str] = {"owner": settings.token, "reader": settings.read_token}
        self._tokens = {role: token.encode() for role, token in tokens.items() if token}
        self._guesses = RateLimit(WRONG_TOKENS_A_MINUTE, "wrong tokens")

    async def role_of(self, request: Request) -> Role:
        if not self._settings.token:
            return "owner"
        if token := _header_token(request):
            return self.unlock(request, token)
        session = self._session_of(request)
        if session and not await self._has_ended(session):
            request.state.session = session
            return session.role
        if token := request.query_params.get("token", "").encode():
            if self.unlock(request, token) == "owner":
                raise HTTPException(401, "Only the read token may stand in an address.")
            request.state.by_address = True
            return "reader"
        return "reader" if self._settings.public_reading else "stranger"

    def unlock(self, request: Request, token: bytes) -> Role:
        self._guesses.check(request)
        for role, known in self._tokens.items():
            if hmac.compare_digest(token, known):
                return role
        self._guesses.count(request)
        raise HTTPException(401, "That token is not right.")

    def end_session(self, request: Request) -> None:
        """In the store, so that a copy of the cookie fails in every web process."""
        if (session := self._session_of(request)) and session.until > datetime.now(UTC):
            sessions.end(self._service, session.name, session.until)

    async def still_admits(self, request: Request) -> bool:
        """For an answer that goes on and on, and so may outlast the session that asked for it."""
        session: Session | None = getattr(request.state, "session", None)
        return not (session and await self._has_ended(session))

    async def _has_ended(self, session: Session) -> bool:
        if session.until <= datetime.now(UTC):
            return True
        return await run_in_threadpool(sessions.has_ended, self._service, session.name)

    def _session_of(self, request: Request) -> Session | None:
        cookie = request.cookies.get(SESSION_COOKIE, "")
        name = cookie.rpartition(".")[0]
        for role in self._tokens:
            if hmac.compare_digest(cookie.encode(), self._signed(role, name).encode()):
                until = datetime.fromtimestamp(int(name.partition(".")[0]), UTC)
                return Session(role, name, until)
        return None

    def open_session(self, request: Request, response: Response, role: Role) -> None:
        response.set_cookie(
            SESSION_COOKIE,
            self._signed(role, f"{int(time.time()) + SESSION_SECONDS}.{secrets.token_hex(8)}"),
            SESSION_SECONDS,
            httponly=True,
            secure=request.url.scheme == "https"
            or request.headers.get("origin", "").startswith("https:"),
        )

    def _signed(self, role: Role, name: str) -> str:
        signature = hmac.digest(self._tokens[role], f"session {name}".encode(), "sha256")
        return f"{name}.{signature.hex()}"


def is_owner(request: Request) -> bool:
    return getattr(request.state, "role", None) == "owner"


def spending_of(request: Request) -> Literal["nothing", "queue"]:
    """Only the owner spends the editor's tokens, and never by a link on another site."""
    is_own = request.headers.get("sec-fetch-site") not in ("cross-site", "same-site")
    return "queue" if is_owner(request) and is_own else "nothing"


async def owner_only(request: Request) -> None:
    """For all changes, and for reading what may hold a secret, such as a source's address."""
    if not is_owner(request):
        signed_in = "authorization" in request.headers or "token" in request.query_params
        raise HTTPException(403 if signed_in else 401, "This needs the main token.")


def _header_token(request: Request) -> bytes:
    """A bearer token or, since feed readers offer little else, the password of Basic."""
    scheme, _, value = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        try:
            return b64decode(value).partition(b":")[2]
        except ValueError:
            return b""
    return value.strip().encode("latin-1") if scheme.lower() == "bearer" else b""


def _client(request: Request) -> str:
    return request.client.host if request.client else ""
