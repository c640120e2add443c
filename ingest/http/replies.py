"""What a server answered, and the ways in which a fetch fails."""

import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

from newstext import Problem

MEGABYTE = 1024 * 1024
PAGE_BYTES = 10 * MEGABYTE
LISTING_BYTES = 50 * MEGABYTE  # the most that the sitemap protocol allows


@dataclass(frozen=True)
class Reply:
    """A successful answer. `moved` says that only permanent redirects led to `url`."""

    url: str
    body: bytes = b""
    content_type: str = ""
    charset: str | None = None
    etag: str = ""
    last_modified: str = ""
    max_age: int = 0
    unchanged: bool = False
    moved: bool = False


class FetchError(Problem):
    """A fetch that failed. `final` says that asking again soon would give the same."""

    def __init__(self, message: str, *, status: int = 0, final: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.final = final


def too_large(limit: int, state: str = "") -> FetchError:
    return FetchError(f"it is larger than the limit of {limit // MEGABYTE} MB{state}", final=True)


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            body = file.read(limit + 1)
    except OSError as error:
        raise Problem(f"it cannot be read: {error.strerror}") from error
    if len(body) > limit:
        raise too_large(limit)
    return body


def decompress(body: bytes, limit: int, *, declared: bool = False) -> bytes:
    """Unpack a body that is `declared` compressed, or that begins as a gzip file does."""
    if not (body.startswith(b"\x1f\x8b") or (declared and body)):
        return body
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        unpacked = unpacker.decompress(body, limit + 1)
    except zlib.error as error:
        raise FetchError("its compression is damaged, or is not gzip") from error
    if len(unpacked) > limit:
        raise too_large(limit, " once decompressed")
    if not unpacker.eof:
        raise FetchError("the compressed data is cut off")
    return unpacked


def to_text(body: bytes, charset: str | None = None) -> str:
    """As a browser decodes it, but valid UTF-8 wins: declarations are wrong far more often."""
    from w3lib.encoding import html_to_unicode

    is_utf8 = body.decode(errors="ignore").encode() == body
    return html_to_unicode(f"charset={'utf-8' if is_utf8 else charset}", body)[1]


def retry_after(header: str, now: datetime | None = None) -> float | None:
    """The seconds that `Retry-After` asks for, as a number or a date. None if it is neither."""
    try:
        if header.isdecimal():
            return int(header[:9])
        stated = parsedate_to_datetime(header)
        until = stated.replace(tzinfo=stated.tzinfo or UTC)
        return (until - (now or datetime.now(UTC))).total_seconds()
    except (ValueError, OverflowError):
        return None
