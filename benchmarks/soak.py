"""The crawler for days on a fast clock, against hundreds of feeds of which a fifth are faulty.

python -m benchmarks.soak [--feeds 500] [--pages 20000]

It fails unless every healthy article is stored exactly once, every host's rate is kept, and
memory has stopped growing. The newsroom is invented, so no data is needed.
"""

import argparse
import asyncio
import gzip
import logging
import multiprocessing
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

import psutil
from sqlalchemy import func, select

from benchmarks.loopback import answer, serving, to_loopback
from ingest.feeds.opml import ListedFeed, write_opml
from timelines import crawl
from timelines.runtime.workers import backlog, drain
from timelines.service import Service
from timelines.settings import Settings
from timelines.store.crawl.tables import links, sources
from timelines.store.engine import schema

START = datetime(2024, 3, 4, tzinfo=UTC)
STEP = timedelta(hours=2)
STEPS = 24
# Further steps, with nothing new, for the quietest feeds' last poll and the last retries.
SETTLING = 4
FEED_LENGTH = 15
HOST_DELAY, CRAWL_DELAY = 0.1, 0.3
GROWTH_ALLOWED = 1.03
FAULTS = ("silent", "drip", "error", "cut", "loop", "bomb", "page", "busy", "junk", "entities")
WORDS = "harbour council ferry budget storm school market bridge vote plan river mayor the of a in"


class Newsroom:
    """Hosts `0.good.test`, `0.silent.test` and so on. It notes how closely each is asked."""

    def __init__(self, stories: int) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.step, self.requests, self.too_soon = (spawn.RawValue("q", 0) for _ in range(3))
        self.stories = stories
        self._last: dict[str, float] = {}
        self._failed: set[tuple[str, str]] = set()
        self._bomb = gzip.compress(bytes(51 * 1024 * 1024))

    async def __call__(self, host: str, path: str, head: str, out: asyncio.StreamWriter) -> None:
        number, kind, _ = host.split(".")
        delay = CRAWL_DELAY if int(number) % 10 == 0 else HOST_DELAY
        now = time.monotonic()
        self.requests.value += 1
        self.too_soon.value += now - self._last.get(host, 0) < delay
        self._last[host] = now
        if path == "/robots.txt":
            out.write(answer(f"User-agent: *\nCrawl-delay: {delay}".encode()))
        elif kind in ("silent", "drip"):
            out.write(b"HTTP/1.1 200 OK\r\n\r\n" if kind == "drip" else b"")
            for _ in range(60):
                await asyncio.sleep(1)
                out.write(b" " if kind == "drip" else b"")
                await out.drain()
        elif kind != "good":
            out.write(self._fault(kind))
        else:
            out.write(self._feed(host, head) if path == "/feed" else self._page(host, path, head))

    def _fault(self, kind: str) -> bytes:
        return {
            "error": answer(b"", 500),
            "cut": answer(b"<rss><channel><item><title>Cut"),
            "loop": answer(b"", 302, "Location: /feed"),
            "bomb": answer(self._bomb, 200, "Content-Encoding: gzip"),
            "page": answer(b"<html><p>We have moved."),
            "busy": answer(b"", 429, "Retry-After: 20000"),
            "junk": b"\x00\xff not HTTP",
            "entities": answer(b'<!DOCTYPE rss [<!ENTITY a "a"><!ENTITY b "&a;&a;">]><rss/>'),
        }[kind]

    def _feed(self, host: str, head: str) -> bytes:
        count = self.stories * min(self.step.value + 1, STEPS) // STEPS
        if f'If-None-Match: "{count}"' in head:
            return answer(b"", 304)
        items = "".join(
            f"<item><link>/{n}?utm_source=rss</link><title>{_text(host, f'/{n}')[:60]}</title>"
            f"<pubDate>{START + STEP * (n * STEPS // self.stories)}</pubDate></item>"
            for n in range(max(count - max(FEED_LENGTH, self.stories // 4), 0), count)
        )
        return answer(f"<rss><channel>{items}</channel></rss>".encode(), 200, f'ETag: "{count}"')

    def _page(self, host: str, path: str, head: str) -> bytes:
        if path.endswith("7") and (host, path) not in self._failed:
            self._failed.add((host, path))
            return answer(b"", 503)
        if "If-None-Match" in head:
            return answer(b"", 304)
        body = _text(host, path).replace("\n\n", "</p><p>")
        return answer(f"<html><article><p>{body}</p></article>".encode(), 200, 'ETag: "1"')


def _text(host: str, path: str) -> str:
    chance = random.Random(host + path)
    sentences = (" ".join(chance.choices(WORDS.split(), k=40)).capitalize() for _ in range(6))
    return ".\n\n".join(sentences) + "."


def is_behind(service: Service) -> bool:
    """Whether a healthy feed or page is due. The clock waits for those, and for no faulty one."""
    now = service.clock().timestamp()
    feeds = select(sources.c.id).where(sources.c.due <= now, sources.c.url.contains(".good."))
    pages = select(links.c.key).where(links.c.due <= now)
    with service.database.read() as connection:
        return any(connection.scalar(query.limit(1)) for query in (feeds, pages))


def soak(service: Service, newsroom: Newsroom) -> list[float]:
    """Run the daemon through every step, and return its megabytes after each."""
    stop, memory = threading.Event(), []
    with ThreadPoolExecutor(1) as pool:
        crawler = pool.submit(crawl.Crawler(service, to_loopback).run, stop)
        try:
            for step in range(STEPS + SETTLING):
                newsroom.step.value = step
                while is_behind(service) and not crawler.done():
                    time.sleep(0.2)
                memory.append(psutil.Process().memory_info().rss / 2**20)
        finally:
            stop.set()
        crawler.result()
    return memory


def stored_rightly(service: Service, hosts: list[str], stories: int, port: int) -> tuple[int, int]:
    """How many articles are stored, and how many of those are the right text at its address."""
    drain(service, ["filter"])
    expected = {f"http://{h}:{port}/{n}": (h, f"/{n}") for h in hosts for n in range(stories)}
    query = select(schema.articles.c.url, schema.texts.c.text).join(schema.texts)
    with service.database.read() as connection:
        rows = connection.execute(query)
        right = sum(url in expected and text == _text(*expected.pop(url)) for url, text in rows)
        return connection.scalar(select(func.count()).select_from(schema.articles)) or 0, right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--feeds", type=int, default=500)
    parser.add_argument("--pages", type=int, default=20_000)
    parser.add_argument("--data", help="not used")
    options = parser.parse_args()
    logging.getLogger("timelines.crawl.polling").setLevel(logging.ERROR)
    faulty = [f"{n}.{FAULTS[n % len(FAULTS)]}.test" for n in range(options.feeds // 5)]
    healthy = [f"{n}.good.test" for n in range(options.feeds - len(faulty))]
    newsroom = Newsroom(options.pages // len(healthy))
    with tempfile.TemporaryDirectory() as home, serving(newsroom) as port:
        settings = Settings(
            home=Path(home), host_delay=HOST_DELAY, proxy="", database_url="", kafka_servers=""
        )
        with Service(settings, lambda: START + STEP * newsroom.step.value) as service:
            feeds = [ListedFeed(f"http://{host}:{port}/feed") for host in healthy + faulty]
            crawl.add_opml(service, write_opml(feeds).encode())
            started = time.process_time()
            memory = soak(service, newsroom)
            seconds = time.process_time() - started
            submitted = backlog(service, "filter")
            stored, right = stored_rightly(service, healthy, newsroom.stories, port)
            failing = sum(source.state == "failing" for source in crawl.list_sources(service))
    published = len(healthy) * newsroom.stories
    third = len(memory) // 3
    growth = median(memory[-third:]) / median(memory[-2 * third : -third])
    print(f"{STEP * len(memory)} on the clock, {seconds:.0f} CPU-seconds")
    print(f"articles: {published} published, {submitted} submitted, {stored} stored, {right} right")
    print(f"feeds: {options.feeds}, {len(faulty)} faulty, {failing} shown as failing")
    print(f"requests: {newsroom.requests.value}, {newsroom.too_soon.value} too soon")
    print(f"megabytes after each step: {' '.join(f'{size:.0f}' for size in memory)}")
    print(f"memory in the last third against the third before: {growth:.3f}")
    whole = published == submitted == stored == right
    if not whole or newsroom.too_soon.value or growth > GROWTH_ALLOWED:
        raise SystemExit("The soak failed.")


if __name__ == "__main__":
    main()
