"""Rows: an article, an entity and perhaps a label, as JSON Lines."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast, get_args

from newstext import Article, Document, Entity, Kind, Problem, guess_kind
from relevance.reading import UNDATED

MAX_LINE = 20_000_000
_LABELS = {"1": True, "1.0": True, "true": True, "0": False, "0.0": False, "false": False}


@dataclass(frozen=True)
class FilterRow:
    """`origin` says how the label came about. It is for reports, and is never a feature."""

    article: Article
    entity: Entity
    label: bool | None = None
    origin: str = ""

    def pair(self) -> tuple[Document, Entity]:
        return Document(self.article), self.entity


@dataclass(frozen=True)
class BadRow:
    path: Path
    line: int
    cause: str
    entity: str | None = None
    url: str | None = None

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.cause}"


def read_rows(
    path: Path, profiles: Mapping[str, str], *, labelled: bool = False
) -> Iterator[FilterRow | BadRow]:
    """One result for each line that is not blank, in order."""
    for number, line in _lines(path):
        fields = {}
        try:
            fields = _object(line)
            yield row_from_fields(fields, profiles, labelled=labelled)
        except Problem as problem:
            texts = {key: value for key, value in fields.items() if isinstance(value, str)}
            yield BadRow(path, number, str(problem), texts.get("entity"), texts.get("url"))


def read_labelled(
    paths: Iterable[Path], profiles_path: Path | None = None
) -> tuple[list[FilterRow], list[BadRow]]:
    """The rows of files and folders. In a folder, `profiles.jsonl` or its .gz has the profiles."""
    files = [file for path in paths for file in (_files_in(path) if path.is_dir() else [path])]
    profile_files = [file for file in files if _stem(file) == "profiles"]
    profiles: dict[str, str] = {}
    rows: list[FilterRow] = []
    bad_rows: list[BadRow] = []
    for file in [*profile_files, *([profiles_path] if profiles_path else [])]:
        leads, bad_leads = read_profiles(file)
        profiles |= leads
        bad_rows += bad_leads
    for file in files:
        if file not in profile_files:
            for row in read_rows(file, profiles, labelled=True):
                if isinstance(row, BadRow):
                    bad_rows.append(row)
                else:
                    rows.append(row)
    return rows, bad_rows


def _files_in(folder: Path) -> list[Path]:
    files = sorted([*folder.glob("*.jsonl"), *folder.glob("*.jsonl.gz")])
    # Salience ratings share a folder with the rows, but answer another question.
    if not (files := [file for file in files if _stem(file) != "salience"]):
        raise Problem(f"{folder} holds no .jsonl or .jsonl.gz file of rows.")
    return files


def _stem(path: Path) -> str:
    return path.name.partition(".")[0]


def read_profiles(path: Path) -> tuple[dict[str, str], list[BadRow]]:
    """Each entity's lead. The rest of a page is not read: it was written from the positives."""
    profiles, bad_rows = {}, []
    for number, line in _lines(path):
        try:
            fields = _object(line)
            if "lead" not in fields:
                raise Problem("'lead' is missing")
            profiles[_required(fields, "entity").strip()] = _text(fields, "lead")
        except Problem as problem:
            bad_rows.append(BadRow(path, number, str(problem)))
    return profiles, bad_rows


def row_from_fields(
    fields: Mapping[str, Any], profiles: Mapping[str, str] | None = None, *, labelled: bool = False
) -> FilterRow:
    """A row from its fields. Its label is read, and required, only if `labelled`."""
    entity = _entity(fields, profiles or {})
    if fields.get("text") is None:
        raise Problem("'text' is missing")
    article = Article(
        text=_text(fields, "text"),
        published=_published(fields),
        url=_text(fields, "url"),
        title=_text(fields, "title"),
        source=_text(fields, "source"),
    )
    if not labelled:
        return FilterRow(article, entity)
    label = _LABELS.get(str(fields.get("label")).strip().lower())
    if label is None:
        raise Problem("'label' must be 1 (relevant) or 0 (not relevant)")
    return FilterRow(article, entity, label, _text(fields, "kind"))


def _entity(fields: Mapping[str, Any], profiles: Mapping[str, str]) -> Entity:
    name, aliases = _required(fields, "entity").strip(), _texts(fields, "aliases")
    kind = _text(fields, "entity_kind") or guess_kind(name, aliases)
    if kind not in get_args(Kind):
        raise Problem("'entity_kind' must be person, organization or topic")
    return Entity(
        name,
        aliases,
        cast(Kind, kind),
        profile=_text(fields, "profile") or profiles.get(name, ""),
        related=_texts(fields, "related"),
        required=_texts(fields, "required"),
        excluded=_texts(fields, "excluded"),
    )


def _published(fields: Mapping[str, Any]) -> datetime:
    stated = _text(fields, "published").strip()
    try:
        moment = datetime.fromisoformat(stated) if stated else UNDATED
    except ValueError:
        raise Problem(f"'published' is {stated[:40]!r}; write it as 2024-03-05") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _text(fields: Mapping[str, Any], key: str) -> str:
    value = fields.get(key)
    if not isinstance(value, str | None):
        raise Problem(f"{key!r} must be text")
    return value or ""


def _required(fields: Mapping[str, Any], key: str) -> str:
    if not (value := _text(fields, key)).strip():
        raise Problem(f"{key!r} is missing")
    return value


def _texts(fields: Mapping[str, Any], key: str) -> tuple[str, ...]:
    values = fields.get(key) or ()
    if not isinstance(values, list | tuple) or not all(isinstance(one, str) for one in values):
        raise Problem(f"{key!r} must be a list of texts")
    return tuple(value.strip() for value in values if value.strip())


def _object(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise Problem(f"the line is longer than {MAX_LINE:,} bytes")
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Problem("the line is not UTF-8; save the file as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise Problem(f"the line is not JSON ({error}); write one object a line") from None
    if not isinstance(fields, dict):
        raise Problem("the line is not a JSON object; write one object a line")
    return fields


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), b""), 1):
                tail = line
                while len(tail) > MAX_LINE and not tail.endswith(b"\n"):
                    tail = file.readline(MAX_LINE + 1)
                if line.strip():
                    yield number, line
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Problem(f"Cannot read {path}: {cause}.") from None
