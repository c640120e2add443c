"""Stored pairs of article and entity, as the rows that the filter trains on."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, select

from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.corrections import decisions
from timelines.store.engine import schema
from timelines.store.names import entities

RowFields = dict[str, Any]


def labelled_rows(service: Service) -> list[RowFields]:
    """The articles that users marked as relevant or not."""
    with service.database.read() as connection:
        return list(_rows(connection, decisions.all_labels(connection)))


def sample_rows(service: Service, limit: int) -> list[RowFields]:
    """A repeatable sample of all pairs, without labels. Article keys are hashes, so unbiased."""
    pair = schema.matches.c["article", "entity"]
    query = select(*pair).join(schema.articles).order_by(schema.articles.c.key, pair.entity)
    with service.database.read() as connection:
        sample = [(row.article, row.entity, None) for row in connection.execute(query.limit(limit))]
        return list(_rows(connection, sample))


def _rows(
    connection: Connection, pairs: Iterable[tuple[int, int, bool | None]]
) -> Iterator[RowFields]:
    tracked = {one.id: one.entity.bearer for one in entities.load(connection)}
    for article_id, entity_id, relevant in pairs:
        if stored := articles.by_id(connection, article_id):
            row = {
                k: list(v) if isinstance(v, tuple) else v
                for k, v in asdict(tracked[entity_id]).items()
            }
            row["entity"], row["entity_kind"] = row.pop("name"), row.pop("kind")
            row |= {name: getattr(stored.article, name) for name in ("url", "title", "text")}
            row["published"] = stored.article.published.isoformat()
            yield row if relevant is None else {**row, "label": int(relevant)}
