"""Rows of a table as spreadsheets save it: any usual delimiter, and a title above the header."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ingest.files.rows import BLANK, MAX_ROW_CHARACTERS, BadRow, Row, fault_in, field_key

MAX_LINES_ABOVE_HEADER = 50
DELIMITERS = ",;\t|"
_MAX_HEADER_LENGTH = 20_000


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    keys: tuple[str, ...]


def find_header(
    lines: Iterator[str], rate: Callable[[Sequence[str]], int]
) -> tuple[Header | None, list[str]]:
    """Read up to the first line whose keys `rate` above zero; give it and the lines that were read.

    The delimiter is the one with which that line rates best.
    """
    top: list[str] = []
    for line in islice(lines, MAX_LINES_ABOVE_HEADER + 1):
        top.append(line)
        readings = [Header(len(top), mark, _keys(top[-1], mark)) for mark in DELIMITERS]
        best = max(readings, key=lambda header: (rate(header.keys), len(header.keys)))
        if rate(best.keys):
            return best, top
    return None, top


def csv_rows(lines: Iterable[str], header: Header) -> Iterator[Row | BadRow]:
    """Give the rows of the lines below a header, each as a mapping from its keys."""
    for row in csv_cells(lines, header.delimiter, header.line + 1):
        if isinstance(row, BadRow):
            yield row
        elif any(cell.strip() for cell in row.value[len(header.keys) :]):
            yield BadRow(
                row.line,
                f"the row has {len(row.value)} cells and the header {len(header.keys)}: "
                f"put a cell that holds {header.delimiter!r} in quotation marks",
            )
        elif tuple(map(field_key, row.value)) != header.keys:  # joined files repeat the header
            fields: dict[str, str] = {}
            for key, cell in zip(header.keys, row.value, strict=False):
                if cell.strip():
                    fields.setdefault(key, cell)
            yield Row(row.line, fields)


def csv_cells(lines: Iterable[str], delimiter: str, first_line: int) -> Iterator[Row | BadRow]:
    """Give the cells of each row that is not empty."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    feed = _Feed(lines, first_line)
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        try:
            line = feed.begin_row()
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            fault = feed.fault() or "a quotation mark is not closed, or not doubled inside a cell"
            feed.reread_swallowed_lines()
        else:
            fault = feed.fault()
        if fault:
            yield BadRow(line, fault)
        elif any(cell.strip(" \t\n\xa0\x1a`") for cell in cells):
            yield Row(line, cells)


class _Feed:
    """Lines for the csv module, kept until their row ends: a stray quote swallows good rows."""

    def __init__(self, lines: Iterable[str], first_line: int) -> None:
        self._lines = iter(lines)
        self._again: deque[str] = deque()
        self._row: list[str] = []
        self._size = self._reread = self._read = 0
        self._line = first_line

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self._next_line()
        self._row.append(line)
        self._size += len(line)
        if self._size > MAX_ROW_CHARACTERS:
            raise csv.Error
        return line

    def _next_line(self) -> str:
        if self._again:
            return self._again.popleft()
        line = next(self._lines)
        self._read += len(line)
        return line

    def begin_row(self) -> int:
        """Passes over blank lines, and returns the number of the next."""
        self._line += len(self._row)
        self._row, self._size = [], 0
        while not (line := self._next_line()).strip(BLANK):
            self._line += 1
        self._again.appendleft(line)
        return self._line

    def fault(self) -> str:
        return fault_in("".join(self._row))

    def reread_swallowed_lines(self) -> None:
        # Reading again is rationed, or a file of stray quotes would take quadratic time.
        if self._reread <= 3 * self._read:
            self._reread += self._size
            self._again.extendleft(reversed(self._row[1:]))
            del self._row[1:]


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of a line that may be a header."""
    start = line[:_MAX_HEADER_LENGTH]
    return next(csv.reader([start], delimiter=delimiter, skipinitialspace=True), [])


def _keys(line: str, delimiter: str) -> tuple[str, ...]:
    return tuple(map(field_key, split_line(line, delimiter)))
