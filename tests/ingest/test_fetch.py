import asyncio
import gzip
import shutil
import ssl
import subprocess
import time
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import httpx
import pytest

from ingest.feeds.discovery import discover
from ingest.feeds.reading import NotAFeed
from ingest.http.addresses import Forbidden, Guard
from ingest.http.fetch import Fetcher
from ingest.http.pace import NotYet, Pace
from ingest.http.replies import MEGABYTE, FetchError
from tests.ingest.newsroom import Answer, Newsroom, item, page, redirect, rss, sitemap, to_loopback

NOW = datetime(2024, 3, 5, 12, tzinfo=UTC)


@pytest.fixture
def room():
    with Newsroom() as newsroom:
        yield newsroom


def with_fetcher(work, proxy="", **options):
    async def run():
        guard = Guard(["daily.test", "other.test"], to_loopback, proxy)
        async with Fetcher("entity-timelines/1", guard, **{"delay": 0, **options}) as fetcher:
            return await work(fetcher)

    return asyncio.run(run())


def get(url, **options):
    return with_fetcher(lambda fetcher: fetcher.get(url, **options))


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 10.1.2.3 192.168.0.1 172.16.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 "  # noqa: SIM905
    "fe80::1 fc00::1 fec0::1 ::ffff:127.0.0.1 64:ff9b::a00:1 2002:7f00:1:: ::127.0.0.1".split(),
)
def test_one_private_address_among_public_ones_is_enough_to_refuse(address):
    guard = Guard(resolver=lambda host: ["93.184.216.34", address])
    with pytest.raises(Forbidden, match="private address"):
        guard.addresses("http://news.test/")


def test_a_request_is_pinned_to_the_address_that_was_checked():
    guard = Guard(resolver=lambda host: ["93.184.216.34", "2606:2800:220:1::1"])
    _, attempts = guard.route(httpx.Request("GET", "https://news.test/a?b=1"))
    assert [str(attempt.url) for attempt in attempts] == [
        "https://93.184.216.34/a?b=1",
        "https://[2606:2800:220:1::1]/a?b=1",
    ]
    assert {attempt.headers["host"] for attempt in attempts} == {"news.test"}


@pytest.mark.parametrize("host", ["intranet.test", "127.0.0.1"])
def test_a_redirect_cannot_lead_to_a_private_host(room, host):
    url = room.serve("/a", redirect(room.serve("/secret", "secret", host)))
    with pytest.raises(Forbidden):
        get(url)
    assert {request.host for request in room.requests} == {"daily.test"}


@pytest.mark.parametrize("target", ["file:///nothing", "ftp://daily.test/a", "gopher://daily.test"])
def test_only_the_web_is_fetched(room, target):
    for url in (target, room.serve("/a", redirect(target))):
        with pytest.raises(Forbidden, match="not an http or https address"):
            get(url)


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_certificates_are_checked_against_the_name_not_the_address(tmp_path, monkeypatch):
    pem = str(tmp_path / "daily.pem")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=daily.test"
    names = ["-addext", "subjectAltName=DNS:daily.test", "-keyout", f"{pem}.key", "-out", pem]
    subprocess.run(["openssl", *request.split(), *names], check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", pem)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem, f"{pem}.key")
    room = Newsroom()
    room.socket = context.wrap_socket(room.socket, server_side=True)
    with room:
        assert get(room.serve("/a", "safe").replace("http:", "https:")).body == b"safe"
        with pytest.raises(FetchError, match="certificate is not valid"):
            get(room.url("/a", "other.test").replace("http:", "https:"))


def test_a_proxy_carries_requests_but_not_to_private_hosts(room):
    proxy = room.url("", "127.0.0.1")
    url = room.serve("/a", "through", "only-the-proxy-knows.invalid")
    assert with_fetcher(lambda fetcher: fetcher.get(url), proxy).body == b"through"
    with pytest.raises(Forbidden):
        with_fetcher(lambda fetcher: fetcher.get(room.url("/", "intranet.test")), proxy)


@pytest.mark.parametrize(
    ("robots", "allowed"),
    [
        ("User-agent: *\nDisallow: /\nAllow: /news/", True),
        ("\ufeffUser-agent: *\nDisallow: /*/a$", False),
        ("User-agent: Entity-Timelines\nDisallow: /news\n\nUser-agent: *\nAllow: /", False),
        (Answer(status=403), True),
        (Answer(status=500), False),
        (redirect("/robots.txt"), True),
    ],
)
def test_robots_rules_apply_to_the_end_of_a_redirect(room, robots, allowed):
    room.serve("/robots.txt", robots, "other.test")
    url = room.serve("/go", redirect(room.serve("/news/a", "text", "other.test")))
    if allowed:
        assert get(url).body == b"text"
    else:
        with pytest.raises(FetchError, match=r"robots\.txt"):
            get(url)
        assert not room.asked("/news/a", "other.test")


@pytest.mark.parametrize(("robots", "delay"), [("", 0.1), ("User-agent: *\nCrawl-delay: 0.1", 0)])
def test_requests_to_a_host_are_spaced(room, robots, delay):
    room.serve("/robots.txt", robots)
    url = room.serve("/a", "text")
    with_fetcher(lambda f: asyncio.gather(*(f.get(url) for _ in range(3))), delay=delay)
    assert len(room.asked("/robots.txt")) == 1
    assert len(room.asked("/a")) == 3
    assert min(b.time - a.time for a, b in pairwise(room.requests[1:])) >= 0.1


@pytest.mark.parametrize(
    ("status", "header", "seconds"),
    [
        (429, "120", 120),
        (503, "Tue, 05 Mar 2024 13:00:00 GMT", 3600),
        (429, "9" * 30, 86400),
        (429, "soon", 300),
    ],
)
def test_retry_after_pauses_the_whole_host(room, status, header, seconds):
    busy = room.serve("/a", Answer(status=status, headers={"Retry-After": header}))

    async def work(fetcher):
        for url in (busy, room.serve("/b", "text")):
            with pytest.raises(NotYet) as raised:
                await fetcher.get(url)
            assert raised.value.until == NOW + timedelta(seconds=seconds)

    with_fetcher(work, pace=Pace(lambda: NOW))
    assert not room.asked("/b")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(silent=True), "no whole answer within 0.5 seconds"),
        (Answer(drip=True), "no whole answer within 0.5 seconds"),
        (redirect("/a"), "more than 10 redirects"),
        (Answer(b"x" * (MEGABYTE + 1)), "larger than the limit of 1 MB"),
        (Answer(headers={"Content-Length": "99999999999"}, drip=True), "larger than the limit"),
        (Answer(gzip.compress(gzip.compress(bytes(9 * MEGABYTE)))), "once decompressed"),
        (Answer(gzip.compress(b"some text")[:-9]), "cut off"),
        (Answer("half", headers={"Content-Length": "100"}), "the connection broke"),
        (Answer(headers={"Content-Type": "video/mp4"}, drip=True), "video/mp4, not text"),
        (Answer(status=502), "answered 502 Bad Gateway"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_names_its_cause(room, answer, cause):
    url = room.serve("/a", answer)
    with pytest.raises(FetchError, match=cause):
        with_fetcher(lambda fetcher: fetcher.get(url, limit=MEGABYTE), deadline=0.5)


def test_an_archives_connection_is_kept_through_redirects_and_errors(room, monkeypatch):
    monkeypatch.setattr("ingest.http.addresses.KEPT_ALIVE", ("daily.test",))
    kept = {"Connection": "keep-alive", "Content-Length": "4"}
    for host in ("daily.test", "other.test"):
        room.serve("/robots.txt", Answer("none", 404, kept), host)
        room.serve("/a", Answer("gone", 302, {**kept, "Location": "/b"}), host)
        room.serve("/b", Answer("text", 200, kept), host)

    async def work(fetcher):
        return [await fetcher.get(room.url("/a", host)) for host in ("daily.test", "other.test")]

    assert [reply.body for reply in with_fetcher(work)] == [b"text", b"text"]
    ports = [request.port for request in room.requests]
    assert (len(set(ports[:3])), len(set(ports[3:]))) == (1, 3)


def test_a_slow_service_is_given_more_time(room):
    url = room.serve("/a", lambda _: time.sleep(0.3) or "late")
    asked = with_fetcher(lambda f: f.get(url, robots=False, patience=20), deadline=0.1)
    assert asked.body == b"late"


def test_credentials_and_cookies_go_no_further(room):
    target = room.serve("/b", "text", "other.test")
    url = room.serve("/a", Answer(status=302, headers={"Location": target, "Set-Cookie": "a=1"}))
    get(url.replace("://", "://ann:secret@"))
    assert room.asked("/a")[0].headers["Authorization"] == "Basic YW5uOnNlY3JldA=="
    assert not {"Authorization", "Cookie"} & set(room.asked("/b", "other.test")[0].headers)


@pytest.mark.parametrize(
    ("head", "robots", "path"),
    [
        ("<base href='/en/'><link rel=alternate type=application/rss+xml href=all>", "", "/en/all"),
        ("<link rel=alternate type=application/atom+xml href=/dead>", "", "/rss.xml"),
        ("", "Sitemap: /other.xml\nSitemap: /news-map.xml", "/news-map.xml"),
        ("", "", "/sitemap.xml"),
    ],
)
def test_a_home_page_is_enough(room, head, robots, path):
    room.serve("/robots.txt", robots)
    room.serve("/other.xml", sitemap({}))
    story = room.url("/story")
    feed = room.serve(path, sitemap({story: ""}) if "map" in path else rss(item(story)))
    home = room.serve("/", page(head=head))
    url, listing = with_fetcher(lambda fetcher: discover(fetcher, home))
    assert (url, listing.items[0].url) == (feed, story)


def test_a_site_without_a_feed_says_so(room):
    home = room.serve("/", page())
    with pytest.raises(NotAFeed, match="no feed or sitemap was found"):
        with_fetcher(lambda fetcher: discover(fetcher, home))
