"""Articles in running text: a database's download, or one article in a text, Word or RTF file."""

import html
import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from ingest.dates.times import AmbiguousDate, parse_time
from ingest.files.downloads import download_rows, without_links
from ingest.files.rows import BadRow, Row, field_key
from newstext import Problem

_UNSEEN = re.compile(r"<(script|style|title)\b.*?(?:</\1|\Z)[^<>]*+>?", re.DOTALL | re.IGNORECASE)
_BLOCK_TAG = re.compile(r"</?(?:p|div|br|hr|t[dhr]|li|h[1-6])\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*+>")
_TOP_LINES = 12
_LONGEST_HEADLINE = 200
_LABELLED = re.compile(r"([A-Za-z][A-Za-z_ ]{1,20}):\s+(\S.*)")
_LABELS = {
    "title": "title", "headline": "title", "date": "date", "published": "date", "pubdate": "date",
    "publicationdate": "date", "source": "source", "publication": "source", "outlet": "source",
    "url": "url", "link": "url", "author": "author", "byline": "author",
}  # fmt: skip
_DAY_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_./]?)([01]\d)\2([0-3]\d)(?!\d)")


def word_lines(path: Path) -> list[str]:
    """A paragraph that is a link ends in its address, as it does in rich text."""
    import docx
    from docx.table import Table

    lines = []
    with path.open("rb") as file:
        for block in docx.Document(file).iter_inner_content():
            if isinstance(block, Table):
                # `rows` and `cells` take quadratic time.
                lines += [paragraph.text for paragraph in block._tbl.xpath(".//w:p")]
            elif (links := block.hyperlinks) and links[0].url.startswith("http"):
                lines.append(f'{block.text}("{links[0].url}")')
            else:
                lines.append(block.text)
    return lines


def markup_lines(markup: str) -> list[str]:
    blocks = _BLOCK_TAG.split(_UNSEEN.sub("", markup))
    return [" ".join(html.unescape(_TAG.sub("", block)).split()) for block in blocks]


def rich_text_lines(body: bytes) -> list[str]:
    from striprtf.striprtf import rtf_to_text

    markup = body.decode("cp1252", "replace")
    return str(rtf_to_text(markup, errors="replace")).splitlines()  # type: ignore[no-untyped-call]


def document_rows(lines: list[str], name: PurePath) -> Iterator[Row | BadRow]:
    """The date of a lone article is at its top, or else in the `name` of its file or folder."""
    lines = [" ".join(line.split()) for line in lines]
    rows = download_rows(lines)
    yield from [_lone_article([*map(without_links, lines)], name)] if rows is None else rows


def _lone_article(lines: list[str], name: PurePath) -> Row:
    fields: dict[str, str] = {}
    start = 0
    for line in lines[:_TOP_LINES]:
        labelled = _LABELLED.fullmatch(line)
        if labelled and (label := _LABELS.get(field_key(labelled[1]))):
            fields.setdefault(label, labelled[2].strip('"'))
        elif line.startswith(("http://", "https://")) and " " not in line:
            fields.setdefault("url", line)
        elif _is_date(line):
            fields.setdefault("date", line)
        elif line.startswith("By ") and len(line) < 60:
            pass
        elif line.strip("-="):
            if "title" in fields or not _is_headline(line, lines[start + 1 : start + 2]):
                break
            fields["title"] = line.lstrip("# ")
        start += 1
    if days := _DAY_IN_NAME.findall(name.as_posix()):
        year, _, month, day = days[-1]
        fields.setdefault("date", f"{year}-{month}-{day}")
    if "date" not in fields:
        raise Problem(
            "it has text but no date: put one on a line at its top, or in its name, "
            "as in 2024-03-05-pier.txt"
        )
    return Row(0, fields | {"text": "\n".join(lines[start:])})


def _is_headline(line: str, below: list[str]) -> bool:
    runs_on = bool(below) and below[0][:1].islower()
    return len(line) <= _LONGEST_HEADLINE and ". " not in f"{line} "[-3:] and not runs_on


def _is_date(line: str) -> bool:
    try:
        return not line.isdecimal() and bool(parse_time(line))
    except Problem as problem:
        return isinstance(problem, AmbiguousDate)
