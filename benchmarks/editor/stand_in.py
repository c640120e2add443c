"""A chat endpoint on loopback that edits by rule, for the fault drill and the tests."""

import json
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]

_EXCERPT = re.compile(r"\[(\d+)\] \(names (\d{4}-\d\d-\d\d)\) (.*)")
_DAY_WORDS = re.compile(r",? on \w+day")


def faithful(body: Json) -> Json:
    """An event for each day that an excerpt names, in that excerpt's words and a few more."""
    text = body["messages"][-1]["content"]
    if not text.startswith("Name:"):
        claims = re.findall(r"^\[(\d+)\]", text, re.MULTILINE)
        return {"verdicts": [{"claim": int(number), "supported": True} for number in claims]}
    events: dict[str, Json] = {}
    for number, day, sentence in _EXCERPT.findall(text):
        line = _DAY_WORDS.sub("", sentence).rstrip(".") + ", it emerged."
        told = {"cites": [int(number)], "text": line, "date": day, "precision": "day", "worth": 4}
        events.setdefault(day, told | {"type": "other", "role": "actor", "risk": "none"})
    return {"events": list(events.values())}


def completion(content: Json | str | None, finish: str = "stop", **usage: int) -> Json:
    text = json.dumps(content) if isinstance(content, dict) else content
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish}
    return {"choices": [choice], "usage": usage}


class StandIn(ThreadingHTTPServer):
    """`reply` may give a status, a body and headers in place of the `model`'s answer."""

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.model: Callable[[Json], Json | str] = faithful
        self.reply: Callable[[Json], tuple[Any, ...] | None] = lambda body: None
        self.bodies: list[Json] = []
        self.keys: list[str | None] = []
        self.may_answer = threading.Event()
        self.may_answer.set()

    @property
    def packets(self) -> list[str]:
        texts = (body["messages"][-1]["content"] for body in self.bodies)
        return [text for text in texts if text.startswith("Name:")]

    def handle_error(self, *_: object) -> None:
        """A client that has given up is no fault."""


class _Handler(BaseHTTPRequestHandler):
    server: StandIn

    def do_POST(self) -> None:
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.bodies.append(body)
        server.keys.append(self.headers["Authorization"])
        server.may_answer.wait()
        status, reply, *headers = server.reply(body) or (200, completion(server.model(body)))
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status if self.path == "/v1/chat/completions" else 404)
        for name, value in (*headers, ("Content-Length", str(len(data)))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def stand_in() -> Iterator[StandIn]:
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.may_answer.set()
            server.shutdown()
