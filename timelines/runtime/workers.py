"""A worker: the filter, summarize and deliver stages, taking turns in one process."""

import logging
import time
import uuid
from collections.abc import Collection
from contextlib import closing
from functools import partial
from threading import Event

from timelines.errors import Unavailable
from timelines.operations import upgrading
from timelines.operations.owed import raise_if_owed
from timelines.service import Service
from timelines.stages import deliver, filter, summarize, upkeep
from timelines.stages.backfill import Backfill
from timelines.stages.loop import Handler, Loop, Stopping
from timelines.store.names import backfills
from timelines.stream import ARTICLES, INPUTS
from timelines.writing.editor import choice

STAGES = tuple(INPUTS)
# A worker with nothing to do looks again after a tenth of the time that it has been idle.
SHORTEST_PAUSE, LONGEST_PAUSE = 0.05, 2.0
LONGEST_BACKOFF = 15.0
# How long a run that should end waits for the store or the stream to come back.
PATIENCE = 30.0
UPKEEP_SECONDS = 300.0

log = logging.getLogger(__name__)


def catch_up(service: Service) -> None:
    """Read the queued articles and bring every timeline up to date, in this process."""
    drain(service)
    raise_if_owed(service)


def drain(service: Service, stages: Collection[str] = STAGES) -> None:
    """Handle, in this process, all that is waiting."""
    with closing(Worker(service, stages, Event())) as worker:
        worker.run(once=True)


def backlog(service: Service, stage: str) -> int:
    """Messages that a stage has not committed, and for the filter, names still to be scanned."""
    scans = 0
    if stage == "filter":
        with service.database.read() as connection:
            scans = backfills.count(connection)
    return scans + service.stream.lag(stage, INPUTS[stage])


class Worker:
    def __init__(self, service: Service, stages: Collection[str], stop: Event) -> None:
        self.service = service
        self.stop = stop
        self.summarizer = summarize.Summarizer(service, stop, self._attend_to_news)
        handlers: dict[str, tuple[Handler, int]] = {
            "filter": (filter.Filter(service), filter.BATCH),
            "summarize": (self.summarizer, summarize.BATCH),
            "deliver": (partial(deliver.deliver_batch, service), deliver.BATCH),
        }
        self.loops = {
            name: Loop(service, name, *handlers[name]) for name in STAGES if name in stages
        }
        self.backfill = Backfill(service)
        self.last_written = time.monotonic()
        self.next_upkeep = 0.0
        self.has_begun = False
        self.is_live = False

    def run(self, *, once: bool = False) -> None:
        """Work until told to stop or, with `once`, until no stage of this worker has a backlog."""
        self.is_live = not once
        busy_at = working_at = time.monotonic()
        while not self.stop.is_set():
            try:
                busy = self._step(once)
                if once and not busy and self._finished() and not self._consult_editor():
                    return
            except Stopping:
                return
            except Unavailable as outage:
                down = time.monotonic() - working_at
                if once and down > PATIENCE:
                    raise
                log.warning("%s Trying again.", outage)
                self.next_upkeep = 0.0
                self.stop.wait(min(LONGEST_BACKOFF, 0.5 + down / 2))
                continue
            working_at = time.monotonic()
            if busy:
                busy_at = working_at
            else:
                self.stop.wait(min(LONGEST_PAUSE, SHORTEST_PAUSE + (working_at - busy_at) / 10))

    def close(self) -> None:
        for loop in self.loops.values():
            loop.close()

    def _begin(self) -> None:
        """Once only, so that workers of two releases cannot undo each other's work for ever."""
        if "filter" in self.loops:
            upgrading.queue_matches(self.service)
        if "summarize" in self.loops:
            upgrading.queue_timelines(self.service)
            choice.put_in_use(self.service)
        self.has_begun = True

    def _step(self, once: bool) -> bool:
        if not self.has_begun:
            self._begin()
        if time.monotonic() >= self.next_upkeep:
            if "filter" in self.loops:
                self.backfill.retry(self.stop)
            upkeep.resume(self.service)
            if not once:
                upkeep.prune_if_due(self.service, uuid.uuid4().hex, self.stop)
            self.next_upkeep = time.monotonic() + UPKEEP_SECONDS
        scanned, filtered = self._scan(), self._take("filter")
        written = "summarize" in self.loops and self._write(once, scanned, filtered)
        return self._take("deliver") or scanned or filtered or written

    def _take(self, stage: str) -> bool:
        return stage in self.loops and self.loops[stage].step()

    def _scan(self) -> bool:
        return "filter" in self.loops and self.backfill.step()

    def _write(self, once: bool, scanned: bool, filtered: bool) -> bool:
        """Text is written once the filter has caught up, or else on a timer.

        A service does not wait for the stored articles to be read for new names.
        """
        loop, settings = self.loops["summarize"], self.service.settings
        if once:
            if "filter" in self.loops and (scanned or filtered or backlog(self.service, "filter")):
                return False
        else:
            if time.monotonic() - self.last_written >= settings.write_seconds:
                batches = 0
                while batches < settings.partitions and loop.step():
                    batches += 1
                if batches:
                    self.last_written = time.monotonic()
                    return True
            if filtered or self.service.stream.lag("filter", ARTICLES):
                return False
        return loop.step() or self.summarizer.help_out()

    def _attend_to_news(self, seconds: float) -> None:
        """The summarizer has spent so long on a backlog. The other stages may take as long."""
        if not self.is_live:
            return
        self._scan()
        end = time.monotonic() + seconds
        while (filtered := self._take("filter")) and time.monotonic() < end:
            pass
        end = time.monotonic() + seconds
        while not filtered and time.monotonic() < end and self.summarizer.help_out(news=True):
            pass
        for _ in range(self.service.settings.partitions):
            if not self._take("deliver"):
                break

    def _consult_editor(self) -> bool:
        """A service leaves this to a thread of its own, so that nothing waits for an answer."""
        if "summarize" not in self.loops or not choice.chosen(self.service).is_on:
            return False
        from timelines.writing.editor.sending import Sender

        return Sender(self.service, self.stop).send_due()

    def _finished(self) -> bool:
        # A stage publishes before it commits, so looking upstream first misses nothing.
        return not any(backlog(self.service, stage) for stage in self.loops)
