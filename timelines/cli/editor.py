"""`timelines editor ...`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from newstext import Problem
from newstext.cleaning import clean_line
from newstext.plurals import counted
from timelines.cli.context import (
    Output,
    open_existing,
    open_service,
    print_json,
    read_settings,
    say,
)
from timelines.writing.editor import batch, overview
from timelines.writing.editor.choice import chosen
from timelines.writing.editor.trial import try_editor

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]

app = typer.Typer(
    help="The language model that chooses and words lines.\n\nExample: timelines editor test",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command()
def test(context: typer.Context) -> None:
    """Try the model on fictional stories, and say whether it is fit. No article of yours is sent.

    Example: timelines editor test
    """

    is_set = read_settings(context).editor != "none"
    with (open_service if is_set else open_existing)(context) as service:
        fitness = try_editor(service, choice := chosen(service))
        tokens = overview.archive_tokens(service)
    if fitness.waiting:
        typer.echo(
            "The test waits for answers. Export its requests, import theirs, and test again."
        )
        return
    for fault in (*fitness.errors, *fitness.slips):
        typer.echo(clean_line(fault))
    name = clean_line(choice.model) or "The model"
    if not fitness.is_fit:
        raise Problem(f"{name} is unfit to be the editor. Try a larger model.")
    typer.echo(f"{name} is fit to be the editor.")
    if tokens:
        typer.echo(f"The whole archive of your names would send about {tokens:,} tokens.")


@app.command()
def status(context: typer.Context, output: Output = "text") -> None:
    """Show what waits for the editor, what failed and why, and what was spent.

    Example: timelines editor status
    """

    with open_existing(context) as service:
        now = overview.editor_status(service)
        tokens = 0 if now.is_on else overview.archive_tokens(service)
    if output == "json":
        print_json(asdict(now))
        return
    typer.echo("\n".join(map(clean_line, now.described())))
    if tokens:
        typer.echo(f"An editor would be sent about {tokens:,} tokens for your names' archive.")


@app.command()
def export(context: typer.Context, file: File) -> None:
    """Write the requests that wait, in OpenAI's batch format. The file is empty if none does.

    Example: timelines editor export requests.jsonl
    """

    with open_existing(context) as service:
        waiting = batch.export_requests(service, file)
    tokens = counted(sum(request.tokens for request in waiting), "token")
    typer.echo(f"Wrote {counted(len(waiting), 'request')}, of about {tokens}.")


@app.command("import")
def import_answers(context: typer.Context, file: File) -> None:
    """Keep the answers in a batch's output. `timelines run --once` then goes on.

    Example: timelines editor import answers.jsonl
    """

    with open_service(context) as service:
        imported = batch.import_answers(service, file)
    for row in imported.bad:
        say(clean_line(row.described(str(file))))
    if imported.bad and not (imported.new or imported.known):
        raise Problem("No answer could be used.")
    parts = [f"Imported {counted(imported.new, 'answer')}"]
    parts += [f"{imported.unasked:,} for no request that waits"] * bool(imported.unasked)
    parts += [f"{imported.known:,} known already"] * bool(imported.known)
    parts += [f"{counted(len(imported.bad), 'bad line')} left out"] * bool(imported.bad)
    typer.echo("; ".join(parts) + ".")


@app.command()
def retry(context: typer.Context) -> None:
    """Queue the requests that failed again.

    Example: timelines editor retry
    """

    with open_existing(context) as service:
        typer.echo(f"Queued {counted(overview.try_again(service), 'request')} again.")
