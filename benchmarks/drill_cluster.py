"""The processes and servers of the fault drill, and the ways to harm them."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from timelines.errors import Unavailable
from timelines.settings import PREFIX, Settings

SERVERS = Path(__file__).parents[1] / ".ci" / "servers"
PATIENCE = 900


class Servers:
    """A PostgreSQL and a Kafka of the drill's own."""

    def __init__(self, folder: Path, port: int) -> None:
        folder.chmod(0o755)
        self.environment = os.environ | {"TMPDIR": str(folder), "SERVERS_PORT": str(port)}

    def do(self, *arguments: str) -> list[str]:
        """Returns the servers' addresses."""
        printed = subprocess.check_output([SERVERS, *arguments], env=self.environment, text=True)
        return [line.partition("=")[2] for line in printed.splitlines()]


class Cluster:
    """Several `timelines run --only` commands, each of which replaces its dead workers."""

    def __init__(self, settings: Settings, log: Path) -> None:
        given = settings.model_dump(mode="json", exclude_defaults=True)
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(PREFIX)}
        self.environment |= {PREFIX + name.upper(): str(value) for name, value in given.items()}
        self.log = log
        self.commands: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, stages: str, workers: int) -> None:
        arguments = ["-m", "timelines", "run", "--only", stages, "--workers", str(workers)]
        with self.log.open("ab") as log:
            self.commands[stages] = subprocess.Popen(
                [sys.executable, *arguments], env=self.environment, stderr=log
            )

    def kill_one(self, stages: str) -> None:
        """The oldest, since the others may still be loading."""
        self.wait(lambda: bool(self._workers(stages)))
        min(self._workers(stages), key=psutil.Process.create_time).kill()

    @contextmanager
    def unable_to_write(self) -> Iterator[None]:
        """As on a full disk, the system refuses writes: here, all past a file's first 64 KiB."""
        self._limit_files(2**16)
        try:
            yield
        finally:
            self._limit_files(psutil.RLIM_INFINITY)

    def wait(self, done: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while True:
            with suppress(Unavailable):
                if done():
                    return
            ended = any(command.poll() is not None for command in self.commands.values())
            if ended or time.monotonic() > deadline:
                raise SystemExit(f"The service ended or stalled:\n{self.log.read_text()[-3000:]}")
            time.sleep(0.2)

    def close(self) -> None:
        for command in self.commands.values():
            command.terminate()
        for command in self.commands.values():
            command.wait()

    def _workers(self, stages: str) -> list[psutil.Process]:
        children = psutil.Process(self.commands[stages].pid).children()
        with suppress(psutil.NoSuchProcess):
            return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
        return []

    def _limit_files(self, size: int) -> None:
        for stages, command in self.commands.items():
            for process in (psutil.Process(command.pid), *self._workers(stages)):
                with suppress(psutil.NoSuchProcess):
                    process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))
