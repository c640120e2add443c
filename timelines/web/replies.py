"""What every reply gets: security headers and, when it is whole, an ETag."""

import hashlib
import re
from base64 import b64encode

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from timelines.settings import Settings
from timelines.web.access import SESSION_COOKIE
from timelines.web.rendering import STYLESHEET

_EMBED = re.compile(r"/(?:entities/[^/]+|query)/embed")
# The login page and embedded timelines carry the stylesheet, since they cannot fetch it.
_STYLE_HASH = b64encode(hashlib.sha256(STYLESHEET.encode()).digest()).decode()
_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{_STYLE_HASH}'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors "
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Replies:
    """The ETag is a hash of the body, so it cannot go stale. HEAD is answered like GET."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._embedders = " ".join(settings.embed_sites) or "'none'"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        framers = self._embedders if _EMBED.fullmatch(scope["path"]) else "'none'"
        reading = scope["method"] in ("GET", "HEAD")
        start: Message = {}

        async def finish(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
                return
            if start:
                headers = MutableHeaders(scope=start)
                if _is_for_a_session(scope):
                    # Back shows what a browser has stored, without asking.
                    headers["Cache-Control"] = "no-store"
                for name, value in {
                    **_HEADERS,
                    "Content-Security-Policy": _POLICY + framers,
                }.items():
                    headers.setdefault(name, value)
                whole = start["status"] == 200 and not message.get("more_body")
                if reading and whole and _is_known(scope, headers, message.get("body", b"")):
                    del headers["content-length"]
                    start["status"], message = 304, {"type": "http.response.body"}
                await send(dict(start))
                start.clear()
            await send(message)

        inner = {**scope, "method": "GET", "head": True} if scope["method"] == "HEAD" else scope
        return await self._app(inner, receive, finish)


def etag_of(body: bytes) -> str:
    return f'"{hashlib.sha256(body).hexdigest()[:32]}"'


def _is_for_a_session(scope: Scope) -> bool:
    return SESSION_COOKIE in Request(scope).cookies and not scope["path"].startswith("/static/")


def _is_known(scope: Scope, headers: MutableHeaders, body: bytes) -> bool:
    """Set the ETag, and say whether the client has it."""
    tag = headers.get("ETag") or headers.setdefault("ETag", etag_of(body))
    known = Headers(scope=scope).get("if-none-match", "").split(",")
    return any(one.strip().removeprefix("W/") in (tag, "*") for one in known)
