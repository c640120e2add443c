"""The dataset's folder: its two files, and all that was fetched, so that a run can resume."""

import gzip
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ingest.wikipedia.profiles import CREDIT, MatchedPage
from ingest.wikipedia.wikitext import plain
from newstext import Article, Problem

ROWS_FILE = "wiki-cited.jsonl.gz"
PROFILES_FILE = "profiles.jsonl.gz"
PROGRESS_FILE = "progress.sqlite"


class Folder:
    """Each thing is kept under a kind and a key, as JSON, the moment that it is known."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self._path = path
        self._database = database
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("CREATE TABLE IF NOT EXISTS kept (kind, key, value, UNIQUE (kind, key))")

    def recall(self, kind: str, key: str) -> Any:
        query = "SELECT value FROM kept WHERE kind = ? AND key = ?"
        found = self._database.execute(query, (kind, key)).fetchone()
        return json.loads(found[0]) if found else None

    def keep(self, kind: str, key: str, value: object) -> None:
        row = (kind, key, json.dumps(value, default=str))
        self._database.execute("INSERT OR REPLACE INTO kept VALUES (?, ?, ?)", row)

    def add_entity(self, match: MatchedPage, pairs: list[tuple[Article, Article]]) -> None:
        """Replace an entity's rows by these pairs of a cited and an uncited article."""
        entity = match.entity
        named = {"entity": entity.name, "aliases": entity.aliases}
        # The profile goes on each row too, since two entities may have one name.
        about = {"entity_kind": entity.kind, "profile": entity.profile, "related": entity.related}
        about |= {"required": entity.required, "excluded": entity.excluded}
        rows = [
            named
            | {"label": label, "kind": kind, "url": article.url, "source": article.outlet}
            | {"published": article.day, "title": article.title, "text": article.text}
            | about
            for pair in pairs
            for article, label, kind in zip(pair, (1, 0), ("cited", "uncited"), strict=True)
        ]
        page = {"lead": entity.profile, "text": plain(match.wikitext), "wikitext": match.wikitext}
        self.keep(PROFILES_FILE, match.title, [named | page | {"url": match.url, "credit": CREDIT}])
        self.keep(ROWS_FILE, match.title, rows)

    def export(self) -> None:
        """Write both files afresh, with the entities of this run and of earlier ones."""
        query = "SELECT value FROM kept WHERE kind = ? ORDER BY key"
        for name in (PROFILES_FILE, ROWS_FILE):
            if self._database.execute(query, (name,)).fetchone():
                unfinished = self._path / f"{name}.part"
                with gzip.open(unfinished, "wt", encoding="utf-8") as file:
                    for (value,) in self._database.execute(query, (name,)):
                        file.writelines(json.dumps(line) + "\n" for line in json.loads(value))
                unfinished.replace(self._path / name)


@contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    """However the run ends, the files then hold every entity that was finished."""
    progress = path / PROGRESS_FILE
    try:
        if not progress.exists() and any((path / n).exists() for n in (ROWS_FILE, PROFILES_FILE)):
            raise Problem(f"{path} holds a dataset but no {PROGRESS_FILE}: name another --output.")
        path.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(progress, isolation_level=None)) as database:
            folder = Folder(path, database)
            try:
                yield folder
            finally:
                folder.export()
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Problem(f"Cannot write the dataset in {path}: {cause}.") from None
