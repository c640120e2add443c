"""`timelines dead-letters ...`."""

from dataclasses import asdict
from typing import Annotated

import typer

from newstext import Problem
from newstext.cleaning import clean_line
from newstext.plurals import counted
from timelines.cli.context import Output, open_existing, print_json, say
from timelines.operations import dead_letters
from timelines.operations.dead_letters import DeadLetter

Ids = Annotated[
    list[int] | None,
    typer.Argument(metavar="[ID]...", help="As `list` shows them.", show_default=False),
]
Every = Annotated[bool, typer.Option("--all", help="Every dead letter.")]

app = typer.Typer(
    help="Messages that could not be handled.\n\nExample: timelines dead-letters list",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command("list")
def list_dead_letters(context: typer.Context, output: Output = "text") -> None:
    """List them with their reasons, the latest first.

    Example: timelines dead-letters list --format json
    """

    with open_existing(context) as service:
        letters = dead_letters.listed(service)
    if output == "json":
        print_json([asdict(letter) for letter in letters])
    elif letters:
        typer.echo("\n".join(clean_line(letter_line(letter)) for letter in letters))
    else:
        say("There are no dead letters.")


@app.command()
def replay(context: typer.Context, ids: Ids = None, every: Every = False) -> None:
    """Put them back on their topics. One that fails again returns with a new id.

    Example: timelines dead-letters replay --all
    """

    with open_existing(context) as service:
        count = dead_letters.replay(service, _chosen(ids, every))
    typer.echo(f"Queued {counted(count, 'message')} again.")


@app.command()
def drop(context: typer.Context, ids: Ids = None, every: Every = False) -> None:
    """Delete them for good.

    Example: timelines dead-letters drop 7 8
    """

    with open_existing(context) as service:
        count = dead_letters.drop(service, _chosen(ids, every))
    typer.echo(f"Dropped {counted(count, 'message')}.")


def _chosen(ids: list[int] | None, every: bool) -> list[int] | None:
    if bool(ids) == every:
        raise Problem("Give either ids, as `timelines dead-letters list` shows them, or --all.")
    return ids or None


def letter_line(letter: DeadLetter) -> str:
    return f"#{letter.id} on {letter.topic}, {letter.at:%Y-%m-%d %H:%M} UTC: {letter.reason}"
