import logging
import re
import socket
import threading
import time
from dataclasses import replace

import httpx
import pytest
from fastapi.testclient import TestClient
from pydantic import ValidationError
from sqlalchemy import update

from newstext import Problem
from tests.timelines import news
from tests.timelines.web.serving import API, BROWSER, MARA, client_of, entries, page_of, serving
from timelines import crawl
from timelines.names import tracking
from timelines.settings import Settings
from timelines.store.crawl.sources import Sources
from timelines.store.engine import schema
from timelines.web import access, pages, serve

TOKENS = {"token": "main-secret", "read_token": "read-secret"}
OWNER, READER = ({"Authorization": f"Bearer {token}"} for token in TOKENS.values())
NEW = {"name": "Owen Pike"}


def every_route(client):
    found = [
        (method.upper(), path)
        for path, methods in client.app.openapi()["paths"].items()
        for method in methods
    ]
    for area in vars(pages).values():
        for route in getattr(getattr(area, "router", None), "routes", ()):
            found += [(method, route.path) for method in route.methods]
    assert len(found) > 60
    return [(m, re.sub(r"{\w+}", "1", path.replace("{slug}", "mara-quill"))) for m, path in found]


def test_with_a_token_only_health_and_the_login_are_open(story):
    client = client_of(story, **TOKENS)
    routes = [*every_route(client), ("GET", "/api/v1/openapi.json"), ("GET", "/static/page.js")]
    let_in = {route for route in routes if client.request(*route).status_code != 401}
    assert let_in <= {("GET", "/healthz"), ("GET", "/login"), ("GET", "/role"), ("POST", "/logout")}
    assert client.get("/healthz").status_code == 200
    assert client.get("/metrics", headers=OWNER).status_code == 200


def test_the_read_token_reads_and_changes_nothing(story):
    client = client_of(story, **TOKENS)
    for method, path in every_route(client):
        if method != "GET" and path not in ("/login", "/logout"):
            assert client.request(method, path, headers=READER).status_code == 403, path
    for path in (
        "/api/v1/sources",
        "/api/v1/webhooks",
        "/api/v1/opml",
        "/api/v1/status",
        "/alerts",
    ):
        assert client.get(path, headers=READER).status_code == 403
    assert not page_of(client.get(MARA, headers=READER)).cssselect("main form[method=post]")
    feed = client.get(f"{MARA}/feed.atom?token=read-secret")
    assert feed.status_code == 200
    assert "secret" not in feed.text
    assert client.get("/feed.atom", auth=("anyone", "read-secret")).status_code == 200
    assert client.get("/feed.atom?token=main-secret").status_code == 401


def test_a_wall_display_needs_the_read_token_only_in_its_first_address(story):
    client = client_of(story, **TOKENS)
    assert "set-cookie" not in client.get(f"{MARA}/embed?token=read-secret").headers
    page = page_of(client.get(f"{MARA}?token=read-secret"))
    assert {link.get("href").partition("?")[0] for link in page.cssselect("[href*=secret]")} == {
        "/feed.atom",
        f"{MARA}/feed.atom",
    }
    feed = page.cssselect("footer [href*=secret]")[0].get("href")
    assert TestClient(client.app, base_url=str(client.base_url)).get(feed).status_code == 200
    assert client.get("/static/page.js").status_code == 200
    assert client.post("/api/v1/entities", json=NEW).status_code == 401


def test_public_reading_shows_timelines_but_no_sources_address(story):
    crawl.add_source(story, "https://coast.example/feed?key=hush", look=False)
    sources = Sources(story.database)
    [source] = sources.all()
    sources.record_poll(source, replace(source, failures=3, error="the server answered 500"))
    client = client_of(story, token="main-secret", public_reading=True)
    assert len(entries(client)) == len(news.DAYS)
    assert client.post("/api/v1/entities", json=NEW).status_code == 401
    assert client.get("/sources").status_code == 401
    for address in ("/brief", "/api/v1/brief"):
        assert "coast.example" in client.get(address).text
        assert "hush" not in client.get(address).text
        assert "hush" in client.get(address, headers=OWNER).text


def test_signing_in_leads_back_and_lasts_until_the_token_changes_or_time_is_up(story, monkeypatch):
    client = client_of(story, **TOKENS)
    form = page_of(client.get(f"{MARA}?length=5", headers=BROWSER), 401).forms[0]
    assert client.post("/login", data={"token": "wrong"}).status_code == 401
    signed_in = client.post("/login", data={**form.fields, "token": " main-secret "})
    cookie = signed_in.history[0].headers["set-cookie"]
    assert signed_in.url.raw_path.decode() == f"{MARA}?length=5"
    assert "HttpOnly" in cookie
    assert "secret" not in cookie
    assert client.post("/api/v1/entities", json=NEW).status_code == 201

    rotated = client_of(story, token="another")
    assert rotated.get("/", headers={"Cookie": cookie.partition(";")[0]}).status_code == 401
    monkeypatch.setattr(access, "SESSION_SECONDS", -1)
    expired = rotated.post("/login", data={"token": "another"}).history[0].headers["set-cookie"]
    assert rotated.get("/", headers={"Cookie": expired.partition(";")[0]}).status_code == 401
    assert client.post("/logout").status_code == 401


@pytest.mark.parametrize(
    "back", ["//else.example", "/\\else.example", "https://else.example", "/\t/x"]
)
def test_a_form_never_leads_to_another_site(story, back):
    form = {"token": "main-secret", "back": back}
    reply = client_of(story, **TOKENS).post("/login", data=form, follow_redirects=False)
    assert reply.headers["location"] == "/"


def test_an_unknown_host_name_is_refused(story):
    client = client_of(story, host_names=["Desk.example:8000"], public_url="https://news.example")
    for host in ("localhost", "127.0.0.1:8000", "[::1]:8000", "desk.example", "news.example"):
        assert client.get("/", headers={"Host": host}).status_code == 200
    for host in ("else.example", "localhost.else.example", "else.example@localhost", "[", ""):
        assert client.get("/", headers={"Host": host, **BROWSER}).status_code == 400


def test_on_a_network_any_name_will_do_until_one_is_stated(story):
    headers = {"Host": "desk.example", **OWNER}
    assert client_of(story, **TOKENS).get("/", headers=headers).status_code == 400
    assert client_of(story, host="0.0.0.0").get("/", headers=headers).status_code == 200
    assert client_of(story, host_names=["a.example"]).get("/", headers=headers).status_code == 400


def test_changes_from_other_origins_are_refused(client):
    for headers in (
        {"Origin": "https://else.example"},
        {"Origin": "http://localhost:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert client.post(f"{MARA}/remove", headers=headers).status_code == 403
    assert client.delete(API, headers={"Origin": "http://localhost:8000"}).status_code == 204


def test_bodies_and_rates_have_limits(story):
    client = client_of(story, max_body_bytes=10_000, requests_a_minute=5, **TOKENS)
    for body in (b" " * 10_001, iter([b" " * 6000] * 2)):
        reply = client.post("/api/v1/articles", content=body, headers=OWNER)
        assert (reply.status_code, "10,000 bytes" in reply.text) == (413, True)
    replies = [client.get(API, headers=READER) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert int(replies[-1].headers["retry-after"]) <= 61
    assert client.get(API, headers=OWNER).status_code == 200


def test_guessing_is_stopped_for_a_minute(story, monkeypatch):
    client = client_of(story, **TOKENS)
    for guess in range(access.WRONG_TOKENS_A_MINUTE):
        assert client.get(API, headers={"Authorization": f"Bearer {guess}"}).status_code == 401
    assert client.get(API, headers=OWNER).status_code == 429
    real = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: real() + 61)
    assert client.get(API, headers=OWNER).status_code == 200


def test_only_the_embedded_timeline_may_be_framed(story):
    client = client_of(story, embed_sites=["https://blog.example"])
    policy = client.get(MARA).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert policy.endswith("frame-ancestors 'none'")
    assert "unsafe" not in policy
    embedded = client.get(f"{MARA}/embed").headers["content-security-policy"]
    assert embedded.endswith("frame-ancestors https://blog.example")


def test_names_titles_sentences_and_links_stay_text(story, client):
    markup = '"><i id=planted>x</i>'
    lead = f"Mara Quill opened the {markup} pier on Monday"
    hostile = replace(news.article("2024-09-02", lead), source=markup)
    news.read(story, [hostile])
    # No reader lets such a link in, so it is put where the pages would find it.
    source = entries(client)[-1]["sources"][0] | {"title": lead, "sentence": lead}
    planted = {"url": "javascript:alert(1)", "outlet": markup}
    with story.database.write() as connection:
        connection.execute(update(schema.articles).values(planted))
        connection.execute(update(schema.entries).values(sources=[source | planted]))
    entity = replace(
        news.MARA, aliases=("Mara Quill", markup), name=f"Mara {markup}", profile=markup
    )
    tracking.track(story, entity, tags=[markup], page="javascript:alert(2)", slug="mara-quill")
    crawl.add_opml(
        story, b'<opml><outline text="&lt;i id=planted>" xmlUrl="http://a.example"/></opml>'
    )
    last = entries(client)[-1]
    assert last["sources"][0]["url"].startswith("javascript:")
    own = ["", "/articles", "/edit", "/embed", f"/entries/{last['id']}", f"/entries/{markup[:15]}"]
    shared = ["/", f"/?q={markup}", "/brief?since=2024", "/sources", "/compare"]
    for address in [*shared, *(MARA + path for path in own)]:
        page = page_of(reply := client.get(address, headers=BROWSER), reply.status_code)
        assert "planted" in page.text_content(), address
        assert not page.cssselect("#planted, [href^=javascript]"), address


def test_it_does_not_start_on_a_network_without_a_token_or_on_a_busy_port(story):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        story.settings = story.settings.model_copy(update={"port": busy.getsockname()[1]})
        with pytest.raises(Problem, match="already in use"):
            serve(story, threading.Event())
        story.settings = story.settings.model_copy(update={"host": "0.0.0.0"})
        with pytest.raises(Problem, match="TIMELINES_TOKEN"):
            serve(story, threading.Event())


def test_tokens_stay_out_of_the_log(story, caplog):
    caplog.set_level(logging.DEBUG, "uvicorn")
    caplog.set_level(logging.DEBUG, "timelines")
    caplog.set_level(logging.ERROR, "httpx")
    caplog.handler.setLevel(logging.DEBUG)
    with serving(story, **TOKENS) as address:
        assert httpx.get(f"{address}/feed.atom?token=read-secret", trust_env=False).is_success
    assert address in caplog.text
    assert "secret" not in caplog.text + repr(story.settings)


@pytest.mark.parametrize(
    "wrong",
    [
        {"read_token": "alone"},
        {"token": "same", "read_token": "same"},
        {"public_url": "https://news.example/timelines"},
        {"embed_sites": ["https://a.example; script-src *"]},
    ],
)
def test_settings_that_would_mislead_are_refused(wrong):
    with pytest.raises(ValidationError):
        Settings(**wrong)
