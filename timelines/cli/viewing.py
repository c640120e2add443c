"""The options that narrow a timeline, and its way to the terminal or a file."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from ingest.dates.typed_days import parse_period
from newstext import Problem
from newstext.plurals import counted
from timelines.cli.context import Length, Since, Until, say
from timelines.formats import files
from timelines.formats.files import FileFormat
from timelines.reading.narrowing import TYPES, View
from timelines.reading.views import Timeline


def _text(flag: str, metavar: str, help: str) -> object:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False)


Every = Annotated[bool, typer.Option("--all", help="Every sound event, not only the important.")]
MatchingWords = Annotated[
    str, _text("--match", "WORDS", "Only events with these words, as in `search`.")
]
With = Annotated[str, _text("--with", "NAME", "Only events shared with this name.")]
Type = Annotated[str, _text("--type", "TYPE", f"Only events of a type: {', '.join(TYPES)}.")]
Outlet = Annotated[str, _text("--outlet", "NAME", "Only events from this publisher or host.")]
Shape = Annotated[
    FileFormat | None,
    typer.Option("--format", help="Otherwise text, or what the file's name ends with."),
]
File = Annotated[Path | None, _text("--output", "FILE", "Write it to this file.")]


def read_view(
    length: Length = None,
    since: Since = None,
    until: Until = None,
    every: Every = False,
    match: MatchingWords = "",
    together: With = "",
    type: Type = "",
    outlet: Outlet = "",
) -> View:
    return View(length, *parse_period(since, until), every, match, together, type, outlet)


def takes_view(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `read_view`, in the place of its parameter `view`."""
    options = signature(read_view).parameters

    @wraps(command)
    def with_view(**given: Any) -> None:
        command(view=read_view(**{name: given.pop(name) for name in options}), **given)

    parameters = [
        one.replace(kind=one.KEYWORD_ONLY)
        for own in signature(command).parameters.values()
        for one in (options.values() if own.name == "view" else [own])
    ]
    with_view.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return with_view


def shape_of(stated: FileFormat | None, file: Path | None) -> FileFormat:
    """Fails before any work is done in vain."""
    if file and not file.parent.is_dir():
        raise Problem(f"There is no folder {file.parent}.")
    if stated in ("docx", "xlsx") and not file:
        raise Problem(f"This format needs a file: add --output NAME.{stated}.")
    return stated or (files.format_of(file) if file else "text")


def deliver(timelines: Sequence[Timeline], shape: FileFormat, file: Path | None) -> None:
    if file:
        files.export(timelines, file, shape)
        say(f"Wrote {counted(sum(len(one.entries) for one in timelines), 'event')} to {file}.")
    elif shape != "docx" and shape != "xlsx":
        typer.echo(files.as_text(timelines, shape), nl=False)
