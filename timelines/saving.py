"""Writes a file so that a failure leaves what was there."""

import os
import shutil
import uuid
from pathlib import Path

from newstext import Problem


def save(path: Path, content: bytes) -> None:
    """A link stays a link, a file keeps its permissions, and a pipe or device is written to."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise Problem(f"{path} cannot be written: {error.strerror}.") from None


def _replace(path: Path, content: bytes) -> None:
    beside = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with beside.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # fails if the user may not change it
                shutil.copymode(path, beside)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        beside.replace(path)
    finally:
        beside.unlink(missing_ok=True)
