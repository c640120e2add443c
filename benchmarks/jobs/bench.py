"""Runs each job on its own copy of a store, in a process that has done nothing else."""

import gc
import multiprocessing
import os
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from benchmarks.jobs.samples import Store, values_of
from benchmarks.jobs.steps import SETTINGS, Desk, Job
from benchmarks.speed.processes import children_cpu
from timelines import Service
from timelines.settings import Settings
from timelines.writing.drafting import check_writer

T = TypeVar("T")


class Timing(NamedTuple):
    """In CPU-seconds."""

    first: float
    again: float | None = None
    failure: str = ""


def time_all(jobs: Sequence[Job], store: Store, scratch: Path, port: int) -> dict[str, Timing]:
    """A command pays for its start-up. The other jobs find the libraries and models loaded."""
    home = scratch / "home"
    _restore(store, home)
    with Service(Settings(home=home, **SETTINGS)) as service:
        check_writer(service)
        _ = service.model, service.assessor
        desk = Desk(service)
        desk.client.get("/api/v1/openapi.json").raise_for_status()
    gc.freeze()
    desk.values = _apart(partial(values_of, desk, store, port))
    timings = {}
    for job in jobs:
        _restore(store, home)
        timings[job.title] = _apart(partial(_time, job, desk))
        print(f"{timings[job.title].first:7.2f} {job.title}", file=sys.stderr)
    return timings


def _time(job: Job, desk: Desk) -> Timing:
    try:
        _prepare(job, desk)
        return Timing(_cpu(job, desk), _cpu(job, desk) if job.reads else None)
    except (Exception, SystemExit) as error:
        return Timing(float("inf"), failure=str(error)[:100])


def _prepare(job: Job, desk: Desk) -> None:
    for earlier in job.after:
        _prepare(earlier, desk)
        earlier.run(desk)


def _cpu(job: Job, desk: Desk) -> float:
    began = time.process_time() + children_cpu()
    job.run(desk)
    return time.process_time() + children_cpu() - began


def _restore(store: Store, home: Path) -> None:
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(store.home, home)
    os.chdir(home)  # where the jobs write their files


def _apart(work: Callable[[], T]) -> T:
    """In a fork, so that no cache in memory helps a later job."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=lambda: theirs.send(work()))
    child.start()
    theirs.close()
    result: T = ours.recv()
    child.join()
    return result
