"""Rows of an Excel workbook or a Parquet file."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from ingest.files.csv_rows import MAX_LINES_ABOVE_HEADER
from ingest.files.fields import Columns, is_known
from ingest.files.rows import BadRow, Row, field_key
from ingest.pages.truncated import whole_sentences
from newstext import Problem

_SHEET_ROWS = 1_048_576
_SHEET_COLUMNS = 500
_CELL_CHARACTERS = 32_767  # Excel cuts a longer text without a sign


def workbook_rows(
    path: Path, columns: Columns, report: Callable[[float], None]
) -> Iterator[tuple[str, Row | BadRow]]:
    """The rows of every sheet that has the columns, each with its sheet if there are several."""
    left_out: dict[str, str] = {}
    with opened_sheets(path) as sheets:
        for sheet in sheets:
            name = f"sheet {sheet.title}" if len(sheets) > 1 else ""
            try:
                yield from ((name, row) for row in _sheet_rows(sheet, columns, report))
            except Problem as problem:
                left_out[name] = str(problem)
    if len(left_out) == len(sheets) == 1:
        raise Problem(left_out[""])
    yield from ((name, BadRow(0, cause)) for name, cause in left_out.items())


@contextmanager
def opened_sheets(path: Path) -> Iterator[list[Any]]:
    import openpyxl

    with path.open("rb") as file:
        with warnings.catch_warnings(action="ignore"):  # of styles, which are not read
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        with closing(book):
            yield book.worksheets


def filled_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    """Each with its number."""
    sheet.reset_dimensions()  # Some programs state a size that leaves rows out.
    rows = enumerate(
        islice(sheet.iter_rows(max_col=_SHEET_COLUMNS, values_only=True), _SHEET_ROWS), 1
    )
    return ((number, [_cell(value) for value in values]) for number, values in rows if any(values))


def _sheet_rows(sheet: Any, columns: Columns, report: Callable[[float], None]) -> Iterator[Row]:
    stated_rows, filled = sheet.max_row or _SHEET_ROWS, filled_rows(sheet)
    top = []
    for _, cells in islice(filled, MAX_LINES_ABOVE_HEADER + 1):
        top.append(cells)
        if columns.rate(keys := list(map(field_key, cells))):
            break
    else:
        if top:
            raise Problem(columns.lacking(top) or columns.absent(", ".join(filter(None, top[0]))))
        return
    for number, cells in filled:
        report(min(number / stated_rows, 1))
        pairs = [pair for pair in zip(keys, cells, strict=False) if pair[1].strip()]
        if any(key != field_key(cell) for key, cell in pairs):
            yield Row(number, dict(reversed(pairs)))


def _cell(value: Any) -> str:
    text = "" if value is None else str(value).replace("_x000D_", "")
    return whole_sentences(text) if len(str(value)) == _CELL_CHARACTERS else text


def parquet_rows(path: Path, columns: Columns, report: Callable[[float], None]) -> Iterator[Row]:
    try:
        from pyarrow import parquet
    except ImportError:
        raise Problem(
            "it is a Parquet file, which needs the extra `parquet`: pip install pyarrow"
        ) from None
    with parquet.ParquetFile(path) as file:
        names = file.schema_arrow.names
        if not columns.rate(list(map(field_key, names))):
            raise Problem(columns.lacking([names]) or columns.absent(", ".join(names)))
        batches = file.iter_batches(200, columns=[n for n in names if is_known(field_key(n))])
        rows = (row for batch in batches for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            report(number / file.metadata.num_rows)
            yield Row(number, row)
