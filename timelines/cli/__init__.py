"""The `timelines` command. `commands.py` lists what it can do."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from newstext import Problem
from timelines.cli.commands import LazyGroup

app = typer.Typer(
    cls=LazyGroup,
    help="Follow a name; get a short, dated, sourced timeline that keeps itself current.\n\n"
    "Example: timelines demo",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(version("entity-timelines"))
        raise typer.Exit


@app.callback()
def options(
    home: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The data folder; also TIMELINES_HOME.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Commands read these from their context."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except Exception as error:
        if os.environ.get("TIMELINES_DEBUG"):
            raise
        from timelines.cli.context import say

        say(f"Error: {_plainly(error)}")
        sys.exit(1)


def _plainly(error: Exception) -> str:
    if isinstance(error, Problem):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"{error!r}. This is a bug; TIMELINES_DEBUG=1 shows where."
