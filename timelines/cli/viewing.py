"""The options that narrow a timeline, and its way to the terminal or a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from newstext import Problem
from timelines.cli.context import counted, say
from timelines.desk.narrowing import TYPES
from timelines.desk.views import Timeline
from timelines.formats import files
from timelines.formats.files import FileFormat


def _text(flag: str, metavar: str, help: str) -> object:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False)


Every = Annotated[bool, typer.Option("--all", help="Every sound event, not only the important.")]
Match = Annotated[str, _text("--match", "WORDS", "Only events with these words, as in `search`.")]
With = Annotated[str, _text("--with", "NAME", "Only events shared with this name.")]
Type = Annotated[str, _text("--type", "TYPE", f"Only events of a type: {', '.join(TYPES)}.")]
Outlet = Annotated[str, _text("--outlet", "HOST", "Only events that this outlet reported.")]
Shape = Annotated[
    FileFormat | None,
    typer.Option("--format", help="Otherwise text, or what the file's name ends with."),
]
File = Annotated[Path | None, _text("--output", "FILE", "Write it to this file.")]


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
