"""Rows of a JSON file: one a line, or the items of an array, without loading the whole."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ingest.files.rows import MAX_ROW_CHARACTERS, BadRow, Row, TextFile, fault_in, without_remarks
from newstext import Problem

MAX_NESTING = 50
MAX_POSTED_MARKS = 100_000
_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+(?:"|\\?\Z)'
_TOKEN = re.compile(rf"{_STRING}|[][{{}},]", re.DOTALL)
# An array, an object laid out over several lines, or one that wraps the array of rows.
_LISTS = ("articles", "items", "data", "results", "rows", "records", "entities", "names", "stories")
_OUTER = ("response", "articles")
_OPENING = r'\{(?:\s*"(?!text"|name")\w+"\s*:\s*(?:"[^"\\]{0,200}"|[\w.]+)\s*,){0,20}\s*'
_WRAPPER = re.compile(
    rf'(?:{_OPENING}"(?:{"|".join(_OUTER)})"\s*:\s*)?'
    rf'{_OPENING}"(?:{"|".join(_LISTS)})"\s*:\s*(?=\[)'
)
# Fundus files its articles under their publishers.
_BY_PUBLISHER = re.compile(
    r'\{\s*"[^"]{1,200}"\s*:\s*\[\s*\{(?=.*"(?:publishing_date|plaintext)")', re.S
)
_PUBLISHER = re.compile(r'\s*("[^"]*")\s*:\s*')
_SPREAD_OUT = re.compile(r'\[\s*(?:[{"\]]|$)|\{[ \t]*[\r\n]\s*"')
_ROW_AFTER_ROW = re.compile(r"[^\n]*[}\]]\s*\n\{")
_DECODER = json.JSONDecoder(strict=False)


def json_rows(file: TextFile) -> Iterator[Row | BadRow]:
    wrapped = bool(_WRAPPER.match(file.head))
    if not wrapped and _BY_PUBLISHER.match(file.head) and not _ROW_AFTER_ROW.match(file.head):
        return _items(file, by_publisher=True)
    if (wrapped or _SPREAD_OUT.match(file.head)) and not _ROW_AFTER_ROW.match(file.head):
        return _items(file, wrapped=wrapped)
    return _lines(file)


def posted_rows(body: bytes) -> Iterator[Row | BadRow]:
    """One JSON value, or the items of an array, each decoded alone. `line` is its index."""
    try:
        text = body.decode(json.detect_encoding(body), "surrogateescape").strip()
    except UnicodeError:
        raise Problem("The body is not valid UTF-8.") from None
    for index, item in enumerate(_array_items(text) if text.startswith("[") else [text]):
        if sum(map(item.count, ",[{")) > MAX_POSTED_MARKS:
            limit = f"the limit of {MAX_POSTED_MARKS:,} commas and opening brackets"
            yield BadRow(index, f"the row has more than {limit}")
        else:
            yield _decode(index, item)


def _array_items(text: str) -> Iterator[str]:
    start, depth = 1, 0
    for token in _TOKEN.finditer(text, start):
        mark = text[token.start()]
        if depth == 0 and mark in ",]":
            if item := text[start : token.start()].strip():
                yield item
            start = token.end()
            if mark == "]":
                if start == len(text):
                    return
                break
        else:
            depth += (mark in "[{") - (mark in "]}")
    raise Problem("The list is cut off, or has a stray or missing quotation mark or bracket.")


def unwrapped(rows: Iterator[Row | BadRow]) -> Iterator[Row | BadRow]:
    """A saved answer of a news API is one row that holds many."""
    for row in rows:
        if isinstance(row, Row) and (inner := _listed(row.value)) is not None:
            yield from (Row(row.line, value) for value in inner)
        else:
            yield row


def _listed(value: Any) -> list[Any] | None:
    if not isinstance(value, dict) or not {"text", "url", "title"}.isdisjoint(value):
        return None
    inner = next((value[key] for key in _OUTER if isinstance(value.get(key), dict)), value)
    lists = (inner[key] for key in _LISTS if isinstance(inner.get(key), list))
    return next((rows for rows in lists if all(isinstance(row, dict) for row in rows)), None)


def _lines(file: TextFile) -> Iterator[Row | BadRow]:
    for number, line in enumerate(file.lines(), 1):
        if len(line) > MAX_ROW_CHARACTERS:
            yield BadRow(number, fault_in(line))
        elif text := without_remarks(line.strip().strip(",\ufeff\x1a")):
            yield _decode(number, text)
    if file.damage:
        yield BadRow(file.lines_read + 1, file.damage)


def _items(
    file: TextFile, wrapped: bool = False, by_publisher: bool = False
) -> Iterator[Row | BadRow]:
    """Cut the text at the commas and brackets between rows, so that a bad one spoils no other."""
    text, line, scanned, depth = "", 1, 0, 0
    in_array, publisher = False, ""
    for number, piece in enumerate(file.pieces(1_000_000)):
        text += piece
        start = 0
        if number == 0:
            start = len(text) - len(without_remarks(text))
            opening = _WRAPPER.match(text, start) if wrapped else None
            start = scanned = opening.end() if opening else start + by_publisher
            line += text.count("\n", 0, start)
        for token in _TOKEN.finditer(text, scanned):
            mark = text[token.start()]
            if mark == '"' and token.end() == len(text):
                break  # the string may go on in the next piece
            scanned = token.end()
            if depth == 0 and (mark in ",]" or (mark == "[" and not in_array)):
                end, in_array = token.start(), mark == "[" or (mark == "," and in_array)
            elif mark in "[{":
                depth += 1
                continue
            elif mark in "]}" and (depth := max(depth - 1, 0)) == 0:
                end = scanned
            else:
                continue
            if not by_publisher:
                yield from _item(line, text[start:end])
            elif named := _PUBLISHER.fullmatch(text, start, end):
                publisher = _DECODER.decode(named[1])
            elif in_array:
                yield from (_of_publisher(row, publisher) for row in _item(line, text[start:end]))
            line += text.count("\n", start, scanned)
            start = scanned
            if wrapped and not in_array:
                return
        text, scanned = text[start:], scanned - start
        if len(text) > MAX_ROW_CHARACTERS:
            yield BadRow(line, f"{fault_in(text)}; the rest of the file was not read")
            return
    if file.damage or in_array:
        cause = "the array never closes: the file is cut off, or lacks a quotation mark or bracket"
        yield BadRow(line + _lines_above(text), file.damage or cause)
    else:
        yield from _item(line, text)


def _of_publisher(row: Row | BadRow, publisher: str) -> Row | BadRow:
    if isinstance(row, Row) and isinstance(row.value, dict):
        return Row(row.line, row.value | {"publication": publisher})
    return row


def _item(line: int, text: str) -> Iterator[Row | BadRow]:
    if stripped := without_remarks(text).rstrip(" \t\n\x1a"):
        yield _decode(line + _lines_above(text), stripped)


def _lines_above(text: str) -> int:
    return text.count("\n", 0, len(text) - len(without_remarks(text)))


def _decode(line: int, text: str) -> Row | BadRow:
    if fault := fault_in(text):
        return BadRow(line, fault)
    if _too_deep(text):
        return BadRow(line, f"the row is nested deeper than the limit of {MAX_NESTING} levels")
    try:
        return Row(line, _DECODER.decode(text))
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        return BadRow(line, f"not valid JSON: {reason} at character {error.pos + 1} of the row")
    except ValueError:
        return BadRow(line, "not valid JSON: a number is too long")


def _too_deep(text: str) -> bool:
    if text.count("[") + text.count("{") <= MAX_NESTING:
        return False
    depth = 0
    for token in _TOKEN.finditer(text):
        mark = text[token.start()]
        depth += (mark in "[{") - (mark in "]}")
        if depth > MAX_NESTING:
            return True
    return False
