"""Fetches a model into the user's cache, once. It is this library's only use of the network."""

import hashlib
import logging
import os
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from newstext import Problem

SILENCE_SECONDS = 30
DEADLINE_SECONDS = 900

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HubModel:
    """A model on Hugging Face, with the checksum of each file. `setting` names a folder of them."""

    title: str
    setting: str
    repository: str
    revision: str
    sha256: Mapping[str, str]
    megabytes: int

    def locate(self, configured: Path | None = None, proxy: str = "") -> Path:
        """The folder that was chosen, or else one in the user's cache, fetched once."""
        name = f"{self.setting.removesuffix('_model')}-{self.revision[:12]}"
        try:
            return configured or cached_folder(name, partial(self._fetch, proxy))
        except (Problem, OSError) as error:
            cause = f"The {self.title} could not be fetched ({error})."
            raise Problem(f"{cause} {self._by_hand}") from error

    def checked(self, folder: Path, name: str) -> Path:
        path = folder / name
        try:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise Problem(f"{path} cannot be read: {error.strerror}. {self._by_hand}") from error
        if digest != self.sha256[name]:
            raise Problem(f"{path} is damaged, or is not the {self.title} that this release uses.")
        return path

    @property
    def _by_hand(self) -> str:
        return (
            f"Download {' and '.join(self.sha256)} from huggingface.co/{self.repository}, "
            f"and set `{self.setting}` to the folder."
        )

    def _fetch(self, proxy: str, folder: Path) -> None:
        """The hub's own client would send telemetry and the user's token, and pass the proxy by."""
        hub = os.environ.get("HF_ENDPOINT", "").rstrip("/") or "https://huggingface.co"
        log.info("Fetching the %s (%d MB, once) from Hugging Face", self.title, self.megabytes)
        for name, sha256 in self.sha256.items():
            url = f"{hub}/{self.repository}/resolve/{self.revision}/{name}"
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(download(url, sha256, proxy))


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
