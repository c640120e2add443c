"""`timelines demo`."""

import socket
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Annotated
from urllib.parse import urlencode

import typer

from newstext.plurals import counted
from summarize.judge.encoder import locate_encoder
from timelines.cli.context import read_settings, say
from timelines.demo import Demo, Newsroom, demo_settings
from timelines.demo.outlets import as_archive, read_outlets
from timelines.formats import render
from timelines.formats.documents import dated
from timelines.parser_model import locate_parser
from timelines.runtime.supervisor import run_together, stop_on_signals
from timelines.service import Service

SECONDS_A_DAY = 0.7
# With nobody watching a dashboard, several days' news is read at a time.
DAYS_A_STEP_ONCE = 7
QUESTION = "How large was the bonus?"


def demo(
    context: typer.Context,
    once: Annotated[
        bool, typer.Option("--once", help="Print the timelines and exit, with no dashboard.")
    ] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The dashboard's port; 0 takes a free one.")
    ] = 0,
    articles: Annotated[
        bool, typer.Option("--articles", help="Only print its articles, to import for practice.")
    ] = False,
) -> None:
    """Watch timelines grow from a fictional newsroom. Your own data is not touched.

    Example: timelines demo --once
    """

    if articles:
        typer.echo(as_archive(read_outlets()), nl=False)
        return
    own = read_settings(context)
    parser = locate_parser(own.parser_model, own.proxy)
    encoder = locate_encoder(own.encoder_model, own.proxy)
    with (
        stop_on_signals() as stop,
        TemporaryDirectory(prefix="timelines-demo-") as home,
        Newsroom() as newsroom,
        Service(
            demo_settings(Path(home), parser, port or _free_port(), encoder, own.ranker_model),
            newsroom.clock,
        ) as service,
    ):
        say("All of this is fiction: the outlets, the people, the company and the town.")
        dashboard = "" if once else f"http://{service.settings.host}:{service.settings.port}/"
        jobs = [partial(_replay, Demo(service, newsroom), newsroom, dashboard)]
        if dashboard:
            from timelines.web import serve

            jobs.append(partial(serve, service))
        run_together(jobs, stop)


def _replay(demo: Demo, newsroom: Newsroom, dashboard: str, stop: Event) -> None:
    if dashboard:
        say(f"Open {dashboard} to watch the timelines grow.")
    told: set[str] = set()
    step = 1 if dashboard else DAYS_A_STEP_ONCE
    for evening in reversed(newsroom.evenings()[::-step]):
        demo.advance(evening, stop)
        timelines = demo.timelines()
        for timeline in timelines:
            for entry in timeline.entries:
                if entry.id not in told:
                    told.add(entry.id)
                    say(f"{dated(entry):10}  + {timeline.name}: {entry.text}")
        if stop.wait(SECONDS_A_DAY if dashboard else 0):
            return
    articles = sum(len(outlet.stories) for outlet in newsroom.outlets)
    say(f"\nRead {counted(articles, 'article')} from {counted(len(newsroom.outlets), 'outlet')}.\n")
    for timeline in timelines:
        typer.echo(render(timeline, "text"))
    if dashboard:
        typer.echo(f"Try screening Victor Drumlie and Brandvik Group: {dashboard}screen")
        typer.echo(f"Try a question: {dashboard}ask?{urlencode({'question': QUESTION})}")
        typer.echo(f"The dashboard is at {dashboard} until you press Ctrl-C.")
    else:
        say("Without --once, the demo also serves a dashboard, where you can screen and ask.")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
