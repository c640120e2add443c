"""Lists of names to track: JSON, a table, a workbook, or a name a line."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ingest.files.csv_rows import (
    DELIMITERS,
    MAX_LINES_ABOVE_HEADER,
    csv_cells,
    csv_rows,
    find_header,
)
from ingest.files.formats import format_of
from ingest.files.json_rows import json_rows
from ingest.files.rows import BadRow, Row, TextFile, field_key, filled_fields, open_text
from ingest.files.tables import filled_rows, opened_sheets
from newstext import Entity, Kind, Problem, guess_kind
from newstext.cleaning import clean_line, clean_text
from newstext.mentions.legal_forms import is_legal_form

__all__ = ["ListedName", "read_name_list", "read_names"]

MAX_NAMES = 100_000
MAX_NAME_LENGTH = 200
MAX_ALIASES = 200
MAX_PROFILE_LENGTH = 100_000
_MAX_TITLE_LINES = 3

_NAME = ("name", "names", "fullname", "entity", "entities", "entityname", "displayname")
# These head the column of names only where no column has a plainer heading.
_NAME_BY_KIND = (
    *("person", "people", "company", "companies", "companyname"),
    *("organization", "organisation", "topic"),
)
_FIRST_NAME = ("firstname", "givenname", "forename", "first")
_LAST_NAME = ("lastname", "surname", "familyname", "last")
_ALIASES = re.compile(
    r"(?:alias(?:es)?|aka|alsoknownas|(?:other|alt|alternat(?:iv)?e|nick)names?|synonyms?)\d*"
)
_KIND = ("kind", "type", "entitytype")
_TAGS = ("tags", "tag", "groups", "group")
_PROFILE = ("profile", "description")
_PAGE = ("page", "wikipedia", "wikipediapage")
_KINDS: dict[Kind, tuple[str, ...]] = {
    "person": ("person", "people", "persons", "per", "human", "individual"),
    "organization": ("organization", "organisation", "org", "company", "business", "institution"),
    "topic": ("topic", "subject", "event", "theme", "place"),
}
_ALL_KINDS = {word: kind for kind, words in _KINDS.items() for word in words}
_BULLET = re.compile(r"(?:[-*•]|\d{1,4}[.)])\s+")
_GENERATION = re.compile(r"(?:[JS]r|I[IV]I?)\.?", re.I)
_SURE_FORM = re.compile(r"Inc|Ltd|LL[CP]|LP|PLC|Corp|Co|[SN][AV]|GmbH|AG|.*[./].*", re.I)


@dataclass(frozen=True)
class ListedName:
    """An entity, and what else its row says. `kind_stated` is false if the kind is a guess."""

    entity: Entity
    line: int
    tags: tuple[str, ...] = ()
    page: str | None = None
    kind_stated: bool = False


def read_names(path: Path | str) -> list[Entity]:
    """Read the entities of a list in which every row must be good."""
    entities = []
    for row in read_name_list(path):
        if isinstance(row, BadRow):
            raise Problem(f"{path}, line {row.line}: {row.cause}.")
        entities.append(row.entity)
    return entities


def read_name_list(path: Path | str) -> list[ListedName | BadRow]:
    """Read each row of a list as a name, or as the reason why it is none."""
    if (path := Path(path)).is_file() and zipfile.is_zipfile(path):
        try:
            return _names(_workbook(path))
        except Exception as error:  # each part of a workbook has a reader, with errors of its own
            cause = error if isinstance(error, Problem) else "it is a damaged workbook"
            raise Problem(f"Cannot read {path}: {cause}.") from None
    with open_text(path) as file:
        return _names(json_rows(file) if file.is_json else _table(file))


def _names(read: Iterator[Row | BadRow]) -> list[ListedName | BadRow]:
    if len(rows := list(islice(read, MAX_NAMES + 1))) > MAX_NAMES:
        raise Problem(f"it has more than the limit of {MAX_NAMES:,} names")
    if not rows:
        raise Problem("it has no names")
    return [row if isinstance(row, BadRow) else _listed(row) for row in rows]


def _workbook(path: Path) -> Iterator[Row | BadRow]:
    """The first sheet with anything in it, read as if it had been saved as CSV."""
    if format_of(path) != "workbook":
        raise Problem("it is a Word file or a zip archive: save the list as .xlsx or CSV")
    with opened_sheets(path) as sheets:
        filled = (sheet for sheet in sheets if any(filled_rows(sheet)))
        for sheet in islice(filled, 1):
            saved, line = io.StringIO(), 0
            for number, cells in islice(filled_rows(sheet), MAX_NAMES + MAX_LINES_ABOVE_HEADER + 2):
                while cells and not cells[-1]:
                    cells.pop()
                saved.write("\n" * (number - line - 1))
                csv.writer(saved).writerow(cells)
                line = number
            content = io.BufferedReader(io.BytesIO(saved.getvalue().encode()))
            yield from _table(TextFile(content, None, "utf-8"))
        yield from (
            BadRow(1, f"the sheet {one.title!r} is not read, only the first") for one in filled
        )


def _table(file: TextFile) -> Iterator[Row | BadRow]:
    lines = file.lines()
    header, top = find_header(lines, _rate_header)
    above = sum(bool(line.strip()) for line in top) - 1
    if header and len(header.keys) > 1:
        yield from csv_rows(lines, header)
    elif header and header.keys[0] in _NAME and above <= _MAX_TITLE_LINES:
        yield from _plain_lines(lines, header.line + 1)
    else:
        yield from _plain_lines(chain(top, lines), 1)
    if file.damage:
        yield BadRow(file.lines_read + 1, file.damage)


def _rate_header(keys: Sequence[str]) -> int:
    present = set(keys)
    in_parts = present.intersection(_FIRST_NAME) and present.intersection(_LAST_NAME)
    others = sum(key in (*_KIND, *_TAGS) or bool(_ALIASES.fullmatch(key)) for key in keys)
    # "Ann Lee,person" is a row of a table that has no header.
    by_kind = set(keys if others else keys[:1]).intersection(_NAME_BY_KIND)
    return 1 + others if in_parts or by_kind or present.intersection(_NAME) else 0


def _plain_lines(lines: Iterator[str], first_line: int) -> Iterator[Row | BadRow]:
    for number, line in enumerate(lines, first_line):
        bare = line.strip(DELIMITERS + " \n").lower()
        heading = bare.endswith(":") or bare in (*_NAME, *_NAME_BY_KIND)
        if heading or bare.startswith(("#", "//", "```", "---")):
            continue
        delimiter = next((mark for mark in "\t;|" if mark in line), ",")
        for row in csv_cells([line], delimiter, number):
            yield row if isinstance(row, BadRow) else _plain_name(row)


def _plain_name(row: Row) -> Row | BadRow:
    name, *rest = (cell.strip() for cell in row.value if cell.strip())
    if not all(map(_is_suffix, rest)):
        return BadRow(
            row.line,
            f"{name[:40]!r} and {rest[0][:40]!r} could be one name or several cells: put a name "
            "in quotation marks, or start the file with a header such as name,aliases",
        )
    name = ", ".join([name, *rest])
    return Row(row.line, name[bullet.end() :] if (bullet := _BULLET.match(name)) else name)


def _is_suffix(cell: str) -> bool:
    """Whether it ends the name before it. "UK" and "Company" are more likely cells of their own."""
    return bool(_GENERATION.fullmatch(cell) or (_SURE_FORM.fullmatch(cell) and is_legal_form(cell)))


def _listed(row: Row) -> ListedName | BadRow:
    try:
        if not isinstance(row.value, str | Mapping):
            raise Problem("the row is neither a name nor an object with the field 'name'")
        fields = filled_fields({"name": row.value} if isinstance(row.value, str) else row.value)
        name = _name(fields)
        lists = (_items(value, key) for key, value in fields.items() if _ALIASES.fullmatch(key))
        aliases = tuple(alias for alias in dict.fromkeys(chain(*lists)) if alias != name)
        kind = read_kind(_text(fields, _KIND))
        entity = Entity(
            name,
            aliases,
            kind or guess_kind(name, aliases),
            profile=_text(fields, _PROFILE, MAX_PROFILE_LENGTH),
            required=_items(fields.get("required", ()), "required"),
            excluded=_items(fields.get("excluded", ()), "excluded"),
        )
        tags = _items(next((fields[key] for key in _TAGS if key in fields), ()), "tags")
        return ListedName(entity, row.line, tags, _text(fields, _PAGE, 1000) or None, bool(kind))
    except Problem as error:
        return BadRow(row.line, str(error))


def _name(fields: Mapping[str, Any]) -> str:
    whole, first, last = (_text(fields, keys) for keys in (_NAME, _FIRST_NAME, _LAST_NAME))
    name = clean_line(whole or f"{first} {last}".strip() or _text(fields, _NAME_BY_KIND))
    if not any(map(str.isalnum, name)):
        raise Problem("'name' is missing or empty")
    return unicodedata.normalize("NFC", name)


def read_kind(word: str) -> Kind | None:
    if word and field_key(word) not in _ALL_KINDS:
        raise Problem(f"the kind {word!r} is not person, organization or topic")
    return _ALL_KINDS.get(field_key(word))


def _text(fields: Mapping[str, Any], keys: Sequence[str], limit: int = MAX_NAME_LENGTH) -> str:
    value = next((fields[key] for key in keys if key in fields), "")
    if not isinstance(value, str):
        raise Problem(f"{keys[0]!r} is not text")
    if len(value) > limit:
        raise Problem(f"{keys[0]!r} is longer than the limit of {limit:,} characters")
    return clean_text(value)


def _items(value: Any, key: str) -> tuple[str, ...]:
    """Read a list, or a cell that holds one."""
    if isinstance(value, str):
        value = _split(value[: (MAX_ALIASES + 1) * (MAX_NAME_LENGTH + 4)].strip())
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        raise Problem(f"{key!r} is not a list of texts")
    if len(value) > MAX_ALIASES or any(len(item) > MAX_NAME_LENGTH for item in value):
        raise Problem(
            f"{key!r} is past the limit of {MAX_ALIASES} items of {MAX_NAME_LENGTH} characters"
        )
    return tuple(dict.fromkeys(filter(None, map(clean_line, value))))


def _split(cell: str) -> list[str]:
    if cell.startswith("[") and cell.endswith("]"):  # a list as JSON or Python prints it
        return [a or b for a, b in re.findall(r""""([^"]*)"|'([^']*)'""", cell)]
    if re.search(r"[;|\n]", cell):
        return re.split(r"[;|\n]", cell)
    items: list[str] = []
    for part in cell.split(","):
        if items and _is_suffix(part.strip()):
            items[-1] += f",{part}"
        else:
            items.append(part)
    return items
