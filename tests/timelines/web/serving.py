"""The application in this process, and on a real port."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from fastapi.testclient import TestClient
from lxml import html

from timelines.web import create_app, serve

MARA = "/entities/mara-quill"
API = f"/api/v1{MARA}"
BROWSER = {"Accept": "text/html"}


def client_of(service, **changes):
    service.settings = service.settings.model_copy(update=changes)
    return TestClient(create_app(service), base_url="http://localhost:8000")


def page_of(reply, status=200):
    assert reply.status_code == status, reply.text
    return html.fromstring(reply.text)


def texts(page, selector):
    return [" ".join(found.text_content().split()) for found in page.cssselect(selector)]


def entries(client, **view):
    return client.get(f"{API}/timeline", params=view).json()["entries"]


@contextmanager
def serving(service, port=0, **changes):
    """Yields the address. Leaving fails unless the server stops."""
    if not port:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    service.settings = service.settings.model_copy(update={"port": port, **changes})
    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(serve, service, stop)
        try:
            while not (running.done() or _answers(port)):
                stop.wait(0.02)
            yield f"http://127.0.0.1:{port}"
        finally:
            stop.set()
            running.result(timeout=60)


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
