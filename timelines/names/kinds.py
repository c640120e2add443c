"""Reads a name's kind from the stored articles, where nobody stated it or looked it up."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from newstext import kind_from_usage
from newstext.mentions.usage import SAMPLE, sample_articles
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.engine import schema
from timelines.store.names import backfills, entities
from timelines.store.names.entities import Tracked

# A new name is looked for in so many of the last articles. Its backfill then finds the rest.
LATEST = 1000


def with_kinds(service: Service, wanted: Sequence[Tracked]) -> list[Tracked]:
    """The same, with a first reading for each new name whose kind is a guess."""
    new = [one.entity for one in wanted if not one.id and _is_open(one)]
    if not new:
        return list(wanted)
    with service.database.read() as connection:
        latest = schema.articles.c.id > articles.last_id(connection) - LATEST
        stored = articles.load(connection, latest, LATEST)
    samples = sample_articles([entity.name for entity in new], (one.article for one in stored))
    read = {
        entity: replace(entity, kind=kind_from_usage(entity.name, entity.aliases, sample))
        for entity, sample in zip(new, samples, strict=True)
        if sample
    }
    return [
        replace(one, entity=read.get(one.entity, one.entity)) if _is_open(one) else one
        for one in wanted
    ]


def reconsider(service: Service, slug: str) -> bool:
    """Read the kind again if more articles name the entity. True if it changed, and a scan waits.

    Only a larger sample reopens the question, so two kinds cannot take turns.
    """
    with service.database.read() as connection:
        tracked = entities.by_slug(connection, slug)
        if not tracked or not _is_open(tracked):
            return False
        table, matches = schema.articles, schema.matches
        named = select(table.c.id).join(matches).where(matches.c.entity == tracked.id)
        # Keys are hashes, so the sample does not depend on the order of arrival.
        ids = connection.scalars(named.order_by(table.c.key).limit(SAMPLE)).all()
        if len(ids) <= (tracked.kind_read_from or 0):
            return False
        sample = [one.article for one in articles.load(connection, table.c.id.in_(ids))]
    kind = kind_from_usage(tracked.name, tracked.entity.aliases, sample)
    changed = kind != tracked.entity.kind
    read = replace(
        tracked,
        entity=replace(tracked.entity, kind=kind),
        kind_read_from=len(ids),
        revision=tracked.revision + changed,
    )
    with service.database.write() as connection:
        if changed:
            entities.begin_change(connection)
        entities.lock(connection, tracked.id)
        if entities.by_slug(connection, slug) != tracked:
            return False
        entities.save(connection, [read])
        if changed:
            backfills.queue(connection, [read])
    return changed


def _is_open(tracked: Tracked) -> bool:
    count = tracked.kind_read_from
    return count is not None and count < SAMPLE and not tracked.page
