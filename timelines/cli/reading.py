"""`show` and `why`."""

import json
from dataclasses import asdict, replace
from typing import Annotated, Literal

import typer

from newstext.cleaning import clean_line
from timelines.cli.context import (
    Name,
    open_existing,
    open_service,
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
from timelines.formats.documents import weighed_text
from timelines.formats.files import STATING_GROUNDS
from timelines.names import Tracked, catalog, explaining, tracking
from timelines.operations.owed import owed_to
from timelines.operations.waiting import waiting_for
from timelines.reading import research
from timelines.reading.dossiers import Dossier
from timelines.reading.narrowing import View
from timelines.reading.untold import find_untold
from timelines.searching import queries
from timelines.service import Service


@takes_view
def show(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(help="A tracked name, or its slug.", show_default=False)
    ] = "",
    query: Annotated[
        str, typer.Option(metavar="WORDS", help="Instead of a name: a timeline of this search.")
    ] = "",
    follow: Annotated[bool, typer.Option("--follow", help="Also follow the query.")] = False,
    *,
    view: View,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only so many entries, oldest first.")
    ] = None,
    offset: Annotated[int, typer.Option(min=0, metavar="N", help="Skip so many entries.")] = 0,
    details: Annotated[
        bool, typer.Option("--details", help="Weigh each line, in text or JSON.")
    ] = False,
    shape: Shape = None,
    file: File = None,
) -> None:
    """Print a timeline, or write it to a file. A narrower period shows finer events.

    Example: timelines show "Angela Merkel" --since 2021 --all --type deal --output merkel.docx
    """

    if bool(name) == bool(query):
        raise typer.BadParameter("give either a tracked NAME or --query WORDS.")
    shape = shape_of(shape, file)
    with (open_service if follow and query else open_existing)(context) as service:
        tracked = tracking.find(service, name) if name else None
        if not tracked:
            dossier = queries.look(service, query, view, spending="wait", before_sending=say)
        else:
            dossier = research.look_at_first(service, tracked, view, limit and offset + limit)
            if details or file or shape in STATING_GROUNDS:
                dossier = research.detailed(service, tracked, dossier)
            elif shape == "text":
                dossier = research.with_rest_counted(service, tracked, dossier)
        page = replace(dossier, entries=dossier.entries[offset:][:limit])
        if details and not file and shape == "json":
            print_json(page.to_json() | page.details())
        elif details and not file and shape == "text":
            typer.echo(weighed_text(page), nl=False)
        else:
            deliver([page], shape, file)
        if len(page.entries) < len(dossier.entries):
            known = f"{'at least ' * bool(dossier.unread)}{len(dossier.entries):,}"
            say(f"These are {len(page.entries):,} of {known} events.")
        if shape == "text" or file:
            rest = f"Not shown: {dossier.more}; --all shows every event." if dossier.more else ""
            for note in filter(None, (dossier.note, rest)):
                say(note)
        if tracked:
            _explain(service, tracked, dossier)
        elif not dossier.entries:
            say("No sentence with these words reports an event. `timelines search` lists articles.")
        if follow and query:
            say(queries.follow_query(service, query, **view.narrowed_by).notice)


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

    with open_existing(context) as service:
        explanation = explaining.explain_url(service, tracking.find(service, name), url)
    if output == "json":
        typer.echo(json.dumps(asdict(explanation), indent=2))
        return
    typer.echo(explanation.summary)
    for factor in explanation.factors:
        typer.echo(f"  {'for' if factor.weight > 0 else 'against':8}{factor.text}")


def _explain(service: Service, tracked: Tracked, dossier: Dossier) -> None:
    for one in (owed := owed_to(service, tracked)):
        say(f"Not up to date. {one.what}: {one.reason}")
    view = dossier.view
    is_empty = not (dossier.entries or view.period or view.is_narrowed)
    for note in waiting_for(service, tracked, is_empty=is_empty).notes:
        say(note)
    if untold := find_untold(service, tracked, dossier):
        say(untold.heading)
        for article in untold.articles:
            say(f"{article.published[:10]}  {clean_line(article.title)}  {article.url}")
    if dossier.entries or owed or untold:
        return
    if view.is_narrowed:
        say(f"There is no event {view.narrowing}. `timelines search` reads the articles too.")
    elif view.period:
        say(f"No stored article of that period names {tracked.name}.")
    else:
        say(_advice(service, tracked))


def _advice(service: Service, tracked: Tracked) -> str:
    if catalog.is_building(service, tracked):
        return "No entries yet: `timelines run` builds this timeline."
    return (
        "No entries yet. Add sources or import articles, or search its past with "
        f"`timelines track {tracked.slug} --backfill 90d`; then `timelines run`."
    )
