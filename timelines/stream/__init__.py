"""The stream between the stages: the small interface that the embedded log and Kafka share."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

ARTICLES = "articles"
RELEVANT = "relevant"
CHANGES = "changes"
EVENTS = "events"
LATEST = "timelines"
DEAD_LETTERS = "dead-letters"

# Each stage is the consumer group of one topic.
INPUTS = {"filter": ARTICLES, "summarize": RELEVANT, "deliver": CHANGES}


def entity_topic(slug: str) -> str:
    return f"entity.{slug}"


def partition_count(topic: str, configured: int) -> int:
    """An entity's own topic has one partition, so that its events are in order."""
    return 1 if topic.startswith(entity_topic("")) or topic == DEAD_LETTERS else configured


@dataclass(frozen=True)
class Message:
    """Messages with one key keep their order. No `value` clears the key in a compacted topic."""

    topic: str
    key: str
    value: bytes | None


@dataclass(frozen=True)
class Record(Message):
    """A message as it was read, with its place and the time when it was sent."""

    partition: int
    offset: int
    time: datetime


Batches = Generator[list[Record], None, None]


class Consumer(Protocol):
    """One member of a group. After each batch it either commits or rewinds."""

    def poll(self, limit: int) -> list[Record]:
        """The next batch, or soon nothing."""

    def commit(self) -> None:
        """The last batch is done."""

    def rewind(self) -> None:
        """The last batch must be read again, by this member or another."""

    def close(self) -> None: ...


class Stream(Protocol):
    """Delivery is at least once. Any method may raise `Unavailable`."""

    def publish(self, messages: Sequence[Message]) -> None:
        """Return once all are safely stored."""

    def consumer(self, group: str, topic: str) -> Consumer: ...

    def lag(self, group: str, topic: str) -> int:
        """How many messages the group has not committed."""

    def follow(self, topic: str, *, from_start: bool = False) -> Batches:
        """Endless batches, outside any group, from this call on. An empty one means caught up."""

    def close(self) -> None: ...
