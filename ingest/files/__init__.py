"""Articles from a user's file, folder or zip archive, in any format that is known."""

import re
import shutil
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ingest.dates.times import AmbiguousDate, shows_day_first
from ingest.files import documents, fields
from ingest.files.csv_rows import DELIMITERS, csv_rows, find_header, split_line
from ingest.files.downloads import download_rows
from ingest.files.fields import MAX_TEXT_BYTES, Columns, article_from_fields
from ingest.files.formats import DOCUMENT_BYTES, Format, format_of
from ingest.files.json_rows import json_rows, unwrapped
from ingest.files.rows import BadRow, Row, TextFile, codec_named, fault_in, opened_text
from ingest.http.replies import PAGE_BYTES, decompress, read_file, to_text, too_large
from ingest.listing import Item
from newstext import Article, Problem
from newstext.cleaning import clean_line

if TYPE_CHECKING:
    from ingest.pages.reading import Extractor

__all__ = ["MAX_TEXT_BYTES", "BadRow", "FileReader", "article_from_fields", "read_articles"]

Readout = Article | Item | BadRow
# Gets the share of a file that has been read.
Report = Callable[[float], None]

_LITTER = ("thumbs.db", "desktop.ini", "__macosx", "_success")


def read_articles(
    path: Path | str,
    *,
    day_first: bool | None = None,
    encoding: str | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Iterator[Article | BadRow]:
    """Give each row of a file as an article, or as the reason why it is none.

    Unless `day_first` says how to read 03/04/2024, the file's other dates must prove it.
    `on_progress` gets the number of bytes read. A file that cannot be read at all raises Problem.
    """

    def report(done: int, _total: int) -> None:
        if on_progress:
            on_progress(done)

    found = FileReader(day_first, encoding).read(Path(path), report)
    return (row for row in found if not isinstance(row, Item))


@dataclass(frozen=True)
class FileReader:
    """With `links`, a row that has an address and no text is given as an `Item` to fetch."""

    day_first: bool | None = None
    encoding: str | None = None
    extractor: "Extractor" = "trafilatura"
    links: bool = False

    def read(
        self, path: Path, on_progress: Callable[[int, int], None], name: str = ""
    ) -> Iterator[Readout]:
        """`on_progress` gets the bytes read, and all bytes. Messages call the file `name`."""
        if self.encoding:
            codec_named(self.encoding)
        try:
            with _as_problem():
                files = _files_below(path) if path.is_dir() else [path]
                total = sum(file.stat().st_size for file in files if file.exists())

                def report(share: float) -> None:
                    on_progress(round(share * total), total)

                if path.is_dir():
                    yield from self._folder(path, files, report)
                else:
                    yield from self._file(path, PurePath(name or path.name), report)
        except Problem as problem:
            raise Problem(f"Cannot read {name or path}: {problem}.") from None

    def _folder(self, folder: Path, files: list[Path], report: Report) -> Iterator[Readout]:
        if not files:
            raise Problem("the folder is empty")
        for number, path in enumerate(files):
            name = path.relative_to(folder)
            part = partial(_report_part, report, number, len(files))
            yield from _within(name, self._file(path, name, part))
            part(1)

    def _zip(self, path: Path, report: Report) -> Iterator[Readout]:
        with zipfile.ZipFile(path) as archive, TemporaryDirectory() as scratch:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and _is_wanted(PurePath(member.filename))
            ]
            for number, member in enumerate(members):
                part = partial(_report_part, report, number, len(members))
                found = self._member(archive, member, Path(scratch), part)
                yield from _within(PurePath(member.filename), found)
                part(1)

    def _member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, scratch: Path, report: Report
    ) -> Iterator[Readout]:
        if member.flag_bits & 1:
            raise Problem("it is locked with a password: unpack the archive first")
        name = PurePath(member.filename)
        copy = scratch / f"_{name.name[-50:]}"
        try:
            with archive.open(member) as source, copy.open("wb") as target:
                shutil.copyfileobj(source, target)
            if format_of(copy) == "zip":
                raise Problem("it is a zip archive inside another: unpack the outer one")
            yield from self._file(copy, name, report)
        finally:
            copy.unlink(missing_ok=True)

    def _file(self, path: Path, name: PurePath, report: Report) -> Iterator[Readout]:
        kind = format_of(path)
        if kind == "zip":
            found = self._zip(path, report)
        elif kind in ("page", "warc"):
            found = self._pages(path, kind, report)
        else:
            found = self._articles(partial(self._rows, path, kind, name), path.is_file(), report)
        if (first := next(found, None)) is None:
            raise Problem("it has no rows")
        yield first
        yield from found

    def _pages(self, path: Path, kind: Format, report: Report) -> Iterator[Readout]:
        from ingest.files.saved_pages import page_articles, warc_articles

        if kind == "warc":
            yield from warc_articles(path, self.extractor, report)
            return
        body = decompress(read_file(path, PAGE_BYTES), PAGE_BYTES)
        if rows := download_rows(documents.markup_lines(to_text(body))):
            yield from self._articles(lambda _: iter(rows), True, report)
        else:
            yield from page_articles(body, self.extractor)

    def _articles(
        self, rows: Callable[[Report], Iterator[Row | BadRow]], rereadable: bool, report: Report
    ) -> Iterator[Readout]:
        day_first = self.day_first
        for row in rows(report):
            if isinstance(row, BadRow):
                yield row
                continue
            try:
                try:
                    found = fields.read_row(row.value, day_first, self.links)
                except AmbiguousDate:
                    if rereadable:
                        rereadable, day_first = False, _proven_order(rows(lambda _: None))
                    found = fields.read_row(row.value, day_first, self.links)
            except AmbiguousDate as error:
                cause = f"{error}: say which with --day-first or --month-first"
                yield BadRow(row.line, cause, row.part)
            except Problem as error:
                yield BadRow(row.line, str(error), row.part)
            else:
                yield from map(_as_estimated, found) if row.estimated else found

    def _rows(
        self, path: Path, kind: Format, name: PurePath, report: Report
    ) -> Iterator[Row | BadRow]:
        from ingest.files.tables import parquet_rows, workbook_rows

        columns = Columns(self.links)
        if kind == "workbook":
            yield from (
                replace(row, part=sheet) for sheet, row in workbook_rows(path, columns, report)
            )
        elif kind == "parquet":
            yield from parquet_rows(path, columns, report)
        elif kind == "word":
            yield from documents.document_rows(documents.word_lines(path), name)
        elif kind == "rtf":
            body = decompress(read_file(path, DOCUMENT_BYTES), DOCUMENT_BYTES)
            yield from documents.document_rows(documents.rich_text_lines(body), name)
        else:
            size = max(path.stat().st_size, 1)
            with opened_text(path, lambda done: report(done / size), self.encoding) as file:
                if file.is_json:
                    yield from unwrapped(json_rows(file))
                else:
                    yield from _table(file, columns, name if kind == "text" else None)


def _as_estimated(found: Article | Item) -> Article | Item:
    return replace(found, estimated=True) if isinstance(found, Article) else found


def _table(file: TextFile, columns: Columns, text_name: PurePath | None) -> Iterator[Row | BadRow]:
    """The rows below a header. A file with a `text_name` that has none is running text."""
    lines = file.lines()
    header, top = find_header(lines, columns.rate)
    if header:
        yield from csv_rows(lines, header)
        if file.damage:
            yield BadRow(file.lines_read + 1, file.damage)
    elif not (first := next((line.strip() for line in top if line.strip()), "")):
        if file.damage:
            raise Problem(file.damage.removesuffix(" here"))
    elif lack := columns.lacking([split_line(line, mark) for line in top for mark in DELIMITERS]):
        raise Problem(lack)
    elif text_name:
        yield from documents.document_rows(_whole_text(file, top, lines), text_name)
    else:
        raise Problem(f"it is not JSON, and {columns.absent(first).removeprefix('it ')}")


def _whole_text(file: TextFile, top: list[str], rest: Iterator[str]) -> list[str]:
    lines, size = [], 0
    for line in chain(top, rest):
        if fault := fault_in(line):
            raise Problem(fault.replace("the row", "a line"))
        if (size := size + len(line)) > DOCUMENT_BYTES:
            raise too_large(DOCUMENT_BYTES)
        lines.append(line)
    if file.damage:
        raise Problem(file.damage.removesuffix(" here"))
    return lines


def _proven_order(rows: Iterator[Row | BadRow]) -> bool | None:
    """The order of day and month in the dates that can be read one way only, if all agree."""
    orders = {
        shows_day_first(fields.date_text(row.value))
        for row in rows
        if isinstance(row, Row) and isinstance(row.value, Mapping)
    } - {None}
    return orders.pop() if len(orders) == 1 else None


def _files_below(folder: Path) -> list[Path]:
    paths = sorted(folder.rglob("*"))
    return [path for path in paths if path.is_file() and _is_wanted(path.relative_to(folder))]


def _is_wanted(name: PurePath) -> bool:
    hidden = any(re.match(r"\.[^.]|~\$", part) or part.lower() in _LITTER for part in name.parts)
    # Browsers save a page's frames and advertisements in a folder beside it.
    return not hidden and not any(part.endswith("_files") for part in name.parts[:-1])


def _within(name: PurePath, found: Iterator[Readout]) -> Iterator[Readout]:
    """One file of several: its faults bear its name, and stop no other."""
    shown = clean_line(name.as_posix())
    try:
        with _as_problem():
            for row in found:
                yield BadRow(0, row.described(shown)) if isinstance(row, BadRow) else row
    except Problem as problem:
        yield BadRow(0, f"{shown}: {problem}")


def _report_part(report: Report, number: int, parts: int, share: float) -> None:
    report((number + min(share, 1)) / parts)


@contextmanager
def _as_problem() -> Iterator[None]:
    try:
        yield
    except Problem:
        raise
    except OSError as error:
        raise Problem(clean_line(error.strerror or str(error))[:200]) from None
    except Exception as error:  # Each format's library fails in its own ways on a damaged file.
        raise Problem(f"it is damaged ({clean_line(str(error))[:200]})") from error
