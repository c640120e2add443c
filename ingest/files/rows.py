"""A user's file as numbered lines of text, and what every reader of rows shares."""

import codecs
import gzip
import io
import json
import logging
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, cast

from newstext import Problem

MAX_ROW_CHARACTERS = 8_000_000
MAX_BLANK_LINES = 2_000_000  # a spreadsheet may save all of its 1,048,576 rows
BLANK = " \t\n,;|"
_HEAD_BYTES = 65_536
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook or a zip archive: save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "an old or locked Excel or Word file: save it as .xlsx, .docx or CSV",
    b"%PDF-": "a PDF file: save it as text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"PAR1": "a Parquet file: export it as JSON Lines or CSV",
    b"{\\rtf": "rich text: save it as plain text",
    b"\xfd7zXZ": "compressed with xz: unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "compressed with zstd: unpack it, or use gzip",
    b"BZh9": "compressed with bzip2: unpack it, or use gzip",
}
# Comments, and the fence that comes along with text copied from a page.
_REMARKS = re.compile(r"(?:\s*+(?:```|//|#)[^\r\n]*+)*+\s*+")
_JSON_START = re.compile(r'\[\s*(?:[\[{"\]]|$)|\{|(?:[^\n"]*\n){1,5} *\{ *"[^"]')
_NOT_IN_KEYS = re.compile(r"\(.{0,40}\)|[\W_]")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BadRow:
    """A row that was left out: the line on which it starts, if it has one, and why.

    `part` is the sheet of a workbook that has several.
    """

    line: int
    cause: str
    part: str = ""

    def described(self, file: str) -> str:
        place = [file, self.part, f"line {self.line}" if self.line else ""]
        return f"{', '.join(filter(None, place))}: {self.cause}"


@dataclass(frozen=True)
class Row:
    line: int
    value: Any
    part: str = ""
    estimated: bool = False


class TextFile:
    """The lines of a file, none longer than a row may be.

    `damage` is set when the rest cannot be read; the lines before it are still given.
    """

    def __init__(
        self, stream: BinaryIO, on_progress: Callable[[int], None] | None, stated: str | None
    ) -> None:
        self._stream = stream
        self._on_progress = on_progress
        self._bytes = Unpacked(stream)
        self._is_stated = bool(stated)
        self.lines_read = 0
        self.has_legacy_bytes = False
        head = self._bytes.head
        for signature, what in _OTHER_FORMATS.items():
            if head.startswith(signature):
                raise Problem(f"it is {what}")
        encoding: str = stated or json.detect_encoding(head)
        self.head = without_remarks(head.decode(encoding, "replace"))
        self.is_json = bool(_JSON_START.match(self.head))
        self._text = io.TextIOWrapper(
            io.BufferedReader(self._bytes, _HEAD_BYTES),
            encoding,
            errors="surrogateescape"
            if "16" not in encoding and "32" not in encoding
            else "replace",
        )

    @property
    def damage(self) -> str:
        return self._bytes.damage

    def pieces(self, size: int) -> Iterator[str]:
        while piece := self._text.read(size):
            self._report_progress()
            if not piece.isascii():  # a line is decoded whole
                piece += self._text.readline(MAX_ROW_CHARACTERS)
            yield "\n".join(map(self._decoded, piece.split("\n")))

    def lines(self) -> Iterator[str]:
        """Give each line with its end. One past the limit comes cut, and still past the limit."""
        blank = 0
        while line := self._text.readline(MAX_ROW_CHARACTERS + 1):
            if line.strip(BLANK):
                blank = 0
                self._report_progress()
            elif (blank := blank + 1) > MAX_BLANK_LINES:
                limit = f"the limit of {MAX_BLANK_LINES:,} blank lines in a row"
                self._bytes.damage = f"the rest is not read, since it passes {limit} here"
                return
            rest = line
            while len(rest) > MAX_ROW_CHARACTERS and not rest.endswith("\n"):
                rest = self._text.readline(MAX_ROW_CHARACTERS + 1)
            if line[-1] == "\n" or not self.damage:
                self.lines_read += 1
                yield line if line.isascii() else self._decoded(line)

    def _decoded(self, line: str) -> str:
        """Line by line, so that one stray byte says nothing about the rest of the file."""
        if self._is_stated or line.isascii():
            return line
        from ftfy import guess_bytes

        text, encoding = guess_bytes(line.encode(errors="surrogateescape"))
        self.has_legacy_bytes |= not encoding.startswith("utf")
        return text

    def _report_progress(self) -> None:
        if self._on_progress and self._stream.seekable():
            self._on_progress(self._stream.tell())


class Unpacked(io.RawIOBase):
    """The bytes of a file, gzipped or not, with the first of them kept to look at."""

    def __init__(self, stream: BinaryIO) -> None:
        buffered = cast(io.BufferedReader, stream)
        packed = buffered.peek(2).startswith(b"\x1f\x8b")
        self._source = gzip.GzipFile(fileobj=buffered) if packed else buffered
        self.damage = ""
        self.head = b""
        while len(self.head) < _HEAD_BYTES and (more := self._read(_HEAD_BYTES)):
            self.head += more
        self._unread = self.head

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread or self._read(len(buffer))
        data, self._unread = data[: len(buffer)], data[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)

    def _read(self, size: int) -> bytes:
        try:
            return b"" if self.damage else self._source.read1(size)
        except EOFError:
            self.damage = "the compressed file is cut off here"
        except (gzip.BadGzipFile, zlib.error) as error:
            self.damage = f"the compressed file is damaged here ({error})"
        return b""


@contextmanager
def open_text(
    path: Path, on_progress: Callable[[int], None] | None = None, encoding: str | None = None
) -> Iterator[TextFile]:
    """Open a user's file. A failure that concerns the whole of it is a Problem with its name."""
    try:
        with opened_text(path, on_progress, encoding) as file:
            yield file
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror or error}.") from None
    except Problem as error:
        raise Problem(f"Cannot read {path}: {error}.") from None


@contextmanager
def opened_text(
    path: Path, on_progress: Callable[[int], None] | None, encoding: str | None
) -> Iterator[TextFile]:
    """`open_text`, for a caller that names the file itself."""
    try:
        with path.open("rb") as stream:
            file = TextFile(stream, on_progress, encoding and codec_named(encoding))
            yield file
            if file.has_legacy_bytes:
                log.warning(
                    "What is not UTF-8 in %s was read as Windows-1252. If it is in another "
                    "encoding, save it as UTF-8, or import it with --encoding.",
                    path,
                )
    except UnicodeError as error:
        raise Problem(str(error)) from None


def codec_named(name: str) -> str:
    try:
        "a".encode(name)  # unlike a look-up, this refuses codecs that are not for text
    except (LookupError, ValueError):
        raise Problem(f"There is no encoding {name!r}. Try utf-8 or windows-1252.") from None
    codec = codecs.lookup(name).name
    return "utf-8-sig" if codec == "utf-8" else codec


def without_remarks(text: str) -> str:
    return _REMARKS.sub("", text, count=1)


def fault_in(text: str) -> str:
    """Say why the raw text of a row cannot be read, if it cannot."""
    if len(text) > MAX_ROW_CHARACTERS:
        return f"the row is longer than the limit of {MAX_ROW_CHARACTERS:,} characters"
    try:
        text.encode()
    except UnicodeEncodeError:
        return "the row is not valid UTF-8: save the file as UTF-8"
    return ""


@lru_cache(maxsize=1000)
def _key(heading: str) -> str:
    return _NOT_IN_KEYS.sub("", unicodedata.normalize("NFKC", heading)).lower()


def field_key(heading: str) -> str:
    """Make "Published At", "published_at" and "publishedAt (UTC)" one key."""
    return _key(heading[:100])


def filled_fields(fields: Mapping[Any, Any]) -> dict[str, Any]:
    """The fields that hold something, by `field_key`; of two with one key, the first."""
    filled: dict[str, Any] = {}
    for heading, value in fields.items():
        if value is not None and not (isinstance(value, str) and (not value or value.isspace())):
            filled.setdefault(field_key(str(heading)), value)
    return filled
