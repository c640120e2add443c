"""`status`, `watch`, `backup` and `copy`."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.filesize import decimal

from newstext import Problem
from newstext.cleaning import clean_line
from newstext.plurals import counted
from summarize import Entry
from timelines.cli.context import (
    Output,
    existing,
    open_existing,
    print_json,
    read_settings,
    say,
)
from timelines.cli.dead_letters import letter_line
from timelines.formats.documents import dated
from timelines.names import tracking
from timelines.operations import absent
from timelines.operations.backups import back_up, copy_into
from timelines.operations.status import Status
from timelines.operations.status import status as read_status
from timelines.service import Service
from timelines.updates import watching

SHOWN = 5


def status(context: typer.Context, output: Output = "text") -> None:
    """Show what waits, what became of the articles, what fails and what takes the space.

    Example: timelines status --format json
    """

    with open_existing(context) as service:
        now = read_status(service, space=True)
    if output == "json":
        print_json(asdict(now))
    else:
        for label, line in _describe(now):
            typer.echo(f"{label:14}{clean_line(line)}")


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

    settings = read_settings(context)
    if not (names or settings.kafka_servers) and (store := absent.missing_store(settings)):
        try:
            say(f"Watching. There is no store at {store} yet; Ctrl-C stops.")
            while store:
                time.sleep(0.5)
                store = absent.missing_store(settings)
        except KeyboardInterrupt:
            return
    with suppress(KeyboardInterrupt), existing(settings) as service:
        events = watching.watch(
            service, {tracking.find(service, name).slug for name in names or ()}
        )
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

    if file.exists() and not (force and file.is_file()):
        raise Problem(f"{file} exists. Name another file, or replace it with --force.")
    if store := absent.missing_store(settings := read_settings(context)):
        raise Problem(f"There is no store at {store}. Check --home and the settings.")
    with Service(settings, upgrade_file=False) as service:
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

    if file and "://" in file:
        raise Problem("Give the address as TIMELINES_DATABASE_URL, and then run `timelines copy`.")
    path = absent.file_to_copy(settings := read_settings(context), file)
    with Service(settings) as service:
        rows = copy_into(service, path)
        typer.echo(f"Copied {counted(rows, 'row')} into {service.store_name}.")


def _describe(now: Status) -> Iterator[tuple[str, str]]:

    yield "Store", now.store
    yield "Stream", now.stream_error or now.stream
    yield "Waiting", ", ".join(f"{n:,} to {stage}" for stage, n in now.lag.items()) or "unknown"
    yield "Timelines", f"{now.entities:,}, with {now.entries:,} entries"
    if now.backfills:
        names = ", ".join(now.backfills[:SHOWN]) + (", ..." if now.backfills[SHOWN:] else "")
        yield "", f"stored articles are yet to be read for {len(now.backfills):,}: {names}"
    if upgrade := now.upgrade:
        left = counted(upgrade.timelines, "timeline")
        yield "Upgrade", f"{left} to write again; {upgrade.share_read:.0%} of the articles are read"
    if now.owed:
        yield "Failed", f"{now.owed:,}, to be tried again"
    for owed in now.latest_owed:
        yield "", f"{owed.what}: {owed.reason}"
    yield "Received", _parts(now.arrivals)
    yield "Articles", _parts(now.articles)
    yield "Dead letters", f"{now.dead_letters:,}"
    for letter in now.latest_dead_letters:
        yield "", letter_line(letter)
    pages = counted(now.waiting_pages, "page")
    yield "Sources", f"{now.sources:,}, {len(now.failing_sources):,} failing, {pages} to read"
    for source in now.failing_sources[:SHOWN]:
        yield "", f"{source.url}: {source.error}"
    yield "Alerts", f"{now.waiting_alerts:,} to send, {len(now.failing_alerts):,} failing"
    for failure in now.failing_alerts[:SHOWN]:
        yield "", failure
    for place, line in enumerate(now.editor.described()):
        yield "" if place else "Editor", line
    yield "Space", decimal(now.store_bytes)
    for use, size in now.space.items():
        if size >= now.store_bytes / 100:
            yield "", f"{decimal(size)} {use}"
    yield "Growth", now.growth.pace
    yield "", now.growth.outlook


def _parts(counts: Mapping[Any, int]) -> str:
    parts = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
    return f"{sum(counts.values()):,}: {parts}" if parts else "0"


def _event_line(event: dict[str, Any]) -> str:
    entry = event["entry"] and Entry.from_json(event["entry"])
    told = f", {dated(entry)}: {entry.text}" if entry else ""
    return clean_line(f"{event['entity']['name']}: {event['type']}{told}")
