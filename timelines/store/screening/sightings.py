"""Which stored articles a screening has to read."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime

from sqlalchemy import Connection, delete, exists, insert, select

from newstext import Article
from timelines.batching import chunks
from timelines.store.archive.articles import FRESH, is_fresh
from timelines.store.engine.schema import articles, entities, matches
from timelines.store.screening.tables import alert_readings

_BATCH = 2000

Versions = dict[int, tuple[int, str]]


def of_period(
    connection: Connection, entity: int, since: date | None, until: date | None
) -> Sequence[int]:
    """Those that name a followed entity, the latest first."""
    within = matches.c.day.between(since or date.min, until or date.max)
    query = select(matches.c.article).where(matches.c.entity == entity, within)
    return connection.scalars(query.order_by(matches.c.day.desc(), matches.c.article.desc())).all()


def versions(connection: Connection, ids: Collection[int]) -> Versions:
    """Of those that have their text, what changes whenever they do."""
    query = select(*articles.c["id", "revision", "digest"]).where(articles.c.state != "pruned")
    return {
        id: (revision, digest)
        for chunk in chunks(ids)
        for id, revision, digest in connection.execute(query.where(articles.c.id.in_(chunk)))
    }


def without_text(connection: Connection) -> Iterator[Article]:
    """What is left of the articles whose text was dropped."""
    query = select(*articles.c["published", "url", "title", "source"])
    query = query.where(articles.c.state == "pruned").execution_options(yield_per=_BATCH)
    for published, *described in connection.execute(query):
        yield Article("", datetime.fromisoformat(published), *described)


def unalerted(connection: Connection, entity: int, now: datetime) -> set[int]:
    """The fresh articles that came while an entity was followed, and are unread for its alerts."""
    same = (alert_readings.c.entity == entity) & (alert_readings.c.article == articles.c.id)
    query = select(*articles.c["id", "first_seen", "published"]).join(matches)
    lately = matches.c.day >= (now - 2 * FRESH).date()
    followed = select(entities.c.created).where(entities.c.id == entity).scalar_subquery()
    query = query.where(articles.c.first_seen >= followed)
    rows = connection.execute(
        query.where(matches.c.entity == entity, lately, ~exists().where(same))
    )
    return {id for id, seen, published in rows if is_fresh(seen, datetime.fromisoformat(published))}


def note_alerted(connection: Connection, entity: int, ids: Collection[int], now: datetime) -> None:
    own = alert_readings.c.entity == entity
    connection.execute(delete(alert_readings).where(own, alert_readings.c.at < now - 10 * FRESH))
    rows = [{"entity": entity, "article": id, "at": now} for id in ids]
    connection.execute(insert(alert_readings), rows)
