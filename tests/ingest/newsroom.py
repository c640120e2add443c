"""A web server on loopback that plays any number of publishers, well-behaved or not."""

import threading
import time
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

STORY = (
    "The harbour board voted on Tuesday to rebuild the northern pier after years of delay.",
    "Engineers told the meeting that the timber piles had rotted below the waterline, and that "
    "the deck could no longer carry a loaded lorry in safety.",
    "The work will take eighteen months, and the ferry will use the fish quay in the meantime. "
    "Traders on the quay said that they had not been asked for their views.",
)


@dataclass
class Answer:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    silent: bool = False
    drip: bool = False


@dataclass
class Request:
    host: str
    path: str
    headers: object
    time: float
    port: int = 0


def redirect(location, status=302):
    return Answer(status=status, headers={"Location": location})


def page(title="Pier to be rebuilt", paragraphs=STORY, head="", extra=""):
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return (
        f"<!doctype html><html><head><title>{escape(title)}</title>{head}</head><body>"
        f"<nav><a href='/'>Home</a></nav><article><h1>{escape(title)}</h1>{body}{extra}</article>"
        "<footer>All rights reserved.</footer></body></html>"
    )


def item(link="", title="Pier to be rebuilt", **more):
    fields = {"link": link, "title": title, **more}
    inner = "".join(f"<{name}>{escape(text)}</{name}>" for name, text in fields.items() if text)
    return f"<item>{inner}</item>"


def rss(*items, channel=""):
    return f'<rss version="2.0"><channel><title>The Daily</title>{channel}{"".join(items)}</channel></rss>'  # noqa: E501


def sitemap(entries, index=False):
    root, tag = ("sitemapindex", "sitemap") if index else ("urlset", "url")
    inner = "".join(
        f"<{tag}><loc>{escape(url)}</loc><lastmod>{changed}</lastmod></{tag}>"
        for url, changed in entries.items()
    )
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{inner}</{root}>'


def to_loopback(host):
    """A resolver that knows only `.test` names and loopback itself."""
    if host.endswith(".test") or host == "127.0.0.1":
        return ["127.0.0.1"]
    raise OSError(f"unknown name {host}")


class Newsroom(ThreadingHTTPServer):
    """An answer is text, an `Answer`, a function of the request, or a list used up in turn."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers = {}
        self.requests = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def url(self, path, host="daily.test"):
        return f"http://{host}:{self.server_port}{path}"

    def serve(self, path, answer, host="daily.test"):
        self.answers[host, path] = answer
        return self.url(path, host)

    def asked(self, path, host="daily.test"):
        return [r for r in self.requests if (r.host, r.path) == (host, path)]

    def handle_error(self, request, client_address):
        pass  # Clients hang up on the slow answers.


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        target = urlsplit(self.path)
        host = self.headers["Host"].rpartition(":")[0]
        path = target.path + (f"?{target.query}" if target.query else "")
        request = Request(host, path, self.headers, time.monotonic(), self.client_address[1])
        self.server.requests.append(request)
        answers = self.server.answers
        answer = answers.get((host, path), answers.get((host, target.path), Answer(status=404)))
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        if callable(answer):
            answer = answer(request)
        self._send(answer if isinstance(answer, Answer) else Answer(answer))

    def _send(self, answer):
        if answer.silent:
            self.server.closing.wait()
            return
        if answer.headers.get("Connection") == "keep-alive":
            self.protocol_version = "HTTP/1.1"
        self.send_response(answer.status)
        for name, value in answer.headers.items():
            self.send_header(name, value)
        self.end_headers()
        while answer.drip and not self.server.closing.wait(0.05):
            self.wfile.write(b" ")
        self.wfile.write(answer.body.encode() if isinstance(answer.body, str) else answer.body)

    def log_message(self, *_):
        pass
