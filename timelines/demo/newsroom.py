"""Serves the fictional outlets on loopback, as feeds and pages, up to a clock's time."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import format_datetime
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any, Self

from jinja2 import Environment, PackageLoader

from newstext import Problem
from timelines.demo.outlets import Outlet, read_outlets

LOOPBACK = "127.0.0.1"
FEED_LENGTH = 30
_FEED_PATH = "/feed.xml"
_HTML = "text/html"


@dataclass
class Clock:
    """A clock that stands still until `now` is set."""

    now: datetime

    def __call__(self) -> datetime:
        return self.now


class Newsroom:
    """One port for all outlets, told apart by host name. Use it as a context manager."""

    def __init__(self) -> None:
        self.outlets = read_outlets()
        first = min(outlet.stories[0].published for outlet in self.outlets)
        self.clock = Clock(first - timedelta(days=1))
        self._templates = Environment(loader=PackageLoader("timelines.demo"), autoescape=True)
        self._templates.filters["rfc822"] = format_datetime
        self._server = ThreadingHTTPServer((LOOPBACK, 0), partial(_Handler, self))

    def __enter__(self) -> Self:
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def address(self, outlet: Outlet) -> str:
        return f"http://{outlet.host}:{self._server.server_port}"

    def feeds(self) -> list[str]:
        return [self.address(outlet) + _FEED_PATH for outlet in self.outlets]

    def evenings(self) -> list[datetime]:
        """The end of each day on which something is published."""
        times = (story.published for outlet in self.outlets for story in outlet.stories)
        return sorted({time.replace(hour=23, minute=0) for time in times})

    def resolve(self, host: str) -> list[str]:
        """Stands in for name lookup, so that a crawler can reach these outlets and no others."""
        if all(host != outlet.host for outlet in self.outlets):
            raise Problem(f"{host} is not part of the demo")
        return [LOOPBACK]

    def page(self, host: str, path: str) -> tuple[str, str] | None:
        """The media type and text at an address, if it is published yet."""
        outlet = next((outlet for outlet in self.outlets if outlet.host == host), None)
        if outlet is None:
            return None
        now = self.clock()
        latest = [story for story in reversed(outlet.stories) if story.published <= now]
        story = next((story for story in latest if story.path == path), None)
        if path == _FEED_PATH:
            template, media_type = f"{outlet.feed}.xml", f"application/{outlet.feed}+xml"
        elif story or path == "/":
            template, media_type = "page.html", _HTML
        else:
            return None
        return media_type, self._templates.get_template(template).render(
            outlet=outlet,
            site=self.address(outlet),
            feed_path=_FEED_PATH,
            story=story,
            latest=latest[:FEED_LENGTH],
            now=now,
        )


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, newsroom: Newsroom, *arguments: Any) -> None:
        self._newsroom = newsroom
        super().__init__(*arguments)

    def do_GET(self) -> None:
        host = self.headers.get("Host", "").partition(":")[0]
        page = self._newsroom.page(host, self.path.partition("?")[0])
        if page is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        media_type, text = page
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """Requests would bury the demo's own output."""
