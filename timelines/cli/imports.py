"""`timelines imports ...`."""

from dataclasses import asdict
from typing import Annotated

import typer

from newstext.plurals import counted
from timelines.cli.context import Output, open_existing, print_json, say
from timelines.operations import importing
from timelines.operations.importing import Import

app = typer.Typer(
    help="List the imports, or undo one.\n\nExample: timelines imports list",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command("list")
def list_imports(context: typer.Context, output: Output = "text") -> None:
    """List them with their numbers, the latest first.

    Example: timelines imports list --format json
    """

    with open_existing(context) as service:
        found = importing.listed(service)
    if output == "json":
        print_json([asdict(one) | {"started": one.started.isoformat()} for one in found])
    elif found:
        typer.echo("\n".join(map(_line, found)))
    else:
        say("Nothing has been imported.")


@app.command()
def undo(
    context: typer.Context,
    number: Annotated[int, typer.Argument(min=1, max=2**62, help="As `list` shows it.")],
) -> None:
    """Remove the articles that only this import brought, and restore those that it replaced.

    Example: timelines imports undo 3
    """

    with open_existing(context) as service:
        typer.echo(f"Import {number} is undone. {importing.undo(service, number)}")
    say("`timelines run` brings the timelines up to date.")


def _line(one: Import) -> str:
    counts = counted(one.articles, "article") + f", {one.known:,} known already" * bool(one.known)
    began = f"{one.started:%Y-%m-%d %H:%M} UTC"
    return f"{one.id}  {began}  {one.name}: {counts}{' (undone)' * one.undone}"
