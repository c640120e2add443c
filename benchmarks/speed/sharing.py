"""How evenly four workers share a run on Kafka and PostgreSQL."""

import os
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.speed.corpus import Corpus
from benchmarks.speed.figures import Figure
from benchmarks.speed.processes import Installation, write_articles

WORKERS = 4
EVERY = 8


def sharing(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    import psycopg

    server, brokers = os.environ.get("TEST_DATABASE_URL"), os.environ.get("TEST_KAFKA_SERVERS")
    if not (server and brokers):
        print(
            '| Four workers on Kafka | not measured | | first run `eval "$(.ci/servers start)"` |'
        )
        return
    name = f"bench_{uuid.uuid4().hex}"
    settings = {
        "database_url": f"{server.rpartition('/')[0]}/{name}",
        "kafka_servers": brokers,
        "kafka_prefix": f"{name}.",
    }
    installation, articles = (
        Installation(scratch / name, settings=settings),
        corpus.articles[::EVERY],
    )
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            installation.run("track", "--from", corpus.names_file, "--no-lookup")
            installation.run("import", write_articles(scratch / "shared.jsonl", articles))
            seconds = _cpu_of_each_worker(installation)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
    each = ", ".join(f"{one:.1f}" for one in seconds)
    yield Figure(
        "Four workers on Kafka: CPU, the busiest over the idlest",
        seconds[-1] / seconds[0],
        f"{each} s for {len(articles):,} articles and {len(corpus.entities)} names",
        at_most=1.2,
    )


def _cpu_of_each_worker(installation: Installation) -> list[float]:
    seconds: dict[int, float] = {}
    with installation.start("run", "--once", "--workers", WORKERS) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                for worker in psutil.Process(run.pid).children():
                    if "timelines.runtime.supervisor" in worker.cmdline():
                        seconds[worker.pid] = sum(worker.cpu_times()[:2])
            time.sleep(0.2)
    if run.returncode or len(seconds) != WORKERS:
        raise SystemExit(f"The run failed, or had {len(seconds)} workers")
    return sorted(seconds.values())
