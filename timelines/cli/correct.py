"""`timelines correct ...`: overrule the filter and the summarizer."""

import re
from datetime import date
from typing import Annotated, Literal

import typer

from ingest.rows import clean_line
from ingest.typed_days import parse_day
from timelines.cli.context import Name, open_service, say
from timelines.desk import correcting
from timelines.names import coverage, tracking

app = typer.Typer(
    help="Correct a timeline. It acts at once.\n\n"
    'Example: timelines correct hide "Angela Merkel" 2021-03-24',
    no_args_is_help=True,
)

Which = Annotated[
    str, typer.Argument(metavar="DAY|ID", help="The entry's day, or its id.", show_default=False)
]


@app.command()
def article(
    context: typer.Context,
    name: Name,
    url: Annotated[str, typer.Argument(help="The article's address.")],
    verdict: Annotated[
        Literal["relevant", "irrelevant", "auto"],
        typer.Argument(help="With auto, the filter decides again."),
    ],
) -> None:
    """Mark an article as relevant or not. `relevance train` learns from it.

    Example: timelines correct article "Angela Merkel" https://example.org/story irrelevant
    """

    with open_service(context) as service:
        tracked = tracking.find(service, name)
        found = coverage.article_at(service, url)
        correcting.mark_article(
            service, tracked, found, None if verdict == "auto" else verdict == "relevant"
        )
    typer.echo("The filter decides again." if verdict == "auto" else f"Marked as {verdict}.")


@app.command()
def hide(context: typer.Context, name: Name, which: Which) -> None:
    """Take an entry off the timeline.

    Example: timelines correct hide "Angela Merkel" 2021-03-24
    """
    _correct(context, name, which, "hide")


@app.command()
def pin(context: typer.Context, name: Name, which: Which) -> None:
    """Keep a day's entry on the timeline.

    Example: timelines correct pin "Angela Merkel" 2021-12-08
    """
    _correct(context, name, which, "pin")


@app.command()
def reword(
    context: typer.Context,
    name: Name,
    which: Which,
    text: Annotated[str, typer.Argument(help="The new wording.")],
) -> None:
    """Put an entry in your own words. It keeps its sources.

    Example: timelines correct reword "Angela Merkel" 2021-12-08 "Merkel left office."
    """
    _correct(context, name, which, "reword", text)


@app.command("list")
def list_corrections(context: typer.Context, name: Name) -> None:
    """List the corrections to a name's entries, with their numbers.

    Example: timelines correct list "Angela Merkel"
    """

    with open_service(context) as service:
        made = correcting.corrections_of(service, tracking.find(service, name))
    if not made:
        say("No entry has been corrected.")
    for number, correction in made.items():
        typer.echo(f"{number:4}  {correction.action:6}  {correction.day}  {correction.text}")


@app.command()
def undo(
    context: typer.Context,
    name: Name,
    number: Annotated[int, typer.Argument(help="From `correct list`.")],
) -> None:
    """Take a correction back.

    Example: timelines correct undo "Angela Merkel" 3
    """

    with open_service(context) as service:
        correcting.undo(service, tracking.find(service, name), number)
    typer.echo(f"Correction {number} is undone.")


def _correct(
    context: typer.Context,
    name: str,
    which: str,
    action: Literal["hide", "pin", "reword"],
    text: str = "",
) -> None:

    wanted = which if re.fullmatch("[0-9a-f]{16}", which) else parse_day(which, date.today())
    with open_service(context) as service:
        tracked = tracking.find(service, name)
        entry = correcting.find_entry(service, tracked, wanted)
        number = correcting.correct_entry(service, tracked, entry, action, text)
    typer.echo(f"Correction {number} ({action}): {entry.date}  {clean_line(text) or entry.text}")
