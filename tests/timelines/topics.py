import json
from collections import defaultdict
from contextlib import closing

from timelines.store.operations import dead_letters


def records(service, topic):
    """All that a topic holds now."""
    with closing(service.stream.follow(topic, from_start=True)) as batches:
        return [record for batch in iter(lambda: next(batches), []) for record in batch]


def values(service, topic):
    return [record.value and json.loads(record.value) for record in records(service, topic)]


def sent_from_now(service, monkeypatch):
    """Fills with the values sent to each topic, even those that the log drops once handled."""
    sent, publish = defaultdict(list), service.stream.publish

    def noting(messages):
        publish(messages)
        for message in messages:
            sent[message.topic].append(message.value and json.loads(message.value))

    monkeypatch.setattr(service.stream, "publish", noting)
    return sent


def reasons(service):
    with service.database.read() as connection:
        return sorted(letter.reason for letter in dead_letters.latest(connection))
