"""An Excel workbook: a sheet of events, a sheet of sources, and one that says what it is."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font

from summarize import Entry
from summarize.adverse.findings import Finding
from timelines.formats.documents import authorship
from timelines.formats.escaping import safe_url
from timelines.formats.handover import METHOD, Handover, plain, remarks
from timelines.reading.corroboration import DATINGS, moment

# Each heading, with its width in characters.
EVENTS = {
    **{
        "Name": 16,
        "Date": 16,
        "Event": 70,
        "Type": 13,
        "Importance": 13,
        "Independent outlets": 15,
    },
    **{
        "First outlet": 20,
        "First reported": 24,
        "Dating": 19,
        "Marks": 24,
        "Sources": 14,
        "Id": 19,
        "Precision": 12,
        "Wording": 12,
    },
}
SOURCES = {
    **{"Number": 10, "Name": 16, "Event date": 16, "Outlet": 20, "Headline": 42, "Published": 12},
    **{"Link": 42, "Sentence": 70, "Remarks": 20, "Event id": 19},
}
# Excel calls a file with a longer link or more links damaged, and has no earlier day.
LONGEST_LINK, MOST_LINKS, FIRST_DAY = 2079, 65_530, date(1900, 3, 1)
DATE_FORMATS = {
    "day": "yyyy-mm-dd",
    "month": "mmmm yyyy",
    "year": "yyyy",
    "reported": '"by "d mmm yyyy',
}
LINE, TALLEST_ROW = 15, 409  # points


def workbook(handover: Handover) -> bytes:
    about = [(one.name, *fact) for one in handover.chapters for fact in one.facts]
    about += [(handover.title, "Made on", handover.made), (handover.title, "Method", METHOD)]
    return book_of(
        handover.title,
        Events=(EVENTS, _events(handover)),
        Sources=(SOURCES, _sources(handover)),
        About=({"Name": 30, "Item": 22, "Value": 90}, about),
    )


def book_of(title: str, **sheets: tuple[Mapping[str, int], Iterable[Sequence[object]]]) -> bytes:
    """Each sheet has its columns and its rows. A column called Link has addresses."""
    book = Workbook()
    book.remove(book.active)
    book.properties.title, book.properties.creator = plain(title)[:255], ""
    for name, (columns, rows) in sheets.items():
        sheet = _add_sheet(book, name, columns, rows)
        if "Link" in columns:
            _add_links(sheet, list(columns).index("Link") + 1)
    written = io.BytesIO()
    book.save(written)
    return written.getvalue()


def _add_links(sheet: Any, column: int) -> None:
    cells = [cell for (cell,) in sheet.iter_rows(min_row=2, min_col=column, max_col=column)]
    for cell in [one for one in cells if 0 < len(one.value or "") <= LONGEST_LINK][:MOST_LINKS]:
        cell.hyperlink, cell.font = cell.value, Font(color="17596B", underline="single")


def _events(handover: Handover) -> Iterator[Sequence[object]]:
    for chapter in handover.chapters:
        for line in chapter.lines:
            entry, weighing = line.entry, line.weighing
            first = weighing.citations[0].source
            yield (
                *(chapter.name, entry, entry.text, entry.type, entry.importance),
                *(weighing.independent, first.credit, moment(first.published)),
                DATINGS[weighing.dating] if weighing.dating else "",
                "; ".join([*line.marks, *authorship(entry)]),
                " ".join(f"[{number}]" for number in line.cited),
                *(entry.id, entry.precision, entry.wording),
            )


def _sources(handover: Handover) -> Iterator[Sequence[object]]:
    for chapter, line, number, citation in handover.citations():
        source = citation.source
        yield (
            *(number, chapter.name, line.entry, source.credit, source.title),
            *(source.printed, safe_url(source.url), source.sentence),
            "; ".join(["differs"] * (number in line.dissent) + remarks(citation)),
            line.entry.id,
        )


def _add_sheet(
    book: Any, title: str, columns: Mapping[str, int], rows: Iterable[Sequence[object]]
) -> Any:
    sheet, wrapped = book.create_sheet(title), Alignment("left", "top", wrap_text=True)
    for number, row in enumerate([tuple(columns), *rows], 1):
        for column, value in enumerate(row, 1):
            _fill(cell := sheet.cell(number, column), value)
            cell.alignment = wrapped
        # LibreOffice does not always fit a row to its wrapped text.
        lengths = zip(
            (len(value) if isinstance(value, str) else 0 for value in row),
            columns.values(),
            strict=True,
        )
        lines = max(1 + length // width for length, width in lengths)
        sheet.row_dimensions[number].height = min(LINE * lines + 3, TALLEST_ROW)
    for cell, width in zip(sheet[1], columns.values(), strict=True):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.print_title_rows = True, "1:1"
    return sheet


def _fill(cell: Any, value: object) -> None:
    """An entry or finding stands for its date, which sorts as a day but shows what is known."""
    if isinstance(value, Entry | Finding):
        cell.number_format = DATE_FORMATS[value.precision]
        value = value.date if value.date >= FIRST_DAY else value.when
    if isinstance(value, date) and value < FIRST_DAY:
        value = value.isoformat()
    if not isinstance(value, str):
        cell.value = value
    elif text := plain(value):
        # Else "=1+1" would be a formula, at once or when someone edits the cell.
        cell.value, cell.data_type = text, "s"
        cell.quotePrefix = text.startswith(("=", "+", "-", "@"))
