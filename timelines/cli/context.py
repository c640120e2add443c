"""What commands share: the settings, the service, and the options that several take."""

import sys
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from timelines.service import Service
    from timelines.settings import Settings

Name = Annotated[str, typer.Argument(help="A tracked name, or its slug.", show_default=False)]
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


def read_settings(context: typer.Context) -> "Settings":
    from timelines.runtime.logs import configure_logging
    from timelines.settings import load_settings

    configure_logging()
    settings = load_settings(context.find_root().params.get("home"))
    configure_logging(settings.log_format)
    return settings


def open_service(context: typer.Context) -> "Service":
    from timelines.service import Service

    return Service(read_settings(context))


def read_period(since: str | None, until: str | None) -> tuple[date | None, date | None]:
    if not (since or until):
        return None, None
    from ingest.days import parse_day

    today = date.today()
    return (
        parse_day(since, today) if since else None,
        parse_day(until, today, last=True) if until else None,
    )


def say(message: str) -> None:
    """Tell the user something that is not the result."""
    from ingest.rows import clean_text

    print(clean_text(message), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
