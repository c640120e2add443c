"""relevant -> changes: rewrites the timelines whose days have changed."""

import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from threading import Event

from timelines.errors import CannotWrite, is_not_the_inputs_fault
from timelines.names import kinds
from timelines.screening.flagging import flag_findings
from timelines.service import Service
from timelines.stages.loop import Stopping
from timelines.store.engine.claims import claim
from timelines.store.writing import unwritten
from timelines.stream import Record
from timelines.stream.messages import read_slug
from timelines.writing.refresh import update_timeline

# One refresh covers all of an entity's messages, so a large batch costs no more than a small one.
BATCH = 5000
TURN_SECONDS = 0.5
# A worker that keeps a name for longer may be frozen. Writing beside it is safe, only wasteful.
PATIENCE = 60.0
PAUSE = 0.05

log = logging.getLogger(__name__)


class Summarizer:
    """Names differ a hundredfold in cost, so their partitions cannot share the work out evenly.

    A worker with none of its own therefore helps out with any name that the store has as stale.
    In a long batch, `give_way` is called between names with the seconds since its last call.
    """

    def __init__(self, service: Service, stop: Event, give_way: Callable[[float], None]) -> None:
        self.service = service
        self.stop = stop
        self.give_way = give_way

    def __call__(self, records: Sequence[Record]) -> None:
        slugs = deque(dict.fromkeys(map(read_slug, records)))
        refused: dict[str, float] = {}
        began = time.monotonic()
        while slugs:
            slug = slugs.popleft()
            waited = time.monotonic() - refused.get(slug, time.monotonic())
            if not self._write(slug, regardless=waited >= PATIENCE):
                # Whoever has it may have begun before these messages were sent.
                slugs.append(slug)
                if slug in refused and not self.help_out():
                    self.stop.wait(PAUSE)
                refused.setdefault(slug, time.monotonic())
            if (spent := time.monotonic() - began) >= TURN_SECONDS:
                self.give_way(spent)
                began = time.monotonic()

    def help_out(self, *, news: bool = False) -> bool:
        """Write one name that nobody is writing, if there is one; with `news`, a name that has."""
        with self.service.database.read() as connection:
            slugs = unwritten.with_news(connection) if news else unwritten.oldest(connection)
        try:
            return any(map(self._write, slugs))
        except Exception as error:
            if is_not_the_inputs_fault(error):
                raise
            log.warning("A timeline is left to the worker that has its messages: %r", error)
            return False

    def _write(self, slug: str, *, regardless: bool = False) -> bool:
        """False if another worker is writing it."""
        if self.stop.is_set():
            raise Stopping("stopped")
        with claim(self.service.database, self.service.settings.home / "locks", slug) as is_ours:
            if not (is_ours or regardless):
                return False
            # If its kind changes, the articles are read again, and that asks for the timeline.
            if not kinds.reconsider(self.service, slug):
                try:
                    update_timeline(self.service, slug)
                except CannotWrite as failure:  # the store has it as owed, so its message can go
                    log.warning("The timeline of %s stays as it was: %s", slug, failure)
                flag_findings(self.service, slug)
        return True
