"""A partitioned log in the store's own database, so that one machine needs no broker."""

import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, and_, bindparam, delete, func, insert, select

from timelines.errors import Unavailable
from timelines.store.engine.database import Database, adding, upsert
from timelines.store.engine.schema import log_ends, log_messages, log_offsets
from timelines.stream import INPUTS, LATEST, Batches, Message, Record, partition_count

FOLLOW_SECONDS = 0.25
TABLES = (log_messages.name, log_ends.name, log_offsets.name)

_committed = func.coalesce(log_offsets.c.position, 0)
_UNREAD = (
    select(log_ends.c.part, _committed, log_ends.c.position)
    .outerjoin(
        log_offsets,
        and_(
            log_offsets.c.topic == log_ends.c.topic,
            log_offsets.c.part == log_ends.c.part,
            log_offsets.c.reader == bindparam("group"),
        ),
    )
    .where(log_ends.c.topic == bindparam("topic"), log_ends.c.position > _committed)
)
_HERE = (log_messages.c.topic == bindparam("topic")) & (log_messages.c.part == bindparam("part"))
_DROP = delete(log_messages).where(_HERE, log_messages.c.position <= bindparam("last"))
_READ = (
    select(log_messages)
    .where(_HERE, log_messages.c.position >= bindparam("start"))
    .order_by(log_messages.c.position)
    .limit(bindparam("limit"))
)


class EmbeddedStream:
    def __init__(
        self, database: Database, locks: Path, partitions: int, clock: Callable[[], datetime]
    ) -> None:
        self.database = database
        self.locks = locks
        self.partitions = partitions
        self.clock = clock

    def publish(self, messages: Sequence[Message]) -> None:
        by_partition = defaultdict(list)
        for message in messages:
            count = partition_count(message.topic, self.partitions)
            by_partition[message.topic, zlib.crc32(message.key.encode()) % count].append(message)
        if not by_partition:
            return
        now = self.clock()
        with self.database.write() as connection:
            rows = [
                {**vars(message), "part": part, "position": position, "at": now}
                for (topic, part), batch in sorted(by_partition.items())
                for position, message in enumerate(
                    batch, _reserve(connection, topic, part, len(batch))
                )
            ]
            columns = ("topic", "part", "position", "at", "key", "value")
            connection.execute(insert(log_messages), [{c: row[c] for c in columns} for row in rows])

    def consumer(self, group: str, topic: str) -> "EmbeddedConsumer":
        return EmbeddedConsumer(self.database, self.locks, group, topic)

    def lag(self, group: str, topic: str) -> int:
        return sum(end - start for start, end in _unread(self.database, group, topic).values())

    def follow(self, topic: str, *, from_start: bool = False) -> Batches:
        return self._follow(topic, {} if from_start else self._ends(topic))

    def close(self) -> None:
        """The database belongs to the service."""

    def trim(self, before: datetime) -> None:
        """Drop old messages that no stage needs, and all but each entity's latest timeline."""
        log, newer = log_messages, log_messages.alias()
        with self.database.read() as connection:
            topics = connection.scalars(select(log_ends.c.topic).distinct()).all()
        readers = {topic: group for group, topic in INPUTS.items()}
        for topic in topics:
            unread = _unread(self.database, readers[topic], topic) if topic in readers else {}
            for part, end in self._ends(topic).items():
                here = (log.c.topic == topic) & (log.c.part == part)
                done = log.c.position < unread.get(part, (end,))[0]
                expired = log.c.at < before
                if topic == LATEST:
                    same = (newer.c.topic == topic) & (newer.c.part == part)
                    latest = select(func.max(newer.c.position)).where(same).group_by(newer.c.key)
                    expired = log.c.position.not_in(latest) | (expired & log.c.value.is_(None))
                with self.database.write() as connection:
                    connection.execute(delete(log).where(here, done, expired))

    def _ends(self, topic: str) -> dict[int, int]:
        with self.database.read() as connection:
            rows = connection.execute(select(log_ends).where(log_ends.c.topic == topic))
            return {row.part: row.position for row in rows}

    def _follow(self, topic: str, positions: dict[int, int]) -> Batches:
        while True:
            batch: list[Record] = []
            for part, end in self._ends(topic).items():
                if (start := positions.get(part, 0)) < end:
                    records = _read(self.database, topic, part, start, 500)
                    positions[part] = records[-1].offset + 1 if records else end
                    batch += records
            yield batch
            if not batch:
                time.sleep(FOLLOW_SECONDS)


class EmbeddedConsumer:
    """Claims a partition for one batch with a file lock, which the system frees if it dies."""

    def __init__(self, database: Database, locks: Path, group: str, topic: str) -> None:
        self.database = database
        self.locks = locks
        self.group = group
        self.topic = topic
        self.claim: tuple[FileLock, Record] | None = None
        self.last_partition = -1

    def poll(self, limit: int) -> list[Record]:
        self.rewind()
        waiting = _unread(self.database, self.group, self.topic)
        for part in sorted(waiting, key=lambda part: (part <= self.last_partition, part)):
            lock = FileLock(self.locks / f"{self.group}.{self.topic}.{part}", thread_local=False)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                continue
            except OSError as error:
                raise Unavailable(f"{self.locks} cannot be used: {error.strerror}.") from error
            try:
                if records := self._read_claimed(part, limit):
                    self.claim, self.last_partition = (lock, records[-1]), part
                    return records
            finally:
                if not self.claim:
                    lock.release()
        return []

    def commit(self) -> None:
        """A stage is the only reader of its topic, so what it has handled is dropped at once."""
        if self.claim:
            last = self.claim[1]
            place = {"topic": self.topic, "part": last.partition, "reader": self.group}
            with self.database.write() as connection:
                connection.execute(
                    upsert(connection, log_offsets)
                    .values(**place, position=last.offset + 1)
                    .on_conflict_do_update(
                        index_elements=list(place),
                        set_={"position": last.offset + 1},
                        where=log_offsets.c.position <= last.offset,
                    )
                )
                if (self.group, self.topic) in INPUTS.items():
                    handled = {"topic": self.topic, "part": last.partition, "last": last.offset}
                    connection.execute(_DROP, handled)
        self.rewind()

    def rewind(self) -> None:
        if self.claim:
            self.claim[0].release()
            self.claim = None

    def close(self) -> None:
        self.rewind()

    def _read_claimed(self, part: int, limit: int) -> list[Record]:
        # Another member may have committed between the first look and the claim.
        span = _unread(self.database, self.group, self.topic).get(part)
        return _read(self.database, self.topic, part, span[0], limit) if span else []


def unhandled(connection: Connection) -> Iterator[list[Message]]:
    """Batches of the messages that no stage has committed, each partition's in order."""
    log = log_messages.c
    for group, topic in INPUTS.items():
        for part, start, _ in connection.execute(_UNREAD, {"group": group, "topic": topic}).all():
            query = select(log.key, log.value).order_by(log.position)
            query = query.where(log.topic == topic, log.part == part, log.position >= start)
            for rows in connection.execute(query).partitions(500):
                yield [Message(topic, key, value) for key, value in rows]


def _reserve(connection: Connection, topic: str, part: int, count: int) -> int:
    """The first of `count` offsets. The row stays locked, so offsets become visible in order."""
    statement = adding(connection.dialect.name, log_ends, log_ends.c.position)
    row = {"topic": topic, "part": part, "position": count}
    end: int = connection.execute(statement, row).scalar_one()
    return end - count


def _unread(database: Database, group: str, topic: str) -> dict[int, tuple[int, int]]:
    with database.read() as connection:
        rows = connection.execute(_UNREAD, {"group": group, "topic": topic})
        return {part: (start, end) for part, start, end in rows}


def _read(database: Database, topic: str, part: int, start: int, limit: int) -> list[Record]:
    wanted = {"topic": topic, "part": part, "start": start, "limit": limit}
    with database.read() as connection:
        rows = connection.execute(_READ, wanted)
        return [Record(topic, row.key, row.value, part, row.position, row.at) for row in rows]
