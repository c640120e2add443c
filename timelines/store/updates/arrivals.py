"""The articles of a period, by the clock that events go by: when each was learned of."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, func, select

from summarize import Source
from summarize.timeline import instant
from timelines.store.archive.articles import FRESH, is_fresh
from timelines.store.engine.schema import articles, labels, matches
from timelines.store.names.unread import IS_UNREAD

# `published` is text in the publisher's own time, which may be a day from UTC.
_ZONES = timedelta(days=1)


class Arrival(NamedTuple):
    """An article that names an entity. One from an archive is no `news`."""

    url: str
    published: str
    learned: datetime
    is_news: bool
    accepted: bool
    is_unread: bool

    @property
    def news_since(self) -> datetime | None:
        return self.learned if self.is_news else None


class Intake(NamedTuple):
    """A period's articles on any subject, their outlets, and how many are in no known language."""

    articles: int
    outlets: int
    foreign: int


def intake(connection: Connection, since: datetime, until: datetime | None) -> Intake:
    query = select(*articles.c["first_seen", "published", "outlet", "state"])
    rows = connection.execute(query.where(_near(since, until)))
    own = [row for row in rows if _within(_learned(*row[:2])[0], since, until)]
    outlets = {row.outlet for row in own if row.outlet}
    return Intake(len(own), len(outlets), sum(row.state == "foreign" for row in own))


def by_entity(
    connection: Connection, since: datetime, until: datetime | None
) -> dict[int, list[Arrival]]:
    labelled = and_(labels.c.article == matches.c.article, labels.c.entity == matches.c.entity)
    accepted = func.coalesce(labels.c.relevant, matches.c.accepted)
    query = (
        select(matches.c.entity, accepted, IS_UNREAD, *articles.c["url", "first_seen", "published"])
        .select_from(articles.join(matches).outerjoin(labels, labelled))
        .where(_near(since, until))
    )
    found: dict[int, list[Arrival]] = {}
    for entity, is_accepted, is_unread, url, first_seen, published in connection.execute(query):
        arrival = Arrival(url, published, *_learned(first_seen, published), is_accepted, is_unread)
        if _within(arrival.learned, since, until):
            found.setdefault(entity, []).append(arrival)
    return found


def first_of(sources: Sequence[Source], arrived: Sequence[Arrival]) -> Arrival | None:
    """The article of the earliest source, or None if that is not among these."""
    first = min(sources, key=lambda source: instant(source.published))
    return next((a for a in arrived if (a.url, a.published) == (first.url, first.published)), None)


def _learned(first_seen: datetime, published: str) -> tuple[datetime, bool]:
    time = datetime.fromisoformat(published)
    return (first_seen, True) if is_fresh(first_seen, time) else (time.astimezone(UTC), False)


def _within(time: datetime, since: datetime, until: datetime | None) -> bool:
    return since <= time and not (until and until <= time)


def _near(since: datetime, until: datetime | None) -> ColumnElement[bool]:
    """Holds for every article of the period, and lets the indexes rule out most others."""
    near = articles.c.published >= (since - FRESH - _ZONES).date().isoformat()
    if not until:
        return near
    last = (until + 2 * _ZONES).date().isoformat()
    return near & ((articles.c.published < last) | (articles.c.first_seen < until))
