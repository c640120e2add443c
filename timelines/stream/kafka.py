"""The stream on Apache Kafka."""

import time
from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from datetime import timedelta
from typing import Any

from kafka import TopicPartition
from kafka.errors import (
    CoordinatorLoadInProgressError,
    CoordinatorNotAvailableError,
    MessageSizeTooLargeError,
    NotCoordinatorError,
    TopicAlreadyExistsError,
    for_code,
)
from kafka.protocol.consumer import OffsetSpec

from timelines.errors import BadMessage, Unavailable
from timelines.settings import Settings
from timelines.stream import INPUTS, LATEST, Batches, Message, kafka_clients, partition_count
from timelines.stream.kafka_member import Member, as_records

FOLLOW_MS = 250
_NO_COORDINATOR_YET = (
    CoordinatorLoadInProgressError,
    CoordinatorNotAvailableError,
    NotCoordinatorError,
)


class KafkaStream:
    """Connects when first used, and creates each topic that is missing."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.prefix = settings.kafka_prefix
        self._admin = kafka_clients.admin(settings)
        self._producer = kafka_clients.producer(settings)
        self._existing: set[str] = set()

    def publish(self, messages: Sequence[Message]) -> None:
        if not messages:
            return
        self._create({message.topic for message in messages})
        try:
            with self._producer.use() as producer:
                sent = [
                    producer.send(self.prefix + message.topic, message.value, message.key.encode())
                    for message in messages
                ]
                producer.flush(timeout=kafka_clients.DELIVERY_MS / 1000 + 5)
                for receipt in sent:
                    receipt.get(timeout=1)
        except Unavailable as failure:
            # Someone may have deleted a topic.
            self._existing.clear()
            if isinstance(failure.__cause__, MessageSizeTooLargeError):
                raise BadMessage(f"Kafka refused a message: {failure.__cause__}") from None
            raise

    def consumer(self, group: str, topic: str) -> Member:
        self._create([topic])
        name = self.prefix + topic
        return Member(kafka_clients.consumer(self.settings, name, group=self.prefix + group), topic)

    def lag(self, group: str, topic: str) -> int:
        partitions = self._partitions(topic)
        commits = self._commits(self.prefix + group)
        done = {part: commits[part].offset if part in commits else 0 for part in partitions}
        ends = self._offsets(partitions, OffsetSpec.LATEST)
        behind = [part for part in partitions if ends[part] > done[part]]
        # What retention has deleted can no longer be waited for.
        starts = self._offsets(behind, OffsetSpec.EARLIEST)
        return sum(max(0, ends[part] - max(done[part], starts[part])) for part in behind)

    def follow(self, topic: str, *, from_start: bool = False) -> Batches:
        partitions = self._partitions(topic)
        ends = self._offsets(partitions, OffsetSpec.LATEST)
        starts = self._offsets(partitions, OffsetSpec.EARLIEST) if from_start else ends
        return self._follow(topic, starts, ends)

    def close(self) -> None:
        self._producer.close()
        self._admin.close()

    def _follow(self, topic: str, starts: dict[Any, int], ends: dict[Any, int]) -> Batches:
        with closing(kafka_clients.consumer(self.settings)) as client:
            with client.use() as consumer:
                consumer.assign(list(starts))
                for part, offset in starts.items():
                    consumer.seek(part, offset)
            while True:
                with client.use() as consumer:
                    batch = as_records(topic, consumer.poll(FOLLOW_MS))
                    ends = {p: e for p, e in ends.items() if (consumer.position(p, 0) or 0) < e}
                if batch or not ends:
                    yield batch

    def _commits(self, group: str) -> Any:
        with self._admin.use() as admin:
            # A new cluster makes its topic of offsets only when it is first asked.
            for _ in range(20):
                with suppress(*_NO_COORDINATOR_YET):
                    return admin.list_group_offsets(group)[group]
                time.sleep(0.25)
            return admin.list_group_offsets(group)[group]

    def _offsets(self, partitions: Collection[Any], which: int) -> dict[Any, int]:
        with self._admin.use() as admin:
            found = admin.list_partition_offsets(dict.fromkeys(partitions, which), "read_committed")
        return {part: answer.offset for part, answer in found.items()}

    def _partitions(self, topic: str) -> list[Any]:
        self._create([topic])
        with self._admin.use() as admin:
            [described] = admin.describe_topics([self.prefix + topic])
            if described["error_code"]:
                self._existing.discard(topic)
                raise for_code(described["error_code"])(described["name"])
        parts = described["partitions"]
        return [TopicPartition(described["name"], part["partition_index"]) for part in parts]

    def _create(self, topics: Collection[str]) -> None:
        unknown = {self.prefix + topic: topic for topic in topics if topic not in self._existing}
        if not unknown:
            return
        with self._admin.use() as admin:
            # Asked first, since an account may be allowed to use topics but not to make them.
            described = admin.describe_topics(list(unknown))
            missing = [found["name"] for found in described if found["error_code"]]
            if missing:
                layouts = {name: self._layout(unknown[name]) for name in missing}
                for made in admin.create_topics(layouts, raise_errors=False)["topics"]:
                    if made["error_code"] not in (0, TopicAlreadyExistsError.errno):
                        cause = f"{made['name']} cannot be created: {made['error_message']}"
                        raise for_code(made["error_code"])(cause)
                admin.wait_for_topics(missing)
        self._existing.update(topics)

    def _layout(self, topic: str) -> dict[str, Any]:
        configs = {
            "max.message.bytes": kafka_clients.MAX_RECORD_BYTES,
            # Whatever clock another producer has, workers can trust this one.
            "message.timestamp.type": "LogAppendTime",
        }
        if topic == LATEST:
            configs["cleanup.policy"] = "compact"
        elif topic not in INPUTS.values():
            kept = timedelta(self.settings.event_days)
            configs["retention.ms"] = kept // timedelta(milliseconds=1)
        return {
            "num_partitions": partition_count(topic, self.settings.partitions),
            "replication_factor": self.settings.kafka_replication or -1,
            "configs": {name: str(value) for name, value in configs.items()},
        }
