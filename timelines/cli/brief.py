"""`brief`."""

from typing import Annotated

import typer

from timelines.cli.context import (
    Until,
    open_existing,
    say,
)
from timelines.cli.viewing import (
    File,
    shape_of,
)
from timelines.formats import files
from timelines.formats.briefs import BriefFormat, render_brief
from timelines.updates.brief import brief as make_brief


def brief(
    context: typer.Context,
    since: Annotated[
        str | None,
        typer.Option(metavar="DAY", help="A span such as 24h or 7d, or a day. Otherwise a week."),
    ] = None,
    until: Until = None,
    tag: Annotated[str | None, typer.Option(help="Only the names with this tag.")] = None,
    stated: Annotated[
        BriefFormat | None,
        typer.Option("--format", help="Otherwise text, or what the file's name ends with."),
    ] = None,
    file: File = None,
) -> None:
    """All that was learned lately, most important first, with corrections and silences.

    Example: timelines brief --since 7d --tag europe --format markdown
    """

    shape = shape_of(stated, file)
    with open_existing(context) as service:
        told = make_brief(service, since, tag, until)
    if not file:
        return typer.echo(render_brief(told, shape), nl=False)
    files.export(told, file, shape)
    return say(f"Wrote the brief to {file}.")
