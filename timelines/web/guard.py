"""What every request passes first: its host, origin, token, rate and size."""

import ipaddress
import re
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from timelines.errors import Unavailable
from timelines.settings import Settings
from timelines.web.access import Keys, RateLimit, is_owner, owner_only
from timelines.web.failures import answer, failure

READING = ("GET", "HEAD", "OPTIONS")
OPEN_PATHS = ("/healthz", "/login", "/logout", "/role")
UPLOAD_PATH = "/import"
MAX_OPEN_BODY_BYTES = 10_000
MAX_ADDRESS_BYTES = 16_000
MAX_USUAL_BODY_BYTES = 256_000
MAX_NAME_BODY_BYTES = 3_000_000  # the longest profile, with every character escaped

_BULK_PATH = re.compile(
    r"/api/v1/(?:articles|opml|screen|report)|/sources/opml|/screen(?:/[^/]+/report)?"
)
_NAME_PATH = re.compile(r"/api/v1/entities(?:/[^/]+)?|/entities(?:/[^/]+/edit)?")
_HOST = re.compile(r"(?:([\w.-]+)|\[([\da-f:.]+)\])(?::\d{1,5})?", re.ASCII)


class RequestGuard:
    """Refuses by default: a new route needs a token, and the main one if it changes anything."""

    def __init__(self, app: ASGIApp, settings: Settings, keys: Keys) -> None:
        self._app = app
        self._settings = settings
        self._keys = keys
        self._rate = RateLimit(settings.requests_a_minute, "requests")
        stated = [name for name in (*settings.host_names, settings.public_url) if name]
        self._names = {"localhost", settings.host.lower(), *map(_host_name, stated)}
        # On a network its names cannot be guessed, and the token keeps other sites out.
        self._any_name = bool(settings.token) and not stated and not _is_local(settings.host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            self._check_host(request)
            _check_address(scope)
            await self._admit(request)
            if request.method not in READING:
                self._check_origin(request)
                if scope["path"] == UPLOAD_PATH:
                    self._check_upload(request)
                else:
                    receive = _replay(await self._body(request), receive)
        except HTTPException as refusal:
            response = failure(request, refusal.status_code, refusal.detail, refusal.headers)
            return await response(scope, receive, send)
        except Unavailable as error:
            return await (await answer(request, error))(scope, receive, send)
        except ClientDisconnect:
            return None
        return await self._app(scope, receive, send)

    def _check_host(self, request: Request) -> None:
        """Another site can point its own name at this machine, but not a bare address."""
        match = _HOST.fullmatch(request.headers.get("host", "").lower())
        name = match and (match[1] or match[2])
        if not (name and (self._any_name or name in self._names or _as_address(name))):
            raise HTTPException(
                400, "The dashboard does not answer to this name. Add it to 'host_names'."
            )

    def _check_origin(self, request: Request) -> None:
        host = request.headers["host"].lower()
        ours = (f"http://{host}", f"https://{host}", self._settings.public_url or None, None)
        foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or request.headers.get("origin") not in ours:
            raise HTTPException(
                403, "Changes from other sites are refused. Behind a proxy, set 'public_url'."
            )

    async def _admit(self, request: Request) -> None:
        if request.scope["path"] in OPEN_PATHS:
            return
        request.state.role = await self._keys.role_of(request)
        if request.state.role == "stranger":
            raise HTTPException(401, "This needs a token.")
        if request.method not in READING:
            await owner_only(request)
        if request.method not in READING or not is_owner(request):
            self._rate.check(request)
            self._rate.count(request)

    def _check_upload(self, request: Request) -> None:
        """An archive goes to disk as it comes, so its size must be known beforehand."""
        most = self._settings.max_upload_bytes
        if not request.headers.get("content-type", "").startswith("multipart/form-data"):
            raise HTTPException(415, "An upload must be sent as multipart/form-data.")
        if "content-length" not in request.headers or "transfer-encoding" in request.headers:
            raise HTTPException(411, "An upload must state its length.")
        if int(request.headers["content-length"]) > most:
            hint = "`timelines import` takes any size."
            raise HTTPException(
                413, f"The upload is larger than the limit of {most:,} bytes. {hint}"
            )

    def _body_limit(self, request: Request) -> int:
        path, most = request.scope["path"].rstrip("/"), self._settings.max_body_bytes
        if not is_owner(request):
            return MAX_OPEN_BODY_BYTES
        if _BULK_PATH.fullmatch(path):
            return most
        return min(
            most, MAX_NAME_BODY_BYTES if _NAME_PATH.fullmatch(path) else MAX_USUAL_BODY_BYTES
        )

    async def _body(self, request: Request) -> bytes:
        most = self._body_limit(request)
        too_large = HTTPException(413, f"The request is larger than the limit of {most:,} bytes.")
        if int(request.headers.get("content-length", 0)) > most:
            raise too_large
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise too_large
        return bytes(body)


def _check_address(scope: Scope) -> None:
    if len(scope["path"]) + len(scope["query_string"]) > MAX_ADDRESS_BYTES:
        raise HTTPException(414, f"An address may have at most {MAX_ADDRESS_BYTES:,} bytes.")
    if "\0" in scope["path"] or b"%00" in scope["query_string"]:
        raise HTTPException(400, "The address holds a NUL character.")


def _replay(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again


def _host_name(written: str) -> str:
    return urlsplit(written if "//" in written else f"//{written}").hostname or ""


def _as_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None


def _is_local(host: str) -> bool:
    address = _as_address(host)
    return address.is_loopback if address else host.lower() == "localhost"
