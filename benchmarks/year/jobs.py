"""What the daily jobs cost in a store that is already full."""

import statistics
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from fastapi.testclient import TestClient

from benchmarks.speed.corpus import Corpus
from benchmarks.speed.processes import Installation, write_articles
from benchmarks.year import history
from newstext import slugify
from timelines.service import Service
from timelines.settings import Settings
from timelines.web import create_app

NEXT = 500
ROUNDS = 5

# What is measured, and its amount.
Reading = tuple[str, float]


def commands(home: Path, corpus: Corpus, end: datetime) -> Iterator[Reading]:
    installation = Installation(home)
    yield "Disk, MB", installation.megabytes
    starts = (installation.run("run", "--once").cpu for _ in range(ROUNDS))
    yield "Start-up, CPU s", statistics.median(starts)

    file = write_articles(home.with_suffix(".jsonl"), history.news(corpus, NEXT, end))
    cost = installation.run("import", file) + installation.run("run", "--once")
    yield f"The next {NEXT} articles, CPU s", cost.cpu
    yield "Peak memory meanwhile, MB", cost.memory

    cost = installation.run("track", history.names(corpus)[1], "--no-lookup")
    cost += installation.run("run", "--once", "--only", "filter")
    yield "Finding a new name's articles, CPU s", cost.cpu
    installation.run("run", "--once")


def pages(homes: Sequence[Path], corpus: Corpus, end: datetime) -> list[list[Reading]]:
    """The stores take turns, so that a change in the machine's speed falls on all alike."""
    names = [f"/entities/{slugify(one.name)}" for one in corpus.entities]
    wanted = {
        "Today": ["/"],
        "A name's page": names,
        "Its Articles tab": [f"{name}/articles" for name in names[::8]],
        "The week's brief": ["/brief"],
        "Status": ["/status"] * 10,
        "`/metrics`": ["/metrics"] * 10,
    }
    warming = f"/entities/{slugify(history.names(corpus)[0][0])}"
    rounds = [[_read(home, end, warming, wanted) for home in homes] for _ in range(ROUNDS)]
    return [
        [(f"{page}, CPU ms", statistics.median(one[page] for one in of_home)) for page in wanted]
        for of_home in zip(*rounds, strict=True)
    ]


def _read(
    home: Path, now: datetime, warming: str, wanted: dict[str, list[str]]
) -> dict[str, float]:
    """From a new server, which has loaded its templates and models but none of these pages."""
    means = {}
    with Service(Settings(home=home), lambda: now) as service:
        client = TestClient(create_app(service), base_url="http://localhost")
        for path in (warming, f"{warming}/articles", "/?offset=1", "/brief?since=1h", "/status"):
            client.get(path).raise_for_status()
        for page, paths in wanted.items():
            began = time.process_time()
            for path in paths:
                client.get(path).raise_for_status()
            means[page] = 1000 * (time.process_time() - began) / len(paths)
    return means
