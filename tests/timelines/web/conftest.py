import os
import shutil
import socket
from contextlib import ExitStack

import pytest

from tests.timelines import news
from tests.timelines.web.serving import client_of
from timelines.service import Service
from timelines.settings import Settings

INVENTED = (".example", ".localhost")


@pytest.fixture(autouse=True)
def invented_hosts(monkeypatch):
    """Invented names lead to loopback, and no other name is looked up at all."""
    real = socket.getaddrinfo

    def look_up(host, *rest, **options):
        name = host.decode() if isinstance(host, bytes) else host
        if not (name in ("127.0.0.1", "localhost", "0.0.0.0") or name.endswith(INVENTED)):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real(name if name == "0.0.0.0" else "127.0.0.1", *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


@pytest.fixture(scope="session")
def prepared(tmp_path_factory, parser_model):
    """A closed service that has read the story of Mara Quill, with its models loaded."""
    home = tmp_path_factory.mktemp("story")
    with Service(Settings(home=home, parser_model=parser_model, partitions=2)) as service:
        news.follow(service, tags=["harbour"])
        return service


@pytest.fixture
def story(prepared, settings):
    """A copy of that service."""
    shutil.copytree(prepared.settings.home, settings.home)
    with Service(settings) as service:
        service.writer, service.model = prepared.writer, prepared.model
        yield service


@pytest.fixture(params=["sqlite", "postgresql"])
def any_story(request, prepared, settings):
    if request.param == "sqlite":
        yield request.getfixturevalue("story")
        return
    moved = settings.model_copy(update={"database_url": request.getfixturevalue("database_url")})
    with Service(moved) as service:
        service.writer, service.model = prepared.writer, prepared.model
        news.follow(service, tags=["harbour"])
        yield service


@pytest.fixture
def client(story):
    with client_of(story) as opened:
        yield opened


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        give_up = pytest.fail if os.environ.get("REQUIRE_SERVERS") == "1" else pytest.skip
        give_up("there is no Chromium on PATH")
    flags = [
        "--disable-gpu",
        "--disable-quic",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def open_page(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    complaints = []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            complaints.append(message.text)

    def opened(**options):
        page = contexts.enter_context(browser.new_context(**options)).new_page()
        page.set_default_timeout(60_000)
        page.on("console", note)
        page.on("pageerror", lambda error: complaints.append(error))
        return page

    with ExitStack() as contexts:
        yield opened
    assert not complaints
