"""Reads corpora of dated articles with journalists' timelines.

A topic is a folder with `articles.jsonl.gz`, `timelines.jsonl` and `keywords.json`. A set is a
folder of topics.
"""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, TypeVar

from newstext import Article, Entity, Kind, Problem, guess_kind
from summarize.evaluation.metrics import IRREGULAR_FILE, STOP_WORD_FILE, Summaries

REFERENCE_FILE = "timelines.jsonl"

T = TypeVar("T")


@dataclass(frozen=True)
class Topic:
    name: str
    entity: Entity
    articles: tuple[Article, ...]
    references: tuple[Summaries, ...]


def find_topics(folder: Path) -> list[Path]:
    """The folder itself if it is a topic, else the topics in it."""
    if not folder.is_dir():
        raise Problem(f"{folder} is not a folder.")
    if (folder / REFERENCE_FILE).is_file():
        return [folder]
    if topics := sorted(path.parent for path in folder.glob(f"*/{REFERENCE_FILE}")):
        return topics
    if sets := sorted({path.parents[1].name for path in folder.glob(f"*/*/{REFERENCE_FILE}")}):
        raise Problem(f"{folder} holds sets of topics. Name one of them: {', '.join(sets)}.")
    raise Problem(f"Neither {folder} nor any folder in it has a {REFERENCE_FILE}.")


def find_word_lists(folder: Path) -> Path:
    """The nearest `rouge/` in, beside or above a corpus."""
    # A corpus may be a link to somewhere else, so look around both ends of it.
    for start in (folder.absolute(), folder.resolve()):
        for place in (start, *start.parents):
            if (place / "rouge" / STOP_WORD_FILE).is_file():
                return place / "rouge"
    raise Problem(
        f"ROUGE's word lists were not found: there is no rouge/ beside or above {folder}. "
        f"Give the folder that has {STOP_WORD_FILE} and {IRREGULAR_FILE} with --rouge."
    )


def read_topic(folder: Path, kind: Kind | None = None) -> Topic:
    """Without a `kind`, a folder named with a capital, as `Ada_Quill`, is about that name."""
    name = folder.resolve().name
    with _reading(folder / "keywords.json") as path:
        listed = _strings(json.loads(path.read_bytes()))
        keywords = [" ".join(words) for words in map(str.split, listed) if words]
        if not keywords:
            raise ValueError("it lists no keyword")
    path = folder / "articles.jsonl"
    if not path.exists():
        path = folder / "articles.jsonl.gz"
    articles = tuple(article for article in _read_lines(path, _article) if article.text.strip())
    if not articles:
        raise Problem(f"{path} holds no article with text.")
    return Topic(name, _entity(name, keywords, kind), articles, read_references(folder))


def read_references(folder: Path) -> tuple[Summaries, ...]:
    references = tuple(_read_lines(folder / REFERENCE_FILE, _reference))
    if not references:
        raise Problem(f"{folder / REFERENCE_FILE} holds no timeline.")
    return references


def _entity(folder_name: str, keywords: list[str], kind: Kind | None) -> Entity:
    if kind == "topic" or (kind is None and not folder_name[:1].isupper()):
        return Entity(keywords[0], tuple(keywords[1:]), "topic")

    # Keywords are in lower case, and names are matched with their capitals.
    name = folder_name.replace("_", " ")
    if name.islower():
        name = name.title()
    aliases = []
    for keyword in keywords:
        start = name.lower().find(keyword.lower())
        alias = name[start : start + len(keyword)] if start >= 0 else keyword.title()
        if alias != name:
            aliases.append(alias)
    kind = kind or ("person" if guess_kind(name, aliases) == "person" else "organization")
    return Entity(name, tuple(aliases), kind)


def _article(row: Any) -> Article:
    if not isinstance(row, dict) or not {"text", "time"} <= row.keys():
        raise ValueError("expected an object with `text` and `time`")
    text, title = _strings([row["text"] or "", row.get("title") or ""])
    published = datetime.fromisoformat(row["time"])
    return Article(text, published.replace(tzinfo=published.tzinfo or UTC), title=title)


def _reference(row: Any) -> Summaries:
    pairs = row if isinstance(row, list) else []
    if not pairs or not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise ValueError("expected a list of [date, [sentences]]")
    days: dict[date, list[str]] = {}
    for time, sentences in pairs:
        days.setdefault(datetime.fromisoformat(time).date(), []).extend(_strings(sentences))
    return dict(sorted(days.items()))


def _strings(value: Any) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"expected a list of strings, not {json.dumps(value)[:60]}")
    return value


def _read_lines(path: Path, convert: Callable[[Any], T]) -> list[T]:
    """A bad line stops the run, since a score on part of a corpus would mislead."""
    rows = []
    with _reading(path), gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    rows.append(convert(json.loads(line)))
            except json.JSONDecodeError as error:
                raise Problem(
                    f"{path}, line {number}: each line must be one JSON value ({error.msg})."
                ) from error
            except (ValueError, TypeError, RecursionError) as error:
                raise Problem(f"{path}, line {number}: {error}") from error
    return rows


@contextmanager
def _reading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except json.JSONDecodeError as error:
        raise Problem(f"{path} is not JSON: {error}") from error
    except (OSError, EOFError, zlib.error, ValueError, RecursionError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Problem(f"{path} could not be read: {cause}") from error
