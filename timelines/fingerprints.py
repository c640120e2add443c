"""Hashes of all that derived data depends on, beside the articles and the entity."""

import hashlib
import os
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import summarize
from relevance.model import SHIPPED
from timelines import parser_model
from timelines.settings import MODEL_FILES, Settings

# A hash of whom a fixed set of articles names, and with what scores. A test says when to change it.
FILTER_METHOD = "d7de746000b5b521"

# A model may take gigabytes, so a file is known by its size and its two ends.
END_BYTES = 2**19


class Fingerprints(NamedTuple):
    """`matching` covers verdicts and reports; `drafting` covers the days' weights and drafts."""

    matching: str
    drafting: str


def fingerprints_of(settings: Settings) -> Fingerprints:
    """It loads and fetches no model. One that is merely moved keeps its fingerprint."""
    chosen = dict(settings)
    models = {name: chosen[name] for name in MODEL_FILES if chosen[name]}
    filter_model = models.pop("relevance_model", SHIPPED)
    models.setdefault("parser_model", parser_model.NAME)
    method = summarize.METHOD, chosen.get("method")
    return Fingerprints(
        _hash(method, FILTER_METHOD, _identity(filter_model)),
        _hash(method, sorted((name, _identity(model)) for name, model in models.items())),
    )


def _identity(model: str | Path) -> object:
    """Of a file, a folder or an installed package. Whoever loads a faulty one says why."""
    path = Path(model)
    try:
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if file.is_file())
            return [_ends(file) for file in files if file.suffix != ".pyc"]
        return _ends(path) if path.exists() else (str(model), metadata.version(str(model)))
    except metadata.PackageNotFoundError:
        return str(model), parser_model.VERSION if model == parser_model.NAME else "missing"
    except OSError:
        return "unreadable"


def _ends(path: Path) -> tuple[int, str]:
    with path.open("rb") as file:
        digest, size = hashlib.sha256(file.read(END_BYTES)), os.fstat(file.fileno()).st_size
        file.seek(max(file.tell(), size - END_BYTES))
        digest.update(file.read())
    return size, digest.hexdigest()


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
