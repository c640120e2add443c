"""`search`, `connections`, `side-by-side` and `mute`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from ingest.dates.typed_days import parse_period
from newstext.cleaning import clean_line
from newstext.plurals import counted
from newstext.query import Snippet
from timelines.cli.context import (
    Name,
    Output,
    Since,
    Until,
    open_existing,
    print_json,
    say,
)
from timelines.cli.viewing import (
    File,
    Shape,
    deliver,
    shape_of,
    takes_view,
)
from timelines.corrections import muting
from timelines.formats import files, results
from timelines.formats.documents import text_entry
from timelines.names import tracking
from timelines.reading import research
from timelines.reading.narrowing import View
from timelines.searching import connections as connecting
from timelines.searching import finding

OneName = Annotated[str | None, typer.Option("--name", metavar="NAME", help="For this name only.")]


def search(
    context: typer.Context,
    query: Annotated[
        list[str], typer.Argument(help='Words, "phrases", OR and -word.', show_default=False)
    ],
    name: OneName = None,
    since: Since = None,
    until: Until = None,
    outlet: Annotated[str, typer.Option(metavar="NAME", help="Only this publisher or host.")] = "",
    order: Annotated[finding.Order, typer.Option(help="Which come first.")] = "best",
    limit: Annotated[
        int | None,
        typer.Option(
            min=1, max=finding.MOST_RESULTS, metavar="N", help="Otherwise 20, and for CSV all."
        ),
    ] = None,
    offset: Annotated[int, typer.Option(min=0, max=10**9, metavar="N", help="Skip so many.")] = 0,
    output: Annotated[
        Literal["text", "json", "csv"], typer.Option("--format", help="How to print it.")
    ] = "text",
    file: Annotated[
        Path | None, typer.Option("--output", metavar="FILE.csv", help="Write the articles here.")
    ] = None,
) -> None:
    """Search every stored article, and the events of the followed names.

    Example: timelines search '"harbour board" lawsuit OR fine -football' --since 2023
    """

    first, last = parse_period(since, until)
    if query == ["-h"]:
        return typer.echo(context.get_help())
    if stray := next((word for word in query[1:] if word.startswith("--")), None):
        raise typer.BadParameter(f"there is no option {stray}.")
    # The shell has taken the quotation marks off a phrase that stands among other words.
    parts = [f'"{one}"' if " " in one and '"' not in one else one for one in query]
    typed = " ".join(parts) if len(query) > 1 else query[0]
    if file and shape_of(None if output == "text" else output, file) != "csv":
        raise typer.BadParameter("the results are written as CSV, so name a FILE.csv.")
    is_table = bool(file) or output == "csv"
    with open_existing(context) as service:
        whose = tracking.find(service, name) if name else None
        found = finding.search(
            service,
            typed,
            name=whose,
            since=first,
            until=last,
            outlet=outlet,
            order=order,
            limit=limit or (finding.MOST_RESULTS if is_table else 20),
            offset=offset,
            with_events=not is_table,
        )
    if found.unsearched:
        say(found.unsearched)
    shown = f"{len(found.articles):,} of " * (len(found.articles) < found.total)
    if file:
        files.export(found, file, "csv")
        return say(f"Wrote {shown}{found.amount} to {file}.")
    if is_table:
        typer.echo(results.table(found), nl=False)
        return say(f"These are {shown}{found.amount}.") if shown else None
    if output == "json":
        return print_json(found.to_json())
    for told in found.entries:
        typer.echo(f"{text_entry(told.entry)} {clean_line(told.name)}\n")
    for hit in found.articles:
        typer.echo(results.wrapped(_marked(hit.title) or "(no headline)", f"{hit.article.day}  "))
        typer.echo(results.wrapped(_marked(hit.snippet)))
        typer.echo(f"{results.INDENT}{clean_line(hit.article.url or hit.article.outlet)}\n")
    return say(f"{counted(len(found.entries), 'event')}; {shown}{found.amount}.")


def connections(
    context: typer.Context,
    name: Name,
    since: Since = None,
    until: Until = None,
    output: Output = "text",
) -> None:
    """List the people and organizations who share a name's events. `show --with` opens them.

    Example: timelines connections "Angela Merkel" --since 2021
    """

    period = parse_period(since, until)
    with open_existing(context) as service:
        found = connecting.connections(service, tracking.find(service, name), *period)
    if output == "json":
        days = ({"first": str(one.first), "last": str(one.last)} for one in found)
        return print_json([asdict(one) | own for one, own in zip(found, days, strict=True)])
    for one in found:
        typer.echo(
            f"{one.events:4}  {one.first}  {one.last}  {one.kind:12}  {clean_line(one.name)}"
        )
    return None if found else say("No other person or organization is named in its events.")


@takes_view
def side_by_side(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(help="Tracked names.", show_default=False)],
    *,
    view: View,
    shape: Shape = None,
    file: File = None,
) -> None:
    """Lay several timelines on one time axis, or write them as one document.

    Example: timelines side-by-side "Angela Merkel" "Olaf Scholz" --output both.docx
    """

    shape = shape_of(shape, file)
    with open_existing(context) as service:
        deliver(research.side_by_side(service, names, view), shape, file)


def mute(
    context: typer.Context,
    outlet: Annotated[
        str, typer.Argument(help="A publisher or host. Without one, the muted are listed.")
    ] = "",
    name: OneName = None,
    undo: Annotated[bool, typer.Option("--undo", help="Listen to it again.")] = False,
) -> None:
    """Stop quoting and counting an outlet, for all names or for one. It acts at once.

    Example: timelines mute example.org --name "Angela Merkel"
    """

    with open_existing(context) as service:
        tracked = tracking.find(service, name) if name else None
        if outlet:
            (muting.unmute if undo else muting.mute)(service, outlet, tracked)
        muted = muting.muted(service, tracked)
    for one, for_all in muted:
        whose = clean_line(tracked.name) if tracked and not for_all else "all names"
        typer.echo(f"{clean_line(one)} is muted for {whose}.")
    if not muted:
        say(f"No outlet is muted for {tracked.name if tracked else 'all names'}.")


def _marked(snippet: Snippet) -> str:
    return "".join(f"*{text}*" if found else text for text, found in snippet.pieces())
