"""The `timelines` command. Each command imports what it needs when it runs, to start quickly."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from newstext import Problem
from timelines.cli import (
    correct,
    demo,
    evaluate,
    files,
    names,
    operating,
    reading,
    relevance,
    running,
    sources,
    webhooks,
)
from timelines.cli.context import say

app = typer.Typer(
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


app.command()(demo.demo)
app.command()(names.track)
app.command()(names.untrack)
app.command("list")(names.list_names)
app.command("import")(files.import_files)
app.command()(running.run)
app.command()(reading.show)
app.command()(reading.brief)
app.command()(reading.why)
app.command()(running.rebuild)
app.command()(operating.watch)
app.command()(operating.status)
app.command()(operating.backup)
app.command()(operating.copy)
app.command()(sources.extract)
app.command()(files.summarize)
app.command()(evaluate.evaluate)
app.add_typer(sources.app, name="sources")
app.add_typer(correct.app, name="correct")
app.add_typer(webhooks.app, name="webhooks")
app.add_typer(operating.dead_letters, name="dead-letters")
app.add_typer(relevance.app, name="relevance")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except Exception as error:
        if os.environ.get("TIMELINES_DEBUG"):
            raise
        say(f"Error: {_plainly(error)}")
        sys.exit(1)


def _plainly(error: Exception) -> str:
    if isinstance(error, Problem):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"{error!r}. This is a bug; TIMELINES_DEBUG=1 shows where."
