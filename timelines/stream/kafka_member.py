"""A member of a Kafka consumer group that keeps its place while its worker does other things."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from threading import Event, Lock, Thread
from typing import Any

from kafka.errors import CommitFailedError, RebalanceInProgressError
from kafka.structs import MemberState

from timelines.errors import Unavailable
from timelines.stream import Record
from timelines.stream.kafka_clients import Client

POLL_MS = 20
ABSENT_SECONDS = 2.5  # longer than an idle worker pauses
IDLE_COMMIT_SECONDS = 5.0

Fetched = Mapping[Any, Sequence[Any]]


class Member:
    """A group waits for every member to poll before it hands out partitions again, and
    kafka-python forgets a join that ends between two polls. So a thread polls, taking nothing,
    whenever the worker holds no batch and is either away or waiting for a join. A join that is
    forgotten all the same costs one more round, which waits for the other members' batches.
    """

    def __init__(self, client: Client, topic: str) -> None:
        self._client = client
        self._topic = topic
        self._batch: Fetched = {}
        self._polled = self._committed = time.monotonic()
        self._turn = Lock()
        self._joining = Event()
        self._closed = False
        self._stand_in = Thread(target=self._stand_by, daemon=True)
        self._stand_in.start()

    def poll(self, limit: int) -> list[Record]:
        self.rewind()
        if not self._turn.acquire(timeout=POLL_MS / 1000):
            return []
        try:
            with self._client.use() as consumer:
                self._batch = consumer.poll(POLL_MS, limit)
                self._polled = time.monotonic()
                if not _has_joined(consumer):
                    self._joining.set()
                elif not self._batch and self._polled > self._committed + IDLE_COMMIT_SECONDS:
                    # Positions also move past the markers of other producers' transactions.
                    self._commit(consumer)
        finally:
            self._turn.release()
        return as_records(self._topic, self._batch)

    def commit(self) -> None:
        if self._batch:
            with self._turn, self._client.use() as consumer:
                self._batch = {}
                self._commit(consumer)

    def rewind(self) -> None:
        if self._batch:
            with self._turn, self._client.use() as consumer:
                _put_back(consumer, self._batch)
                self._batch = {}

    def close(self) -> None:
        self._closed = True
        self._joining.set()
        self._stand_in.join()
        self._client.close()

    def _commit(self, consumer: Any) -> None:
        # Whoever has the partition now handles the batch again, which is safe.
        with suppress(CommitFailedError, RebalanceInProgressError):
            consumer.commit()
        self._committed = time.monotonic()

    def _stand_by(self) -> None:
        while not self._closed:
            joining = self._joining.wait(ABSENT_SECONDS / 2)
            self._joining.clear()
            # The worker's next poll connects again, and reports an outage that lasts.
            with self._turn, suppress(Unavailable):
                wanted = joining or time.monotonic() > self._polled + ABSENT_SECONDS
                if wanted and self._client.is_connected and not (self._batch or self._closed):
                    self._attend()

    def _attend(self) -> None:
        with self._client.use() as consumer:
            consumer.pause(*consumer.assignment())
            _put_back(consumer, consumer.poll(POLL_MS, 1))
            while not (_has_joined(consumer) or self._closed):
                _put_back(consumer, consumer.poll(10 * POLL_MS, 1))
            consumer.resume(*consumer.paused())


def as_records(topic: str, fetched: Fetched) -> list[Record]:
    """Other producers may give no key, or one that is not text."""
    return [
        Record(
            topic,
            (record.key or b"").decode(errors="replace"),
            record.value,
            record.partition,
            record.offset,
            datetime.fromtimestamp(min(max(record.timestamp / 1000, 0), 2**33), UTC),
        )
        for records in fetched.values()
        for record in records
    ]


def _has_joined(consumer: Any) -> bool:
    return consumer.group_metadata().state is MemberState.STABLE


def _put_back(consumer: Any, fetched: Fetched) -> None:
    for partition, records in fetched.items():
        consumer.seek(partition, records[0].offset)
