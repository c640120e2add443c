"""The running totals always equal a count from nothing."""

import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select

from newstext import Entity
from tests.timelines import news
from timelines.names import tracking
from timelines.runtime.workers import drain
from timelines.store.archive import articles, tallies
from timelines.store.corrections import decisions
from timelines.store.engine import schema
from timelines.store.names import entities

OWEN = Entity("Owen Pike")


def counted_afresh(connection):
    verdicts = connection.execute(select(schema.matches)).all()
    labels = {(r.article, r.entity): r.relevant for r in connection.execute(select(schema.labels))}
    outcomes, named, accepted = Counter(), Counter(), Counter()
    for article in connection.execute(select(schema.articles)):
        own = [one.accepted for one in verdicts if one.article == article.id]
        judged = "accepted" if any(own) else "rejected" if own else "unrelated"
        outcomes[{"stored": "waiting", "read": judged}.get(article.state, article.state)] += 1
    for one in verdicts:
        named[one.entity, one.day] += 1
        accepted[one.entity, one.day] += labels.get((one.article, one.entity), one.accepted)
    return outcomes, {(*key, named[key], accepted[key]) for key in named}


def assert_tallies_hold(service):
    with service.database.read() as connection:
        kept = +Counter(tallies.outcomes(connection))
        coverage = set(map(tuple, connection.execute(select(schema.coverage))))
        assert (kept, coverage) == counted_afresh(connection)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_happens_to_articles_and_names(any_store_service, seed):
    service, chance, story = any_store_service, random.Random(seed), news.story()
    texts = ["Owen Pike opened a bakery on the quay.", "The ferry was late again."]

    def arrive():
        one = chance.choice(story)
        published = one.published + timedelta(days=chance.randrange(2))
        text = chance.choice([one.text, one.text, *texts])
        service.submit([replace(one, title="", text=text, published=published, seen=None)])

    def follow():
        tracking.track(service, chance.choice([news.MARA, OWEN]), threshold=chance.choice([0, 1]))

    def drop():
        with service.database.read() as connection:
            followed = entities.load(connection)
        for one in chance.sample(followed, min(1, len(followed))):
            tracking.untrack(service, one)

    def mark():
        with service.database.write() as connection:
            for pair in connection.execute(select(*schema.matches.c["article", "entity"])).all():
                label = chance.choice([True, False, None])
                decisions.set_label(connection, *pair, label, service.clock())

    def prune():
        with service.database.write() as connection:
            articles.prune(connection, articles.unwanted(connection, now := service.clock()), now)

    for step in chance.choices([arrive, follow, drop, mark, prune], [8, 3, 1, 2, 1], k=40):
        step()
        drain(service, ["filter"])
        assert_tallies_hold(service)
