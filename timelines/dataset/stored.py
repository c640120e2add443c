"""What the data folder adds to a dataset: tracked entities, and the user's own articles."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import or_

from ingest.wikipedia.aliases import without_qualifier
from newstext import Article, Document, Entity
from timelines.dataset.run import Subject
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.engine import schema
from timelines.store.engine.packing import Unpacked
from timelines.store.names import entities

_BATCH = 500


def subject_named(service: Service, listed: Entity, page: str | None = None) -> Subject:
    """A tracked name keeps its page and aliases. Any other may be the title of its page."""
    with service.database.read() as connection:
        tracked = entities.by_name(connection, listed.name)
    if len(tracked) == 1 and not page:
        return Subject(tracked[0].entity, tracked[0].page or None)
    name = without_qualifier(listed.name)
    return Subject(
        replace(listed, name=name), page or (listed.name if name != listed.name else None)
    )


def own_articles(service: Service, entity: Entity, first: date, last: date) -> Iterator[Article]:
    """The stored articles of a period that name the entity, whether it is tracked or not."""
    table, text = schema.articles.c, Unpacked(schema.texts.c.text)
    named = or_(*(text.contains(name, autoescape=True) for name in (entity.name, *entity.aliases)))
    period = table.published.between(first.isoformat(), (last + timedelta(days=1)).isoformat())
    after = 0
    while True:
        with service.database.read() as connection:
            batch = articles.load(connection, (table.id > after) & period & named, _BATCH)
        if not batch:
            return
        after = batch[-1].id
        yield from (one.article for one in batch if Document(one.article).is_about(entity))
