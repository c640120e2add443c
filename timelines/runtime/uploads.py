"""Imports files from the dashboard on a thread, and keeps its progress in the store."""

import logging
import shutil
import time
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from functools import partial
from pathlib import Path, PurePath
from threading import Event, Thread
from typing import BinaryIO

from ingest.files import BadRow, FileReader
from ingest.listing import Item
from newstext import Article, Problem
from newstext.cleaning import clean_line
from timelines.crawl.lists import queue_pages
from timelines.errors import reason_for
from timelines.operations.importing import import_articles
from timelines.service import Service
from timelines.store.operations import uploads

AT_ONCE = 3
SHOWN = 10
MOST_FAULTS = 1000
KEPT = timedelta(days=7)
# An import that has not been heard of for this long died with its process.
SILENCE = timedelta(minutes=2)
INTERRUPTED = "The import was interrupted. Upload the file again: nothing is added twice."

_IN_THE_FORM = {
    "say which with --day-first or --month-first": "say which in the form, and upload it again",
    "`timelines import --fetch` reads": "Tick “Fetch the pages” to read",
}

log = logging.getLogger(__name__)


@dataclass
class Upload:
    """`faults` are the first of the `bad` rows and files, each with its place and cause."""

    name: str
    share: float = 0.0
    read: int = 0
    known: int = 0
    pages: int = 0
    bad: int = 0
    faults: list[str] = field(default_factory=list)
    error: str = ""
    done: bool = False
    lists: list[str] = field(default_factory=list)  # the files whose pages are fetched


def latest(service: Service) -> dict[str, Upload]:
    """The last uploads by id, newest first."""
    with service.database.read() as connection:
        rows = uploads.latest(connection, SHOWN)
    found = {}
    for id, name, state, changed in rows:
        found[id] = upload = Upload(name, **state)
        if not upload.done and service.clock() - changed > SILENCE:
            upload.done, upload.error = True, INTERRUPTED
    return found


def start(
    service: Service, files: Sequence[tuple[str, BinaryIO]], reader: FileReader, stop: Event
) -> None:
    """Copy the files into the data folder, and begin to import them."""
    if not files:
        raise Problem("Choose a file to import.")
    running = [id for id, upload in latest(service).items() if not upload.done]
    if len(running) >= AT_ONCE:
        raise Problem(f"{AT_ONCE} imports are under way. Try again when one has ended.")
    _clear_old(service)
    id = f"{time.time_ns():020}-{uuid.uuid4().hex[:8]}"
    folder, copies = service.settings.home / "uploads" / id, {}
    try:
        folder.mkdir(parents=True)
        for number, (given, content) in enumerate(files):
            name = PurePath(clean_line(given)).name[-200:]
            copies[path := folder / f"{number}-{name[-50:]}"] = name
            with path.open("wb") as copy:
                shutil.copyfileobj(content, copy)
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise Problem(f"The file cannot be kept in the data folder: {error.strerror}.") from None
    job = _Import(service, id, copies, reader, stop)
    job.save()
    Thread(target=job.run, args=[folder], name="upload", daemon=True).start()


def _clear_old(service: Service) -> None:
    with service.database.write() as connection:
        uploads.forget(connection, service.clock() - KEPT)
    oldest = f"{time.time_ns() - int(KEPT.total_seconds() * 1e9):020}"
    for folder in (service.settings.home / "uploads").glob("*"):
        if folder.name < oldest:
            shutil.rmtree(folder, ignore_errors=True)


class _Import:
    def __init__(
        self, service: Service, id: str, files: dict[Path, str], reader: FileReader, stop: Event
    ) -> None:
        self._service, self._id, self._files = service, id, files
        self._reader, self._stop = reader, stop
        first, *others = files.values()
        self._upload = Upload(f"{first} and {len(others):,} more" if others else first)
        self._saved_at = 0.0

    def run(self, folder: Path) -> None:
        upload = self._upload
        try:
            queued, upload.known = import_articles(self._service, self._articles(), upload.name)
            upload.read = queued + upload.known
        except Exception as error:  # Nobody waits on this thread, so the page must say it.
            upload.error = reason_for(error)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        upload.done = True
        try:
            self.save()
        except Problem as problem:
            log.warning("The end of an import could not be recorded: %s", problem)

    def save(self) -> None:
        self._saved_at, state = time.monotonic(), asdict(self._upload)
        with self._service.database.write() as connection:
            uploads.save(connection, self._id, state.pop("name"), state, self._service.clock())

    def _articles(self) -> Iterator[Article]:
        for number, (path, name) in enumerate(self._files.items()):
            links: list[Item] = []
            try:
                for row in self._reader.read(path, partial(self._advance, number), name):
                    if isinstance(row, BadRow):
                        self._note(row.described(name))
                    elif isinstance(row, Item):
                        links.append(row)
                    else:
                        self._upload.read += 1
                        yield row
                    if self._stop.is_set():
                        self._upload.error = INTERRUPTED
                        return
            except Problem as problem:
                self._note(str(problem))
            self._upload.pages += queue_pages(self._service, name, links)
            self._upload.lists += [name] * bool(links)
            self._advance(number, 1, 1)

    def _advance(self, number: int, done: int, total: int) -> None:
        self._upload.share = (number + done / max(total, 1)) / len(self._files)
        if time.monotonic() - self._saved_at > 1:
            self.save()

    def _note(self, fault: str) -> None:
        self._upload.bad += 1
        if len(self._upload.faults) < MOST_FAULTS:
            for option, words in _IN_THE_FORM.items():
                fault = fault.replace(option, words)
            self._upload.faults.append(clean_line(fault)[:600])
