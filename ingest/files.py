"""Articles from a user's JSON Lines, JSON or CSV file, gzipped or not."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ingest.csv_rows import csv_rows, find_header
from ingest.json_rows import json_rows
from ingest.rows import BadRow, Row, TextFile, clean_line, clean_text, filled_fields, open_text
from ingest.times import AmbiguousDate, parse_time, shows_day_first
from newstext import Article, Problem

__all__ = ["MAX_TEXT_BYTES", "BadRow", "article_from_fields", "read_articles"]

MAX_TEXT_BYTES = 900_000  # with the other fields, under the 1 MiB of a Kafka message
MAX_URL_LENGTH = 4_000
MAX_TITLE_LENGTH = 2_000

# Other names of each field, as `field_key` spells them, the most trusted first.
_TEXT = (
    *("text", "body", "content", "articletext", "fulltext", "bodytext", "articlebody"),
    *("maintext", "contenttext", "articlecontent", "article", "story"),
)
_PUBLISHED = (
    *("published", "publishedat", "publishedon", "datepublished", "publisheddate", "publishdate"),
    *("publicationdate", "pubdate", "publishedtime", "datepublish", "datetime", "timestamp"),
)
_URL = ("url", "link", "articleurl", "weburl", "permalink", "canonicalurl", "uri", "href")
_TITLE = ("title", "headline", "articletitle", "heading")
_SOURCE = ("source", "outlet", "publisher", "publication", "sourcename", "newspaper", "site")

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d[^/]{0,30}")
_BARE_ADDRESS = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:[/?:]|$)", re.IGNORECASE)
_PLACEHOLDERS = frozenset({"", "-", "n/a", "#n/a", "na", "nan", "null", "none", "\\n"})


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
    path = Path(path)
    searched = False
    for row in _rows(path, encoding, on_progress):
        if isinstance(row, BadRow):
            yield row
            continue
        try:
            try:
                article = article_from_fields(row.value, day_first=day_first)
            except AmbiguousDate:
                if not searched:
                    searched, day_first = True, _proven_order(path, encoding)
                article = article_from_fields(row.value, day_first=day_first)
        except AmbiguousDate as error:
            yield BadRow(row.line, f"{error}: say which with --day-first or --month-first")
        except Problem as error:
            yield BadRow(row.line, str(error))
        else:
            yield article


def article_from_fields(fields: Mapping[str, Any], *, day_first: bool | None = None) -> Article:
    """Make an article of one row or message, or raise a Problem that says what is wrong."""
    if not isinstance(fields, Mapping):
        raise Problem("the row is not an object with the fields 'text' and 'published'")
    filled = filled_fields(fields)
    text = clean_text(_string(filled, _TEXT))
    if not text:
        raise Problem("'text' is missing or empty")
    if len(text) * 4 > MAX_TEXT_BYTES and len(text.encode()) > MAX_TEXT_BYTES:
        raise Problem(f"'text' is longer than the limit of {MAX_TEXT_BYTES:,} bytes")
    return Article(
        text=text,
        published=_published(filled, day_first),
        url=_address(_label(filled, _URL, MAX_URL_LENGTH)),
        title=_label(filled, _TITLE, MAX_TITLE_LENGTH),
        source=_label(filled, _SOURCE, MAX_TITLE_LENGTH),
    )


def _rows(
    path: Path, encoding: str | None, on_progress: Callable[[int], None] | None = None
) -> Iterator[Row | BadRow]:
    with open_text(path, on_progress, encoding) as file:
        rows = json_rows(file) if file.is_json else _table(file)
        if (first := next(rows, None)) is None:
            raise Problem("it has no rows")
        yield from chain([first], rows)


def _table(file: TextFile) -> Iterator[Row | BadRow]:
    lines = file.lines()
    header, top = find_header(lines, _rate_header)
    if header is None:
        if first := next((line.strip() for line in top if line.strip()), ""):
            raise Problem(
                "it is not JSON, and has no header with the columns 'text' and 'published' "
                f"(or 'date'); it begins {first[:80]!r}"
            )
        if file.damage:
            raise Problem(file.damage.removesuffix(" here"))
        return
    yield from csv_rows(lines, header)
    if file.damage:
        yield BadRow(file.lines_read + 1, file.damage)


def _rate_header(keys: Sequence[str]) -> int:
    dates = (*_PUBLISHED, "date", "time")
    if set(keys).isdisjoint(_TEXT) or set(keys).isdisjoint(dates):
        return 0
    return len(set(keys).intersection(chain(_TEXT, dates, _URL, _TITLE, _SOURCE)))


def _proven_order(path: Path, encoding: str | None) -> bool | None:
    """Read the file again, for dates that can be read one way only. They must all agree."""
    if not path.is_file():  # a pipe gives its bytes once
        return None
    orders = {
        shows_day_first(_date_text(filled_fields(row.value)))
        for row in _rows(path, encoding)
        if isinstance(row, Row) and isinstance(row.value, Mapping)
    } - {None}
    return orders.pop() if len(orders) == 1 else None


def _published(filled: Mapping[str, Any], day_first: bool | None) -> datetime:
    if text := _date_text(filled):
        return parse_time(text, day_first)
    raise Problem("'published' (or 'time' or 'date') is missing or empty")


def _date_text(filled: Mapping[str, Any]) -> str:
    for key in _PUBLISHED:
        if key in filled:
            return str(filled[key])
    day, time = str(filled.get("date", "")).strip(), str(filled.get("time", "")).strip()
    if day and _TIME_OF_DAY.fullmatch(time):
        return day if ":" in day else f"{day} {time}"
    return day if day and ":" not in time else time


def _string(filled: Mapping[str, Any], keys: Sequence[str]) -> str:
    value = next((filled[key] for key in keys if key in filled), "")
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return "\n\n".join(value)
    if not isinstance(value, str):
        raise Problem(f"{keys[0]!r} is not text")
    return value


def _label(filled: Mapping[str, Any], keys: Sequence[str], limit: int) -> str:
    value = next((filled[key] for key in keys if key in filled), "")
    if isinstance(value, Mapping):  # news APIs give the source as {"id": …, "name": …}
        value = value.get("name") or value.get("title")
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    label = clean_line(str(value))
    if len(label) > limit:
        raise Problem(f"{keys[0]!r} is longer than the limit of {limit:,} characters")
    return label


def _address(url: str) -> str:
    # A placeholder taken for an address would make all its rows versions of one article.
    if url.lower() in _PLACEHOLDERS:
        return ""
    if url.startswith("//") or _BARE_ADDRESS.match(url):
        url = f"https://{url.removeprefix('//')}"
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise Problem(f"'url' is not an http or https address: {url[:80]!r}")
