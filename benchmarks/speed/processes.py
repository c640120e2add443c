"""Runs the real command, and measures it with all its child processes."""

import json
import os
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from newstext import Article

MEGABYTE = 1_000_000


@dataclass
class Cost:
    """Seconds, and the peak of the resident megabytes of all processes together."""

    cpu: float = 0.0
    wall: float = 0.0
    memory: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.cpu + other.cpu, self.wall + other.wall, max(self.memory, other.memory))


@dataclass
class Installation:
    """A data folder, used on the first `cores` cores, with these further settings."""

    home: Path
    cores: int = 2
    settings: dict[str, str] | None = None

    def start(self, *arguments: object) -> subprocess.Popen[bytes]:
        variables = {f"TIMELINES_{k.upper()}": v for k, v in (self.settings or {}).items()}
        cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[: self.cores]))
        command = [sys.executable, "-m", "timelines", "--home", self.home, *arguments]
        return subprocess.Popen(
            ["taskset", "--cpu-list", cores, *map(str, command)],
            env={**_without_settings(os.environ), **variables},
            stdout=subprocess.DEVNULL,
        )

    def run(self, *arguments: object) -> Cost:
        cost, cpu, began = Cost(), children_cpu(), time.perf_counter()
        process, ended = self.start(*arguments), threading.Event()

        def watch() -> None:
            while not ended.wait(0.25):
                cost.memory = max(cost.memory, sum(rss for _, rss in family(process)) / MEGABYTE)

        threading.Thread(target=watch).start()
        status = process.wait()
        ended.set()
        if status:
            raise SystemExit(f"`timelines {arguments[0]}` failed")
        cost.cpu, cost.wall = children_cpu() - cpu, time.perf_counter() - began
        return cost

    def load(self, names: Path, articles: Path) -> Cost:
        """Track the names, then measure `import` and `run --once`."""
        self.run("track", "--from", names, "--no-lookup")
        return self.run("import", articles) + self.run("run", "--once")

    @contextmanager
    def serving(self, port: int) -> Iterator[subprocess.Popen[bytes]]:
        daemon = self.start("run", "--port", port)
        try:
            yield daemon
        finally:
            daemon.terminate()
            daemon.wait()

    @property
    def megabytes(self) -> float:
        return sum(path.stat().st_size for path in self.home.glob("*.db*")) / MEGABYTE


def family(started: subprocess.Popen[bytes]) -> list[tuple[float, int]]:
    """The CPU-seconds and resident bytes of a process and each of its descendants."""
    found = []
    with suppress(psutil.Error):
        process = psutil.Process(started.pid)
        for member in [process, *process.children(recursive=True)]:
            found.append((sum(member.cpu_times()[:2]), member.memory_info().rss))
    return found


def write_articles(path: Path, articles: Iterable[Article]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for one in articles:
            row = {"url": one.url, "title": one.title, "text": one.text}
            print(json.dumps({**row, "published": one.published.isoformat()}), file=file)
    return path


def write_names(path: Path, names: Sequence[dict[str, Any]]) -> Path:
    path.write_text(json.dumps(names), encoding="utf-8")
    return path


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _without_settings(environment: Mapping[str, str]) -> dict[str, str]:
    """As a user has it: no settings of ours, and Python free to keep its bytecode."""
    unwanted = ("TIMELINES_", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in environment.items() if not name.startswith(unwanted)}
