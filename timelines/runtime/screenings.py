"""Screens the dashboard's lists beside its pages, since a long one takes minutes."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from cachetools import LRUCache

from timelines.errors import Unavailable, reason_for
from timelines.operations import reporting
from timelines.screening.listing import NameList
from timelines.screening.verdicts import Docket, prepare
from timelines.service import Service

REMEMBERED = 4

log = logging.getLogger(__name__)


@dataclass
class Run:
    """What has been read for one list, and how far the present step has come."""

    docket: Docket | None = None
    step: str = "Waiting for another list"
    share: float | None = None
    error: str = ""
    idle: threading.Event = field(default_factory=threading.Event)


class Runs:
    """One list is read at a time. One that this process does not remember is read again."""

    def __init__(self, service: Service, stop: threading.Event) -> None:
        self._service = service
        self._stop = stop
        self._runs: LRUCache[str, Run] = LRUCache(REMEMBERED)
        self._changing, self._reading = threading.Lock(), threading.Lock()

    def of(self, names: NameList, *, afresh: bool = False) -> Run:
        with self._changing:
            run = self._runs.get(names.id)
            if not run or (afresh and run.idle.is_set()):
                run = self._runs[names.id] = Run()
                self._start(run, lambda: self._read(names, run))
        return run

    def ask_editor(self, names: NameList, *, for_report: bool) -> None:
        run = self.of(names)
        with self._changing:
            if run.idle.is_set() and (docket := run.docket):
                run.step, run.share = "Asking the editor", None
                if for_report:
                    self._start(run, lambda: reporting.write_up(self._service, docket, "wait"))
                else:
                    self._start(run, lambda: docket.conclude(self._service, "wait"))

    def _start(self, run: Run, work: Callable[[], object]) -> None:
        def attempt() -> None:
            try:
                work()
            except Exception as error:
                run.error = reason_for(error)
                log.warning("A list could not be screened: %s", run.error)
            finally:
                run.idle.set()

        run.error = ""
        run.idle.clear()
        threading.Thread(target=attempt, name="screening", daemon=True).start()

    def _read(self, names: NameList, run: Run) -> None:
        def note(step: str, done: int, total: int) -> None:
            if self._stop.is_set():
                raise Unavailable("The service is stopping.")
            run.step, run.share = step, done / total

        with self._reading:
            run.step = "Looking for the names"
            run.docket = prepare(self._service, names.names, note)
