"""Tells what a user's file is from its first bytes and, for text alone, from its name."""

import gzip
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

from ingest.http.replies import MEGABYTE
from newstext import Problem

Format = Literal["rows", "text", "page", "warc", "workbook", "parquet", "word", "rtf", "zip"]

ZIP_BYTES = 4000 * MEGABYTE
ZIP_FILES = 100_000
# These are held in memory whole: a workbook's texts, and a document.
WORKBOOK_BYTES = 1000 * MEGABYTE
DOCUMENT_BYTES = 100 * MEGABYTE
# A parser holds each tag in some hundred bytes, however well the tags compress.
TAGS_FOR_A_BYTE, TAGS_FOR_ANY_FILE = 20, 100_000
TAGS_IN_A_ROW = 300_000

_MARKUP = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|!--)", re.IGNORECASE
)
_ROW_END = re.compile(rb"row>|si>")
_PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".shtml")
_TEXT_ENDINGS = (".txt", ".text", ".md")


def format_of(path: Path) -> Format:
    if not path.is_file():  # a pipe gives its bytes once
        return "rows"
    with path.open("rb") as file:
        head = file.read(200)
    if head.startswith(b"PK\x03\x04"):
        return _zipped_format(path)
    if head.startswith(b"PAR1"):
        return "parquet"
    if head.startswith(b"\x1f\x8b"):
        with suppress(EOFError, gzip.BadGzipFile, zlib.error), gzip.open(path) as unpacked:
            head = unpacked.read(200)
    name = path.name.lower().removesuffix(".gz")
    if head.startswith(b"WARC/"):
        return "warc"
    if head.startswith(b"{\\rtf"):
        return "rtf"
    if _MARKUP.match(head) or name.endswith(_PAGE_ENDINGS):
        return "page"
    return "text" if name.endswith(_TEXT_ENDINGS) else "rows"


def _zipped_format(path: Path) -> Format:
    if not zipfile.is_zipfile(path):
        raise Problem(
            "it is a workbook or a zip archive that is cut off or damaged: "
            "fetch it again, or save it as CSV"
        )
    with zipfile.ZipFile(path) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        unpacked = sum(member.file_size for member in archive.infolist())
    if "content.xml" in sizes or "xl/workbook.bin" in sizes:
        raise Problem("it is an OpenDocument or binary Excel file: save it as .xlsx or .docx")
    kind: Format = "zip"
    limit = ZIP_BYTES
    if "xl/workbook.xml" in sizes:
        kind, limit = "workbook", WORKBOOK_BYTES
    elif "word/document.xml" in sizes:
        kind, limit = "word", DOCUMENT_BYTES
    if unpacked > limit or len(sizes) > ZIP_FILES:
        raise Problem(f"it unpacks to more than {limit // MEGABYTE:,} MB or {ZIP_FILES:,} files")
    if kind != "zip":
        _check_tags(path)
    return kind


def _check_tags(path: Path) -> None:
    """A workbook is parsed a row or a shared text at a time, and a document whole."""
    left = TAGS_FOR_ANY_FILE + TAGS_FOR_A_BYTE * path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            in_row, has_rows = 0, member.filename.startswith(("xl/worksheets", "xl/sharedStrings"))
            with archive.open(member) as part:
                while piece := part.read(65_536):
                    left -= (tags := piece.count(b"<"))
                    in_row = 0 if not has_rows or _ROW_END.search(piece) else in_row + tags
                    if left < 0 or in_row > TAGS_IN_A_ROW:
                        raise Problem(
                            f"it is past the limit of {TAGS_IN_A_ROW:,} XML tags in one row, or "
                            f"{TAGS_FOR_A_BYTE} for each of its bytes: save it as CSV or text"
                        )
