"""Read a batch, handle it, commit it. What can never be handled becomes a dead letter."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property

from newstext import Problem
from timelines.errors import BadMessage, is_not_the_inputs_fault
from timelines.service import Service
from timelines.store.operations import dead_letters
from timelines.stream import INPUTS, Consumer, Record
from timelines.stream.messages import dead_letter_message

log = logging.getLogger(__name__)

Handler = Callable[[Sequence[Record]], None]


class Stopping(Problem):
    """The process was asked to stop, and leaves the rest of a long batch to be read again."""


class Loop:
    """One stage in one process. Its handler must be safe to repeat."""

    def __init__(self, service: Service, stage: str, handle: Handler, batch: int) -> None:
        self.service = service
        self.stage = stage
        self.handle = handle
        self.batch = batch

    @cached_property
    def consumer(self) -> Consumer:
        return self.service.stream.consumer(self.stage, INPUTS[self.stage])

    def step(self) -> bool:
        """Handle one batch, and say whether there was one."""
        records = self.consumer.poll(self.batch)
        if not records:
            return False
        try:
            self._handle(records)
            self.consumer.commit()
        except BaseException:
            self.consumer.rewind()
            raise
        return True

    def close(self) -> None:
        if "consumer" in vars(self):
            self.consumer.close()

    def _handle(self, records: Sequence[Record], *, again: bool = False) -> None:
        """Halve a failing batch until the message at fault stands alone, and fails again."""
        try:
            self.handle(records)
        except Exception as error:
            if is_not_the_inputs_fault(error):
                raise
            if half := len(records) // 2:
                self._handle(records[:half])
                self._handle(records[half:])
            elif again or isinstance(error, BadMessage):
                self._bury(records[0], error)
            else:
                self._handle(records, again=True)

    def _bury(self, record: Record, error: Exception) -> None:
        reason = (str(error) if isinstance(error, BadMessage) else repr(error))[:500]
        log.warning("A message on '%s' became a dead letter: %s", record.topic, reason)
        self.service.stream.publish([dead_letter_message(record, reason)])
        place = f"{record.topic}/{record.partition}/{record.offset}/{record.time.timestamp()}"
        kept = dead_letters.Kept(record.topic, record.key, record.value or b"")
        with self.service.database.write() as connection:
            dead_letters.add(connection, place, kept, reason, self.service.clock())
