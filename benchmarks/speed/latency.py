"""What one update costs, how quickly a busy service answers, and what an idle one uses."""

import random
import socket
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

import httpx

from benchmarks.speed.corpus import Corpus, multiplied
from benchmarks.speed.figures import Figure
from benchmarks.speed.processes import Installation, family, write_articles
from benchmarks.speed.throughput import stream_cost
from newstext import Article, Entity, slugify
from summarize.english.parsing import load_parser
from summarize.judge.encoder import load_encoder
from timelines.names import tracking
from timelines.runtime.workers import STAGES, Worker, backlog, drain
from timelines.service import Service
from timelines.settings import Settings
from timelines.writing.drafting import check_writer

UPDATES = 100
READ_SECONDS = 15
IDLE_SECONDS = 30


def update(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    """With the models loaded, and only this entity's own articles in the store."""
    entity, articles = corpus.busy_entity
    new = random.Random(0).sample(articles, UPDATES)
    history = [article for article in articles if article not in new]
    means = {}
    for times in (1, 10):
        with Service(Settings(home=scratch / f"update-{times}")) as service:
            _forget_sentences(service)
            tracking.track(service, entity)
            service.submit(multiplied(history, times))
            drain(service)
            with closing(Worker(service, STAGES, Event())) as worker:
                means[times] = statistics.fmean(_cpu(partial(_add, worker, one)) for one in new)
            if times == 1:
                rebuilding = _rebuilding(service, entity)
    with Service(Settings(home=scratch / "update-1")) as service:
        _forget_sentences(service)
        afresh = _rebuilding(service, entity)
    detail = f"{rebuilding:.1f} s for {len(articles):,} articles, against {1000 * means[1]:.0f} ms"
    yield Figure("CPU, a rebuild over one update", rebuilding / means[1], detail, at_least=60)
    title = "The same, if the rebuild must parse its sentences again"
    yield Figure(title, afresh / means[1], f"{afresh:.1f} s against {1000 * means[1]:.0f} ms")
    detail = f"{1000 * means[10]:.0f} ms against {1000 * means[1]:.0f} ms"
    yield Figure(
        "CPU of an update, ten times the history", means[10] / means[1], detail, at_most=1.5
    )


def serving(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    stream_cost(corpus, scratch, 2)
    installation, port = Installation(scratch / "stream-2"), free_port()
    for command in (["--help"], ["list"], ["show", corpus.entities[0].name]):
        wall = statistics.median(installation.run(*command).wall for _ in range(5))
        yield Figure(f"`timelines {command[0]}`, seconds", wall, "median of five")

    earlier = list(multiplied(corpus.articles[::2], 2))[len(corpus.articles[::2]) :]
    file = write_articles(scratch / "more.jsonl", earlier)
    paths = [f"/api/v1/entities/{slugify(one.name)}/timeline" for one in corpus.entities]
    with (
        installation.serving(port) as daemon,
        httpx.Client(base_url=f"http://127.0.0.1:{port}") as client,
    ):
        wait_until_up(client)
        idle = _read_times(client, paths)
        before = sum(cpu for cpu, _ in family(daemon))
        time.sleep(IDLE_SECONDS)
        share = (sum(cpu for cpu, _ in family(daemon)) - before) / IDLE_SECONDS
        yield Figure(
            "An idle service, % of a core", 100 * share, f"over {IDLE_SECONDS} s", at_most=1
        )
        with installation.start("import", file):
            busy = _read_times(client, paths)
        with Service(Settings(home=installation.home)) as service:
            if not any(backlog(service, stage) for stage in STAGES):
                raise SystemExit("The ingest ended before the reading did")
    detail = f"{_p99(busy):.1f} ms against {_p99(idle):.1f} ms; {len(busy):,} reads, none failed"
    yield Figure(
        "API, 99th percentile under ingest over idle", _p99(busy) / _p99(idle), detail, at_most=5
    )


def _forget_sentences(service: Service) -> None:
    """Loads the parser and the encoder anew, so that neither remembers an earlier measurement."""
    load_parser.cache_clear()
    load_encoder.cache_clear()
    check_writer(service)


def _rebuilding(service: Service, entity: Entity) -> float:
    tracking.rebuild(service, [tracking.find(service, entity.name)])
    return _cpu(partial(drain, service))


def _add(worker: Worker, article: Article) -> None:
    worker.service.submit([replace(article, seen=article.published)])
    worker.run(once=True)


def _cpu(work: Callable[[], None]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def _read_times(client: httpx.Client, paths: Sequence[str]) -> list[float]:
    times: list[float] = []
    end = time.perf_counter() + READ_SECONDS
    while (began := time.perf_counter()) < end:
        client.get(paths[len(times) % len(paths)]).raise_for_status()
        times.append(time.perf_counter() - began)
        time.sleep(0.01)
    return times


def _p99(times: Sequence[float]) -> float:
    return 1000 * statistics.quantiles(times, n=100)[-1]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port: int = listener.getsockname()[1]
    return port


def wait_until_up(client: httpx.Client) -> None:
    for _ in range(60):
        time.sleep(1)
        with suppress(httpx.TransportError):
            client.get("/healthz").raise_for_status()
            time.sleep(3)  # the workers start after the server
            return
    raise SystemExit("The service did not start")
