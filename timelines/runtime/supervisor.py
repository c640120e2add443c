"""Runs the whole service: worker processes, and threads for the crawler and the web."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from newstext import Problem
from timelines.errors import Unavailable
from timelines.runtime.logs import configure_logging
from timelines.runtime.tuning import tune_worker
from timelines.runtime.workers import STAGES, Worker
from timelines.service import Service
from timelines.settings import Settings

ALL_STAGES = ("crawl", *STAGES, "web")
# Each worker holds the models, and one SQLite file takes one writer at a time.
MOST_DEFAULT_WORKERS = 4
RESTART_PAUSE = 2.0

log = logging.getLogger(__name__)

Job = Callable[[threading.Event], None]


@contextmanager
def stop_on_signals() -> Iterator[threading.Event]:
    """An event that SIGTERM and Ctrl-C set, in place of ending the process."""
    stop = threading.Event()

    def ask_to_stop(*_: object) -> None:
        # The interrupted code may hold the event's lock, so another thread must set it.
        threading.Thread(target=stop.set).start()

    before = {
        number: signal.signal(number, ask_to_stop) for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def worker_count(settings: Settings) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return settings.workers or min(cores or 1, MOST_DEFAULT_WORKERS)


def worker_jobs(settings: Settings, stages: Collection[str], *, once: bool) -> list[Job]:
    """A job for each worker process that these stages need."""
    wanted = [stage for stage in STAGES if stage in stages]
    job = partial(_keep_running, settings, wanted, once)
    return [job] * worker_count(settings) if wanted else []


def run_together(
    jobs: Collection[Job], stop: threading.Event, tick: Callable[[], None] | None = None
) -> None:
    """Run each job in a thread until all have ended. One that fails stops the others."""
    failures: list[BaseException] = []

    def guarded(job: Job) -> None:
        try:
            job(stop)
        except BaseException as error:
            failures.append(error)
            stop.set()

    threads = [threading.Thread(target=guarded, args=[job]) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        while thread.is_alive():
            thread.join(0.5 if tick else 5)
            if tick:
                tick()
    if failures:
        raise failures[0]


def _keep_running(settings: Settings, stages: list[str], once: bool, stop: threading.Event) -> None:
    """Start a worker again whenever it is killed. One that gives up says why on its output."""
    command = [sys.executable, "-P", "-m", __name__, ",".join(stages), "once" if once else "always"]
    if hasattr(signal, "pthread_sigmask"):
        # Workers inherit this. Ctrl-C would otherwise give a traceback from one that is starting.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    crashes = 0
    while not stop.is_set():
        with subprocess.Popen(
            command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as worker:
            assert worker.stdin and worker.stdout
            # Settings hold secrets, which a pipe keeps out of the list of processes.
            with suppress(BrokenPipeError):
                worker.stdin.write(settings.model_dump_json().encode() + b"\n")
            while worker.poll() is None and not stop.wait(0.05 if once else 1):
                pass
            worker.stdin.close()
            complaint = worker.stdout.read().decode(errors="replace").strip()
        if worker.returncode == 0 and once:
            return
        crashes += 1
        if worker.returncode > 0 and complaint:
            raise Problem(complaint)
        if once and crashes > 5:
            raise Problem(f"A worker keeps dying (exit status {worker.returncode}).")
        if not stop.is_set():
            log.warning("A worker ended with status %d, and is started again.", worker.returncode)
            stop.wait(RESTART_PAUSE)


def _work(stages: list[str], once: bool) -> None:
    """A worker process. It stops when its input closes, as it does if the supervisor dies."""
    tune_worker()
    with stop_on_signals() as stop:
        settings = Settings.model_validate_json(sys.stdin.buffer.readline())
        configure_logging(settings.log_format)
        lifeline = _take_over_input()

        def stop_at_end_of_input() -> None:
            os.read(lifeline, 1)
            stop.set()

        threading.Thread(target=stop_at_end_of_input, daemon=True).start()
        with Service(settings) as service, closing(Worker(service, stages, stop)) as worker:
            worker.run(once=once)
        if once and stop.is_set():
            sys.exit(1)


def _take_over_input() -> int:
    """Move standard input to another descriptor, and leave an empty one in its place.

    On Windows, NumPy's import looks at standard input, and waits for any read of it to end.
    """
    moved = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as empty:
        os.dup2(empty.fileno(), sys.stdin.fileno())
    return moved


if __name__ == "__main__":
    try:
        _work(sys.argv[1].split(","), sys.argv[2] == "once")
    except Unavailable as outage:
        # A service outlives an outage: its supervisor takes a silent exit as a reason to retry.
        print(outage, file=sys.stdout if sys.argv[2] == "once" else sys.stderr)
        sys.exit(1)
    except (Problem, OSError) as problem:
        print(problem)
        sys.exit(1)
