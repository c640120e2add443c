"""What a search or a question found, for a terminal or a spreadsheet."""

import csv
import io
import textwrap

from newstext.cleaning import clean_line
from timelines.formats.documents import WIDTH
from timelines.formats.escaping import address_cell, cell, safe_url
from timelines.searching.asking import Answer
from timelines.searching.finding import COLUMNS, Found

INDENT = " " * len("2016-11-09  ")


def table(found: Found) -> str:
    """CSV with a row for each article."""
    written = io.StringIO()
    rows = csv.DictWriter(written, COLUMNS)
    rows.writeheader()
    for fields in (hit.to_json() for hit in found.articles):
        row = {name: cell(fields[name]) for name in COLUMNS}
        rows.writerow(row | {"url": address_cell(safe_url(fields["url"]))})
    return written.getvalue()


def answer_text(answer: Answer) -> str:
    blocks = [textwrap.fill(answer.answer, WIDTH)] if answer.answer else []
    for source in answer.sources:
        credit = clean_line(source.url or source.credit or source.title)
        blocks.append(f"{wrapped(source.sentence, f'{source.published[:10]}  ')}\n{INDENT}{credit}")
    return "\n".join(f"{block.rstrip()}\n" for block in blocks)


def wrapped(text: str, opening: str = INDENT) -> str:
    return textwrap.fill(clean_line(text), WIDTH, initial_indent=opening, subsequent_indent=INDENT)
