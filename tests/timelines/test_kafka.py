"""What only Kafka has: other producers, topics' settings and groups."""

import json
from contextlib import closing

import pytest
from kafka import KafkaAdminClient, KafkaProducer
from kafka.admin import ConfigResource

from newstext import Problem
from tests.timelines.topics import reasons
from tests.timelines.waiting import until
from timelines.errors import BadMessage, Unavailable
from timelines.operations.status import status
from timelines.runtime.workers import drain
from timelines.settings import load_settings
from timelines.stream import ARTICLES, LATEST, Message, entity_topic, kafka_clients, kafka_member


@pytest.mark.parametrize("codec", ["gzip", "lz4", "snappy", "zstd"])
def test_other_producers_may_use_any_key_time_codec_or_transaction(
    kafka_service, monkeypatch, codec
):
    monkeypatch.setattr(kafka_member, "IDLE_COMMIT_SECONDS", 0.2)
    settings = kafka_service.settings
    kafka_service.stream.lag("filter", ARTICLES)

    def send(number, **options):
        article = {"text": f"The ferry was late on {number} days. " * 50, "published": "2024-01-01"}
        producer.send(settings.kafka_prefix + ARTICLES, json.dumps(article).encode(), **options)

    options = {"transactional_id": settings.kafka_prefix, "compression_type": codec}
    with KafkaProducer(bootstrap_servers=settings.kafka_servers, **options) as producer:
        producer.init_transactions()
        producer.begin_transaction()
        send(2)
        send(3, key=b"\xff\0", timestamp_ms=2**60)
        producer.commit_transaction()
        producer.begin_transaction()
        send(4)
        producer.flush()
        producer.abort_transaction()
    drain(kafka_service)
    now = status(kafka_service)
    assert (now.arrivals["new"], now.lag["filter"], reasons(kafka_service)) == (2, 0, [])


def test_topics_are_made_as_the_settings_say(kafka_service):
    settings, own = kafka_service.settings, entity_topic("mara-quill")
    kafka_service.stream.publish([Message(topic, "key", b"{}") for topic in (LATEST, own)])
    names = [settings.kafka_prefix + topic for topic in (LATEST, own)]
    with KafkaAdminClient(bootstrap_servers=settings.kafka_servers) as admin:
        sizes = {topic["name"]: len(topic["partitions"]) for topic in admin.describe_topics(names)}
        configs = admin.describe_configs([ConfigResource("topic", name) for name in names])["topic"]
    assert [sizes[name] for name in names] == [settings.partitions, 1]
    assert configs[names[0]]["cleanup.policy"]["value"] == "compact"
    assert configs[names[1]]["retention.ms"]["value"] == str(settings.event_days * 86_400_000)


def test_what_the_broker_refuses_is_explained(kafka_service):
    with pytest.raises(BadMessage, match="Kafka refused"):
        kafka_service.stream.publish([Message(ARTICLES, "", bytes(kafka_clients.MAX_RECORD_BYTES))])
    kafka_service.settings.kafka_replication = 3
    with pytest.raises(Unavailable, match="replication factor"):
        kafka_service.stream.publish([Message(LATEST, "key", b"{}")])


def test_a_member_that_was_dropped_from_its_group_carries_on(kafka_service):
    from kafka.admin import MemberToRemove

    settings, stream = kafka_service.settings, kafka_service.stream
    group = settings.kafka_prefix + "filter"
    stream.publish([Message(ARTICLES, "key", b"first")])
    with (
        closing(stream.consumer("filter", ARTICLES)) as member,
        KafkaAdminClient(bootstrap_servers=settings.kafka_servers) as admin,
    ):
        batch = until(lambda: member.poll(10))
        [known] = admin.describe_groups([group])[group]["members"]
        admin.remove_group_members(group, [MemberToRemove(member_id=known["member_id"])])
        member.commit()
        assert stream.lag("filter", ARTICLES) == 1
        assert until(lambda: member.poll(10)) == batch
        member.commit()
    assert stream.lag("filter", ARTICLES) == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('kafka_ca_file = "ca.pem"', "need kafka_tls"),
        ('kafka_password = "hunter2"', "go together"),
        ('kafka_prefix = "news desk"', "kafka_prefix"),
        ('kafka_tls = true\nkafka_ca_file = "missing.pem"', "kafka_ca_file cannot be read"),
    ],
)
def test_settings_that_cannot_work_are_refused(tmp_path, line, cause):
    (tmp_path / "timelines.toml").write_text(line)
    with pytest.raises(Problem, match=cause) as refusal:
        kafka_clients.admin(load_settings(tmp_path))
    assert "hunter2" not in str(refusal.value)
