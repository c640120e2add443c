"""The command as a process: watching, stopping, and workers that die."""

import json
import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from tests.timelines import news
from tests.timelines.processes import started
from tests.timelines.topics import records
from tests.timelines.waiting import until
from timelines.names import tracking
from timelines.operations import absent
from timelines.operations.status import status
from timelines.runtime.workers import drain
from timelines.service import Service
from timelines.stream import EVENTS, Message
from timelines.updates.watching import watch

RUN = ("run", "--only", "filter", "--workers", "1")


def workers_of(process):
    return until(psutil.Process(process.pid).children)


def has_ended(worker):
    with suppress(psutil.NoSuchProcess):
        return worker.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize(("kind", "output"), [("service", "text"), ("kafka_service", "json")])
def test_watch_prints_one_names_changes_until_ctrl_c(request, kind, output):
    service = request.getfixturevalue(kind)
    tracking.track(service, news.TIDEWATER)
    tracking.track(service, news.MARA)
    with started(service.settings, "watch", "Quill", "--format", output) as process:
        assert process.stderr.readline().startswith("Watching.")
        news.read(service, news.archived(news.story()[:1]))
        line = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(), process.returncode) == (("", ""), 0)
    if output == "json":
        assert json.loads(line)["entity"]["slug"] == "mara-quill"
    else:
        assert line.startswith("Mara Quill: added, 2024-01-09: Mara Quill was appointed")


def test_watch_waits_for_a_missing_store(any_store_settings):
    settings = any_store_settings
    with started(settings, "watch") as patient, started(settings, "watch") as impatient:
        for process in (patient, impatient):
            assert process.stderr.readline().startswith("Watching. There is no store")
        impatient.send_signal(signal.SIGINT)
        assert (impatient.communicate(), impatient.returncode) == (("", ""), 0)
        assert absent.missing_store(settings)
        with Service(settings) as service:
            assert patient.stderr.readline().startswith("Watching. Changes appear")
            news.follow(service, news.archived(news.story()[:1]))
        assert patient.stdout.readline().startswith("Mara Quill: added, 2024-01-09")


def test_watching_drops_repeats(service):
    events = watch(service)
    tracked = news.follow(service, news.archived(news.story()[:1]))
    service.stream.publish([*records(service, EVENTS), Message(EVENTS, tracked.slug, b"?")])
    tracking.untrack(service, tracked)
    drain(service)
    assert [next(events)["type"] for _ in range(3)] == ["added", "removed", "untracked"]


@pytest.mark.parametrize("kind", ["service", "kafka_service"])
def test_a_killed_worker_is_replaced_and_sigterm_stops_all(request, kind):
    service = request.getfixturevalue(kind)
    with started(service.settings, *RUN) as process:
        [first] = workers_of(process)
        first.kill()
        service.submit(news.story())
        until(lambda: status(service).articles["unrelated"] == 10)
        [second] = workers_of(process)
        process.terminate()
        assert "is started again" in process.communicate()[1]
    assert process.returncode == 0
    assert has_ended(second)
    assert status(service).lag["filter"] == 0


def test_ctrl_c_is_quiet_even_while_workers_start(service):
    with started(service.settings, *RUN) as process:
        [worker] = workers_of(process)
        until(lambda: worker.cpu_times().user > 0.1)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(), process.returncode) == (("", ""), 0)


def test_workers_end_when_their_supervisor_is_killed(service):
    with started(service.settings, *RUN) as process:
        [worker] = workers_of(process)
        service.submit(news.story())
        until(lambda: status(service).articles["unrelated"] == 10)
        if sys.platform == "linux":  # On Windows, a read of standard input would hang NumPy.
            assert Path(f"/proc/{worker.pid}/fd/0").readlink() == Path(os.devnull)
    until(lambda: has_ended(worker))


def test_run_once_ends_when_all_is_handled(kafka_service):
    kafka_service.submit(replace(article, seen=None) for article in news.story())
    with started(kafka_service.settings, "run", "--once", "--workers", "2") as process:
        assert process.communicate()[1].endswith("Up to date.\n")
    now = status(kafka_service)
    assert (now.articles["unrelated"], now.lag["filter"]) == (10, 0)
