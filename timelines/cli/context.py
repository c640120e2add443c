"""What commands share: the settings, the service, and the options that several take."""

import json
import sys
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Annotated, Literal

import typer

from newstext.cleaning import clean_text
from timelines.operations import absent
from timelines.runtime.logs import configure_logging
from timelines.service import Service
from timelines.settings import Settings, load_settings

Name = Annotated[str, typer.Argument(help="A tracked name, or its slug.", show_default=False)]
Output = Annotated[Literal["text", "json"], typer.Option("--format", help="How to print it.")]
Length = Annotated[
    int | None, typer.Option(metavar="N", help="How many dates: the N most important.")
]
Since = Annotated[
    str | None, typer.Option(metavar="DAY", help="From this day, month, year or span, such as 7d.")
]
Until = Annotated[str | None, typer.Option(metavar="DAY", help="Up to this day, month or year.")]
Aliases = Annotated[
    list[str] | None, typer.Option("--alias", metavar="TEXT", help="Another name. Repeatable.")
]
DayFirst = Annotated[
    bool | None,
    typer.Option(
        "--day-first/--month-first",
        help="How to read a date such as 03/04/2024.",
        show_default=False,
    ),
]


def read_settings(context: typer.Context) -> Settings:

    configure_logging()
    settings = load_settings(context.find_root().params.get("home"))
    configure_logging(settings.log_format)
    return settings


def open_service(context: typer.Context) -> Service:

    return Service(read_settings(context))


def open_existing(context: typer.Context) -> AbstractContextManager[Service]:
    """For a command that adds nothing, and so must not leave a store in a mistyped place."""
    return existing(read_settings(context))


def existing(settings: Settings) -> AbstractContextManager[Service]:
    if name := absent.missing_store(settings):
        say(f"There is no store at {name} yet.")
        return absent.stand_in(settings, name)
    return Service(settings)


def say(message: str) -> None:
    """Tell the user something that is not the result."""

    print(clean_text(message), file=sys.stderr)


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2, default=datetime.isoformat))
