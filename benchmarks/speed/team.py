"""What a team meets on one shared core: reading together, and working during a large run."""

import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path

import httpx

from benchmarks.speed.corpus import Corpus
from benchmarks.speed.figures import Figure
from benchmarks.speed.latency import free_port, wait_until_up
from benchmarks.speed.processes import Installation, family, write_articles, write_names
from newstext import Entity, slugify
from timelines.names import tracking
from timelines.runtime.workers import STAGES, backlog
from timelines.service import Service
from timelines.settings import Settings

EVERY = 8
READERS = 50
FRESH_READS, REPEATED_READS = 40, 400
TRIES = 5
NEWCOMER = Entity("Ines Varga")

_numbers = count()


def team(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    """One name is followed over an archive. The large run is following all the others."""
    entity, *others = corpus.entities
    installation = Installation(scratch / "team", cores=1)
    names = [{"name": one.name, "aliases": one.aliases} for one in (entity, NEWCOMER)]
    installation.load(
        write_names(scratch / "team.json", names),
        write_articles(scratch / "team.jsonl", corpus.articles[::EVERY]),
    )
    page = f"/entities/{slugify(entity.name)}"
    with _serving(installation) as (daemon, client), _opened(installation) as service:
        yield from _reading(daemon, client, page)
        tasks = {"A correction": partial(_correct, client, page), "News": partial(_report, client)}
        idle = {what: [task() for _ in range(1 + TRIES)][1:] for what, task in tasks.items()}
        for one in others:
            tracking.track(service, one)
        busy: dict[str, list[float]] = {what: [] for what in tasks}
        while any(backlog(service, stage) for stage in STAGES):
            for what, task in tasks.items():
                busy[what].append(task())
            time.sleep(2)
    for what, seconds in busy.items():
        usual, longest = statistics.median(idle[what]), max(seconds)
        detail = (
            f"{statistics.median(seconds):.2f} s against {usual:.2f} s; "
            f"the longest of {len(seconds)} took {longest:.2f} s"
        )
        title = f"{what} during a run of {len(others)} new names, median wait over idle"
        yield Figure(title, statistics.median(seconds) / usual, detail)


def _reading(daemon: subprocess.Popen[bytes], client: httpx.Client, page: str) -> Iterator[Figure]:
    def read(address: str, *, afresh: bool = False) -> float:
        """An address that was never asked for cannot be served from memory."""
        began = time.perf_counter()
        client.get(f"{address}&n={next(_numbers)}" if afresh else address).raise_for_status()
        return time.perf_counter() - began

    def cpu(times: int, work: Callable[[], float]) -> float:
        before = family(daemon)[0][0]
        for _ in range(times):
            work()
        return 1000 * (family(daemon)[0][0] - before) / times

    for what, address in {
        "A name's page": f"{page}?offset=0",
        "The API's standing timeline": f"/api/v1{page}/timeline?format=json",
        "The API's view of ten dates": f"/api/v1{page}/timeline?length=10",
    }.items():
        cpu(3, partial(read, address))
        fresh = cpu(FRESH_READS, partial(read, address, afresh=True))
        again = cpu(REPEATED_READS, partial(read, address))
        detail = f"{again:.1f} ms against {fresh:.1f} ms"
        yield Figure(f"{what}: CPU, served again over made", again / fresh, detail, at_most=0.1)

    alone = statistics.median(read(f"{page}?offset=0", afresh=True) for _ in range(TRIES))
    with ThreadPoolExecutor(READERS) as pool:
        together = statistics.median(pool.map(read, [f"{page}?offset=00"] * READERS))
    detail = f"{1000 * together:.0f} ms against {1000 * alone:.0f} ms"
    yield Figure(f"{READERS} readers of a new page, wait over one's", together / alone, detail)


def _correct(client: httpx.Client, page: str) -> float:
    entry = client.get(f"/api/v1{page}/timeline").json()["entries"][0]
    new = {"entry": entry["id"], "action": "reword", "text": f"Wording {next(_numbers)}."}
    began = time.perf_counter()
    client.post(f"/api/v1{page}/corrections", json=new).raise_for_status()
    return time.perf_counter() - began


def _report(client: httpx.Client) -> float:
    """From sending an article to seeing it among the sources of a timeline."""
    now, url = datetime.now(UTC), f"https://paper-{next(_numbers)}.example/varga"
    text = f"{NEWCOMER.name} resigned on {now:%A} as chief engineer of the harbour."
    article = {"url": url, "title": text, "text": text, "published": now.isoformat()}
    began = time.perf_counter()
    client.post("/api/v1/articles", json=[article]).raise_for_status()
    while url not in client.get(f"/api/v1/entities/{slugify(NEWCOMER.name)}/timeline").text:
        if time.perf_counter() - began > 300:
            raise SystemExit("The news never reached its timeline")
        time.sleep(0.1)
    return time.perf_counter() - began


def _opened(installation: Installation) -> Service:
    return Service(Settings(home=installation.home, lookup=False))


@contextmanager
def _serving(installation: Installation) -> Iterator[tuple[subprocess.Popen[bytes], httpx.Client]]:
    port = free_port()
    with (
        installation.serving(port) as daemon,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=300) as client,
    ):
        wait_until_up(client)
        yield daemon, client
