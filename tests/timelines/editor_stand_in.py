"""A chat endpoint on loopback that edits by rule, and can refuse or fail as real servers do."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_EXCERPT = re.compile(r"\[(\d+)\] \(names (\d{4}-\d\d-\d\d)\) (.*)")
_DAY_WORDS = re.compile(r",? on \w+day")


def events_in(text):
    """An event for each day that an excerpt names, in that excerpt's words and a few more."""
    events = {}
    for number, day, sentence in _EXCERPT.findall(text):
        line = _DAY_WORDS.sub("", sentence).rstrip(".") + ", it emerged."
        told = {"cites": [int(number)], "text": line, "date": day, "precision": "day", "worth": 4}
        events.setdefault(day, told | {"type": "other", "role": "actor", "risk": "none"})
    return list(events.values())


def faithful(body):
    text = body["messages"][-1]["content"]
    if text.startswith("Name:"):
        return {"events": events_in(text)}
    claims = re.findall(r"^\[(\d+)\]", text, re.MULTILINE)
    return {"verdicts": [{"claim": int(number), "supported": True} for number in claims]}


def changing(change):
    """A model that is faithful, but for what `change` does to each event."""

    def answer(body):
        found = faithful(body)
        return {"events": list(map(change, found["events"]))} if "events" in found else found

    return answer


def completion(content, finish="stop", **usage):
    content = json.dumps(content) if isinstance(content, dict) else content
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish}
    return {"choices": [choice], "usage": usage}


def batch_answers(requests, answers, model=faithful):
    rows = [json.loads(line) for line in requests.read_text().splitlines()]
    replies = (
        {
            "custom_id": row["custom_id"],
            "response": {"status_code": 200, "body": completion(model(row["body"]))},
            "error": None,
        }
        for row in reversed(rows)
    )
    answers.write_text("".join(json.dumps(reply) + "\n" for reply in replies))
    return len(rows)


class StandIn(ThreadingHTTPServer):
    """`reply` may give a status, a body and headers in place of the `model`'s answer."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.model, self.reply = faithful, lambda body: None
        self.bodies, self.keys = [], []
        self.may_answer = threading.Event()
        self.may_answer.set()

    @property
    def packets(self):
        texts = (body["messages"][-1]["content"] for body in self.bodies)
        return [text for text in texts if text.startswith("Name:")]

    def handle_error(self, *_):
        """A client that has given up is no fault."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.keys.append(self.headers["Authorization"])
        self.server.may_answer.wait()
        status, reply, *headers = self.server.reply(body) or (
            200,
            completion(self.server.model(body)),
        )
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status if self.path == "/v1/chat/completions" else 404)
        for name, value in (*headers, ("Content-Length", len(data))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.may_answer.set()
            server.shutdown()
