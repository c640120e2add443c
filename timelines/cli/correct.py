"""`timelines correct ...`: overrule the filter and the summarizer."""

import re
from datetime import date
from typing import Annotated, Literal

import typer

from ingest.dates.typed_days import parse_day
from newstext.cleaning import clean_line
from timelines.cli.context import Name, open_existing, say
from timelines.corrections import adding, correcting
from timelines.formats.documents import dated
from timelines.names import coverage, tracking

app = typer.Typer(
    help="Correct a timeline. It acts at once.\n\n"
    'Example: timelines correct hide "Angela Merkel" 2021-03-24',
    no_args_is_help=True,
)

Which = Annotated[
    str,
    typer.Argument(
        metavar="DAY|ID", help="An entry's id, or a day for its main entry.", show_default=False
    ),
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

    with open_existing(context) as service:
        tracked = tracking.find(service, name)
        found = coverage.article_at(service, url)
        outcome = adding.mark_article(
            service, tracked, found, None if verdict == "auto" else verdict == "relevant"
        )
    typer.echo("The filter decides again." if verdict == "auto" else f"Marked as {verdict}.")
    if outcome:
        typer.echo(clean_line(outcome))


@app.command()
def hide(context: typer.Context, name: Name, which: Which) -> None:
    """Take an entry off the timeline.

    Example: timelines correct hide "Angela Merkel" 2021-03-24
    """
    _correct(context, name, which, "hide")


@app.command()
def pin(context: typer.Context, name: Name, which: Which) -> None:
    """Keep an entry on the timeline.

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


@app.command()
def move(
    context: typer.Context,
    name: Name,
    which: Which,
    to: Annotated[str, typer.Argument(help="The right date.")],
) -> None:
    """Move an entry to another date.

    Example: timelines correct move "Angela Merkel" 2021-12-09 2021-12-08
    """
    _correct(context, name, which, "move", to=parse_day(to, date.today()))


@app.command()
def add(
    context: typer.Context,
    name: Name,
    day: Annotated[str, typer.Argument(help="When it happened.")],
    url: Annotated[str, typer.Argument(help="The address of its source.")],
    text: Annotated[str, typer.Argument(help="The entry. Default: the sentence.")] = "",
    sentence: Annotated[
        str, typer.Option(help="A sentence of that article, if it is stored.")
    ] = "",
) -> None:
    """Add an entry of your own.

    Example: timelines correct add "Angela Merkel" 2021-12-08 example.org/story "She left office."
    """

    when = parse_day(day, date.today())
    with open_existing(context) as service:
        tracked = tracking.find(service, name)
        with correcting.watched(service, tracked) as effect:
            number = adding.add_entry(service, tracked, when, text, url, sentence)
    typer.echo(clean_line(f"Correction {number} (add): {when}.{effect.note}"))


@app.command("list")
def list_corrections(context: typer.Context, name: Name) -> None:
    """List the corrections to a name's entries, with their numbers.

    Example: timelines correct list "Angela Merkel"
    """

    with open_existing(context) as service:
        made = correcting.made_to(service, tracking.find(service, name), [])
    if not made.corrections:
        say("No entry has been corrected.")
    for number, correction in made.corrections.items():
        days = f"{correction.day} to {correction.to}" if correction.to else correction.day
        flag = "  [its sources are gone]" * (number in made.lapsed)
        typer.echo(f"{number:4}  {correction.action:6}  {days}  {correction.text}{flag}")


@app.command()
def undo(
    context: typer.Context,
    name: Name,
    number: Annotated[int, typer.Argument(help="From `correct list`.")],
) -> None:
    """Take a correction back.

    Example: timelines correct undo "Angela Merkel" 3
    """

    with open_existing(context) as service:
        correcting.undo(service, tracking.find(service, name), number)
    typer.echo(f"Correction {number} is undone.")


def _correct(
    context: typer.Context,
    name: str,
    which: str,
    action: correcting.Action,
    text: str = "",
    to: date | None = None,
) -> None:

    wanted = which if re.fullmatch("[0-9a-f]{16}", which) else parse_day(which, date.today())
    with open_existing(context) as service:
        tracked = tracking.find(service, name)
        entry = correcting.find_entry(service, tracked, wanted)
        with correcting.watched(service, tracked) as effect:
            number = correcting.correct_entry(service, tracked, entry, action, text, to)
    typer.echo(
        f"Correction {number} ({action}): {to or dated(entry)}  {clean_line(text) or entry.text}"
    )
    if effect.displaced:
        typer.echo(clean_line(effect.note))
