"""Fetches a model into the user's cache, once. It is this library's only use of the network."""

import hashlib
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from newstext import Problem

SILENCE_SECONDS = 30
DEADLINE_SECONDS = 900


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder in the cache, which is whole or absent. Of several processes, one fills it."""
    folder = user_cache_path("entity-timelines") / name
    if not folder.exists():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            if not folder.exists():
                (draft := Path(scratch, name)).mkdir()
                fill(draft)
                draft.rename(folder)
    return folder


def download(url: str, sha256: str, proxy: str = "") -> bytes:
    """A plain request, which says nothing of the user. A `Problem` gives the bare cause."""
    import httpx

    body, deadline = bytearray(), time.monotonic() + DEADLINE_SECONDS
    try:
        with httpx.stream(
            "GET", url, proxy=proxy or None, timeout=SILENCE_SECONDS, follow_redirects=True
        ) as response:
            if not response.is_success:
                raise Problem(f"{response.url.host} answered {response.status_code}")
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise Problem(f"it took over {DEADLINE_SECONDS // 60} minutes")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Problem(str(error) or "no answer") from error
    if hashlib.sha256(body).hexdigest() != sha256:
        raise Problem("what arrived has the wrong checksum")
    return bytes(body)
