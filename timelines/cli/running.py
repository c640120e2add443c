"""`run` and `rebuild`."""

import threading
import uuid
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from newstext import Problem
from newstext.plurals import counted
from timelines.alerts import digests
from timelines.alerts.sending import send_due, send_until_stopped
from timelines.cli.context import existing, open_existing, read_settings, say
from timelines.cli.progress import Bars
from timelines.crawl import Crawler
from timelines.errors import Unavailable
from timelines.names import catalog, tracking
from timelines.operations import dead_letters, upgrading
from timelines.operations.owed import raise_if_owed
from timelines.runtime.supervisor import ALL_STAGES, run_together, stop_on_signals, worker_jobs
from timelines.runtime.workers import STAGES, backlog
from timelines.service import Service
from timelines.settings import did_you_mean
from timelines.stages.upkeep import prune_if_due
from timelines.writing.editor import sending
from timelines.writing.editor.overview import editor_status

LABELS = {"filter": "Reading articles", "summarize": "Writing timelines"}


def run(
    context: typer.Context,
    once: Annotated[
        bool, typer.Option("--once", help="Crawl once, handle all that waits, and exit.")
    ] = False,
    only: Annotated[
        str | None,
        typer.Option(metavar="STAGE,...", help="Of crawl, filter, summarize, deliver and web."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="The dashboard's port.")
    ] = None,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The dashboard's address.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Worker processes. Default: one a core.")
    ] = None,
) -> None:
    """Crawl, keep the timelines current and serve the dashboard, until stopped.

    Example: timelines run --port 8000
    """

    stages = _stages(only)
    given = {"port": port, "host": host, "workers": workers}
    settings = read_settings(context).model_copy(
        update={k: v for k, v in given.items() if v is not None}
    )
    # Without a store, only the dashboard, a later command or a broker can bring anything.
    opening = existing if once and not settings.kafka_servers else Service
    with stop_on_signals() as stop, opening(settings) as service:
        (_run_once if once else _run_until_stopped)(service, stages, stop)


def rebuild(
    context: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Default: all.")
    ] = None,
) -> None:
    """Judge the stored articles again and rewrite timelines. A new model needs only `run`.

    Example: timelines rebuild "Angela Merkel"
    """

    with stop_on_signals() as stop, open_existing(context) as service:
        chosen = [tracking.find(service, name) for name in names or ()] or catalog.followed(service)
        if chosen:  # a stand-in for a missing store has none, and must take nothing off a broker
            tracking.rebuild(service, chosen)
            _drain(service, STAGES, stop)
        if not stop.is_set():
            raise_if_owed(service)
    if not stop.is_set():
        typer.echo(f"Rebuilt {counted(len(chosen), 'timeline')}.")


def _stages(only: str | None) -> Collection[str]:

    stages = ALL_STAGES if only is None else [stage.strip().lower() for stage in only.split(",")]
    for stage in stages:
        if stage not in ALL_STAGES:
            hint = did_you_mean(stage, ALL_STAGES) or f" The stages are {', '.join(ALL_STAGES)}."
            raise Problem(f"There is no stage '{stage}'.{hint}")
    return stages


def _run_until_stopped(service: Service, stages: Collection[str], stop: threading.Event) -> None:

    jobs = worker_jobs(service.settings, stages, once=False)
    if "crawl" in stages:
        jobs.append(Crawler(service).run)
    if "summarize" in stages:
        jobs.append(partial(sending.send_until_stopped, service))
    if "deliver" in stages:
        jobs.append(partial(send_until_stopped, service))
        jobs.append(partial(digests.send_until_stopped, service))
    if "web" in stages:
        from timelines.web import serve

        jobs.append(partial(serve, service))
    run_together(jobs, stop)


def _run_once(service: Service, stages: Collection[str], stop: threading.Event) -> None:
    if "crawl" in stages:
        Crawler(service).once(stop)
    _drain(service, stages, stop)
    if "filter" in stages and not stop.is_set():
        prune_if_due(service, uuid.uuid4().hex, stop)
    if "deliver" in stages and not stop.is_set():
        send_due(service, stop)
        digests.send_due(service, stop)
    if stop.is_set():
        say("Stopped; the rest stays queued.")
        return
    if "summarize" in stages:
        raise_if_owed(service)
    if letters := len(dead_letters.listed(service)):
        say(f"{counted(letters, 'message')} failed: see `timelines dead-letters list`.")
    if (editor := editor_status(service)).waiting or editor.failed:
        say("\n".join(["Up to date, but for the editor:", *editor.described()]))
    else:
        say("Up to date.")


def _drain(service: Service, stages: Collection[str], stop: threading.Event) -> None:

    most = {stage: 0 for stage in LABELS if stage in stages}
    to_upgrade = 0

    def show_progress() -> None:
        nonlocal to_upgrade
        with suppress(Unavailable):
            if upgrade := upgrading.progress(service):
                to_upgrade = max(to_upgrade, upgrade.timelines)
            if to_upgrade:
                left, read = (upgrade.timelines, upgrade.share_read) if upgrade else (0, 1)
                bars.show("Upgrading", round(100 * (read + 1 - left / to_upgrade)), 200)
            for stage in most:
                left = backlog(service, stage)
                most[stage] = max(most[stage], left)
                if most[stage]:
                    bars.show(LABELS[stage], most[stage] - left, most[stage])

    with Bars() as bars:
        show_progress()
        run_together(worker_jobs(service.settings, stages, once=True), stop, show_progress)
        show_progress()
