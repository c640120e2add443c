"""Timelines as a file to hand over: Word, Excel, or any format of text."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from newstext import Problem
from timelines import formats
from timelines.formats import documents
from timelines.formats.handover import hand_over
from timelines.reading.views import Timeline
from timelines.saving import save

if TYPE_CHECKING:
    from timelines.formats.result_files import Result

FileFormat = Literal["text", "json", "markdown", "csv", "atom", "timelinejs", "docx", "xlsx"]

# These say what they rest on even when they are not saved as a file. Programs poll the others.
STATING_GROUNDS: tuple[FileFormat, ...] = ("docx", "xlsx", "markdown", "csv", "timelinejs")

_OFFICE = "application/vnd.openxmlformats-officedocument"
MEDIA_TYPES: dict[str, str] = {
    **{str(name): media for name, media in formats.MEDIA_TYPES.items()},
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
}
ENDINGS: dict[FileFormat, str] = {
    "docx": ".docx",
    "xlsx": ".xlsx",
    "csv": ".csv",
    "markdown": ".md",
    "text": ".txt",
    "atom": ".atom",
    "timelinejs": ".timelinejs.json",
    "json": ".json",
}


def as_bytes(timelines: Sequence[Timeline], format: FileFormat, link: str = "") -> bytes:
    if format == "docx":
        from timelines.formats import word

        return word.document(hand_over(timelines))
    if format == "xlsx":
        from timelines.formats import excel

        return excel.workbook(hand_over(timelines))
    return encoded(as_text(timelines, format, link), format)


def encoded(text: str, format: FileFormat) -> bytes:
    """Excel takes a CSV for UTF-8 only if it begins with the mark."""
    return text.encode("utf-8-sig" if format == "csv" else "utf-8", "replace")


def as_text(timelines: Sequence[Timeline], format: formats.Format, link: str = "") -> str:
    """Several timelines share one time axis."""
    if len(timelines) == 1:
        return formats.render(timelines[0], format, link)
    return documents.side_by_side(timelines, format)


def format_of(path: Path) -> FileFormat:
    for format, ending in ENDINGS.items():
        if path.name.lower().endswith(ending):
            return format
    raise Problem(f"Name a format, or end '{path.name}' in one of {', '.join(ENDINGS.values())}.")


def export(
    timelines: "Timeline | Sequence[Timeline] | Result",
    path: str | Path,
    format: FileFormat | None = None,
    *,
    template: str | Path | None = None,
) -> None:
    """Write timelines or any other result to a file, in the format that its name ends with.

    A report or a screening can be written on a Word `template`.
    """
    from timelines.formats.result_files import Result, Screened, result_bytes  # loads them all

    format = format or format_of(Path(path))
    if template and not (format == "docx" and isinstance(timelines, Screened)):
        raise Problem("A template is for a report or a screening, written as .docx.")
    if isinstance(timelines, Result):
        content = result_bytes(timelines, format, Path(template).read_bytes() if template else None)
    else:
        content = as_bytes([timelines] if isinstance(timelines, Timeline) else timelines, format)
    save(Path(path), content)
