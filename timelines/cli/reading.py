"""`show`, `brief` and `why`."""

import json
from dataclasses import asdict
from typing import Annotated, Literal

import typer

from ingest.typed_days import parse_start
from timelines import formats
from timelines.cli.context import Length, Name, Since, Until, open_service, read_period, say
from timelines.desk import views
from timelines.desk.brief import brief as make_brief
from timelines.formats import Format
from timelines.formats.briefs import render_brief
from timelines.names import Tracked, catalog, explaining, tracking
from timelines.operations.owed import owed_to
from timelines.operations.waiting import waiting_for
from timelines.service import Service


def show(
    context: typer.Context,
    name: Name,
    length: Length = None,
    since: Since = None,
    until: Until = None,
    output: Annotated[Format, typer.Option("--format", help="How to print it.")] = "text",
) -> None:
    """Print a timeline. A narrower period shows finer events.

    Example: timelines show "Angela Merkel" --since 2021 --length 10 --format markdown
    """

    period = read_period(since, until)
    with open_service(context) as service:
        tracked = tracking.find(service, name)
        timeline = views.timeline(service, tracked, length, *period)
        typer.echo(formats.render(timeline, output), nl=False)
        for one in (owed := owed_to(service, tracked)):
            say(f"Not up to date. {one.what}: {one.reason}")
        is_empty = not (timeline.entries or any(period))
        for note in waiting_for(service, tracked, is_empty=is_empty).notes:
            say(note)
        if not (timeline.entries or owed):
            say("Nothing is known of that period." if any(period) else _advice(service, tracked))


def brief(
    context: typer.Context,
    since: Annotated[
        str, typer.Option(metavar="DAY", help="A span such as 24h or 7d, or a day.")
    ] = "7d",
    tag: Annotated[str | None, typer.Option(help="Only the names with this tag.")] = None,
    output: Annotated[
        Literal["text", "json", "markdown", "csv"],
        typer.Option("--format", help="How to print it."),
    ] = "text",
) -> None:
    """All that was learned lately, most important first, with corrections and silences.

    Example: timelines brief --since 7d --tag europe --format markdown
    """

    with open_service(context) as service:
        start = parse_start(since, service.clock())
        typer.echo(render_brief(make_brief(service, start, tag), output), nl=False)


def why(
    context: typer.Context,
    name: Name,
    url: Annotated[str, typer.Argument(help="The article's address.", show_default=False)],
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print it.")
    ] = "text",
) -> None:
    """Say why an article was accepted or rejected for a name.

    Example: timelines why "Angela Merkel" https://example.org/story
    """

    with open_service(context) as service:
        explanation = explaining.explain_url(service, tracking.find(service, name), url)
    if output == "json":
        typer.echo(json.dumps(asdict(explanation), indent=2))
        return
    typer.echo(explanation.summary)
    for factor in explanation.factors:
        typer.echo(f"  {'for' if factor.weight > 0 else 'against':8}{factor.text}")


def _advice(service: Service, tracked: Tracked) -> str:
    if catalog.is_building(service, tracked):
        return "No entries yet: `timelines run` builds this timeline."
    return (
        "No entries yet. Add sources or import articles, or search its past with "
        f"`timelines track {tracked.slug} --backfill 90d`; then `timelines run`."
    )
