"""`status`, `watch`, `backup`, `copy` and `dead-letters`."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from newstext import Problem
from timelines.cli.context import counted, open_service, say

if TYPE_CHECKING:
    from timelines.operations.status import Status
    from timelines.service import Service
    from timelines.store.dead_letters import DeadLetter

Output = Annotated[Literal["text", "json"], typer.Option("--format", help="How to print it.")]
Ids = Annotated[
    list[int] | None,
    typer.Argument(metavar="[ID]...", help="As `list` shows them.", show_default=False),
]
Every = Annotated[bool, typer.Option("--all", help="Every dead letter.")]

SHOWN = 5

dead_letters = typer.Typer(
    help="Messages that could not be handled.\n\nExample: timelines dead-letters list",
    no_args_is_help=True,
    rich_markup_mode=None,
)


def status(context: typer.Context, output: Output = "text") -> None:
    """Show what waits, what became of the articles, what fails and what takes the space.

    Example: timelines status --format json
    """
    from timelines.operations.status import status

    with open_service(context) as service:
        now = status(service, space=True)
    if output == "json":
        _print_json(asdict(now))
    else:
        for label, line in _describe(now):
            typer.echo(f"{label:14}{_printable(line)}")


def watch(
    context: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Default: all.")
    ] = None,
    output: Output = "text",
) -> None:
    """Print each change to a timeline as a running service delivers it, until Ctrl-C.

    Example: timelines watch "Angela Merkel" --format json
    """
    from timelines.desk.watching import watch
    from timelines.names import tracking

    with suppress(KeyboardInterrupt), open_service(context) as service:
        events = watch(service, {tracking.find(service, name).slug for name in names or ()})
        say("Watching. Changes appear while `timelines run` is running; Ctrl-C stops.")
        for event in events:
            typer.echo(json.dumps(event) if output == "json" else _event_line(event))


def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The file to write.", dir_okay=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Save the whole store as one file, even while the service runs. `copy` restores it.

    Example: timelines backup timelines-backup.db
    """
    from rich.filesize import decimal

    from timelines.operations.backups import back_up

    if file.exists() and not (force and file.is_file()):
        raise Problem(f"{file} exists. Name another file, or replace it with --force.")
    with open_service(context) as service:
        back_up(service, file)
    typer.echo(f"Saved {file} ({decimal(file.stat().st_size)}).")


def copy(
    context: typer.Context,
    file: Annotated[
        str | None, typer.Argument(help="A backup. Default: the data folder's SQLite file.")
    ] = None,
) -> None:
    """Fill an empty store: move from SQLite to PostgreSQL and Kafka, or restore a backup.

    Example: TIMELINES_DATABASE_URL=postgresql://user:password@host/name timelines copy
    """
    from timelines.operations.backups import copy_into
    from timelines.store.database import FILE_NAME

    if file and "://" in file:
        raise Problem("Give the address as TIMELINES_DATABASE_URL, and then run `timelines copy`.")
    with open_service(context) as service:
        rows = copy_into(service, Path(file) if file else service.settings.home / FILE_NAME)
        typer.echo(f"Copied {counted(rows, 'row')} into {service.database.name}.")


@dead_letters.command("list")
def list_dead_letters(context: typer.Context, output: Output = "text") -> None:
    """List them with their reasons, the latest first.

    Example: timelines dead-letters list --format json
    """
    from timelines.store import dead_letters

    with open_service(context) as service, service.database.read() as connection:
        letters = dead_letters.latest(connection)
    if output == "json":
        _print_json([asdict(letter) for letter in letters])
    elif letters:
        typer.echo("\n".join(_printable(_letter_line(letter)) for letter in letters))
    else:
        say("There are no dead letters.")


@dead_letters.command()
def replay(context: typer.Context, ids: Ids = None, every: Every = False) -> None:
    """Put them back on their topics. One that fails again returns with a new id.

    Example: timelines dead-letters replay --all
    """
    from timelines.store import dead_letters
    from timelines.stream import Message

    with open_service(context) as service:
        chosen = _chosen(service, ids, every)
        for letter in chosen:
            with service.database.read() as connection:
                message = dead_letters.message(connection, letter)
            service.stream.publish([Message(*message)] if message else [])
            with service.database.write() as connection:
                dead_letters.remove(connection, letter)
    typer.echo(f"Queued {counted(len(chosen), 'message')} again.")


@dead_letters.command()
def drop(context: typer.Context, ids: Ids = None, every: Every = False) -> None:
    """Delete them for good.

    Example: timelines dead-letters drop 7 8
    """
    from timelines.store import dead_letters

    with open_service(context) as service:
        chosen = _chosen(service, ids, every)
        with service.database.write() as connection:
            for letter in chosen:
                dead_letters.remove(connection, letter)
    typer.echo(f"Dropped {counted(len(chosen), 'message')}.")


def _chosen(service: "Service", ids: list[int] | None, every: bool) -> list[int]:
    from timelines.store import dead_letters

    if bool(ids) == every:
        raise Problem("Give either ids, as `timelines dead-letters list` shows them, or --all.")
    with service.database.read() as connection:
        known = {letter.id for letter in dead_letters.latest(connection)}
    if unknown := set(ids or ()) - known:
        raise Problem(f"There is no dead letter {min(unknown)}.")
    return sorted(set(ids or known))


def _describe(now: "Status") -> Iterator[tuple[str, str]]:
    from rich.filesize import decimal

    yield "Store", now.store
    yield "Stream", now.stream_error or now.stream
    yield "Waiting", ", ".join(f"{n:,} to {stage}" for stage, n in now.lag.items()) or "unknown"
    yield "Timelines", f"{now.entities:,}, with {now.entries:,} entries"
    if now.backfills:
        names = ", ".join(now.backfills[:SHOWN]) + (", ..." if now.backfills[SHOWN:] else "")
        yield "", f"stored articles are yet to be read for {len(now.backfills):,}: {names}"
    yield "Received", _parts(now.arrivals)
    yield "Articles", _parts(now.articles)
    yield "Dead letters", f"{now.dead_letters:,}"
    for letter in now.latest_dead_letters:
        yield "", _letter_line(letter)
    pages = counted(now.waiting_pages, "page")
    yield "Sources", f"{now.sources:,}, {len(now.failing_sources):,} failing, {pages} to read"
    for source in now.failing_sources[:SHOWN]:
        yield "", f"{source.url}: {source.error}"
    yield "Space", decimal(now.store_bytes)
    for use, size in now.space.items():
        if size >= now.store_bytes / 100:
            yield "", f"{decimal(size)} {use}"


def _parts(counts: Mapping[Any, int]) -> str:
    parts = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
    return f"{sum(counts.values()):,}: {parts}" if parts else "0"


def _letter_line(letter: "DeadLetter") -> str:
    return f"#{letter.id} on {letter.topic}, {letter.at:%Y-%m-%d %H:%M} UTC: {letter.reason}"


def _event_line(event: dict[str, Any]) -> str:
    entry = event["entry"] and f", {event['entry']['date']}: {event['entry']['text']}"
    return _printable(f"{event['entity']['name']}: {event['type']}{entry or ''}")


def _printable(line: str) -> str:
    from ingest.rows import clean_line

    return clean_line(line)


def _print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2, default=datetime.isoformat))
