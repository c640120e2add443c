"""What the stages rely on, from the embedded log and from Kafka alike."""

from contextlib import closing

from tests.timelines.waiting import until
from timelines.stream import ARTICLES, EVENTS, Message


def numbered(topic, count, keys=5):
    return [Message(topic, f"key-{n % keys}", str(n).encode()) for n in range(count)]


def take(consumer, count, limit=7):
    taken = []
    while len(taken) < count:
        batch = until(lambda: consumer.poll(limit))
        assert len(batch) <= limit
        taken += batch
        consumer.commit()
    return taken


def test_each_message_arrives_once_and_a_key_keeps_its_order(any_service):
    stream = any_service.stream
    stream.publish(numbered(ARTICLES, 40))
    assert stream.lag("filter", ARTICLES) == 40
    with closing(stream.consumer("filter", ARTICLES)) as consumer:
        taken = take(consumer, 40)
        assert consumer.poll(7) == []
    for key in range(5):
        values = [int(record.value) for record in taken if record.key == f"key-{key}"]
        assert values == list(range(key, 40, 5))
    assert {record.topic for record in taken} == {ARTICLES}
    assert stream.lag("filter", ARTICLES) == 0
    assert stream.lag("another-group", ARTICLES) == 40


def test_a_batch_that_is_not_committed_comes_again(any_service):
    stream = any_service.stream
    stream.publish(numbered(ARTICLES, 6, keys=1))
    with closing(stream.consumer("filter", ARTICLES)) as consumer:
        take(consumer, 2, limit=2)
        second = until(lambda: consumer.poll(2))
        consumer.rewind()
        assert until(lambda: consumer.poll(2)) == second
    assert stream.lag("filter", ARTICLES) == 4
    with closing(stream.consumer("filter", ARTICLES)) as successor:
        assert [record.value for record in take(successor, 4)] == [b"2", b"3", b"4", b"5"]


def test_members_share_the_partitions_even_if_one_is_busy_elsewhere(any_service):
    stream = any_service.stream
    with (
        closing(stream.consumer("filter", ARTICLES)) as first,
        closing(stream.consumer("filter", ARTICLES)) as second,
    ):
        stream.publish(numbered(ARTICLES, 1))
        take(first, 1)
        stream.publish(numbered(ARTICLES, 40, keys=20))
        theirs = until(lambda: second.poll(100))
        second.rewind()  # The group may rebalance again, and would wait for a batch that is held.
        mine = until(lambda: first.poll(100))
    assert {r.partition for r in mine}.isdisjoint(r.partition for r in theirs)
    assert len(mine + theirs) == 40


def test_following_starts_at_the_call_or_at_the_start(any_service):
    stream = any_service.stream
    stream.publish([Message(EVENTS, "a", b"before")])
    with closing(stream.follow(EVENTS)) as live:
        stream.publish([Message(EVENTS, "a", b"after"), Message(EVENTS, "a", None)])
        assert [record.value for record in until(lambda: next(live))] == [b"after", None]
    with closing(stream.follow(EVENTS, from_start=True)) as whole:
        values = [record.value for batch in iter(lambda: next(whole), []) for record in batch]
    assert values == [b"before", b"after", None]
