"""Searches the whole archive: the articles' text, and the events of the followed names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from ingest.dates.typed_days import Day, parse_period
from newstext import Article
from newstext.plurals import counted
from newstext.query import Query, Snippet
from summarize import Entry, Limits, Report
from timelines.errors import NotFound
from timelines.names import tracking
from timelines.reading import tabular, views
from timelines.reading.all_events import every_event
from timelines.reading.narrowing import Sieve, View, read_outlet, read_query
from timelines.searching.retelling import retold
from timelines.service import Service
from timelines.store.archive import articles, tallies
from timelines.store.engine import schema
from timelines.store.names import entities
from timelines.store.names.entities import Tracked
from timelines.store.searching import article_search, entry_search
from timelines.store.searching.article_search import Order, Scope
from timelines.writing.drafting import drafting

__all__ = ["Found", "Order", "search", "stored_article"]

# Events beyond the standing timelines are looked for on the days that the first so many
# articles report most, since a day that nobody has asked for must first be written.
ARTICLES_FOR_EVENTS, DAYS_FOR_EVENTS = 100, 12
MOST_RESULTS = 10_000
COLUMNS = ("published", "outlet", "title", "snippet", "url", "key")


class Hit(NamedTuple):
    """`key` opens the stored article."""

    key: str
    article: Article
    title: Snippet
    snippet: Snippet

    def to_json(self) -> dict[str, Any]:
        article = self.article
        return {
            "url": article.url,
            "title": article.title,
            "outlet": article.outlet,
            "publisher": article.publisher,
            "published": article.published.isoformat(),
            "snippet": self.snippet.text,
            "marks": self.snippet.marks,
            "key": self.key,
        }


class Told(NamedTuple):
    slug: str
    name: str
    entry: Entry

    def to_json(self) -> dict[str, Any]:
        return {"entity": {"slug": self.slug, "name": self.name}, **self.entry.to_json()}


@dataclass(frozen=True)
class Found:
    """`total` counts the articles, of which `articles` is one page. It may be an estimate.

    `texts_gone` counts the stored articles that could not be searched.
    """

    query: Query
    total: int
    articles: list[Hit]
    entries: list[Told]
    texts_gone: int = 0
    is_estimate: bool = False

    @property
    def amount(self) -> str:
        return "about " * self.is_estimate + counted(self.total, "article")

    @property
    def unsearched(self) -> str:
        gone = counted(self.texts_gone, "stored article")
        return f"Not searched: {gone}, whose text `text_days` deleted." if self.texts_gone else ""

    def to_json(self) -> dict[str, Any]:
        return {
            "total": self.total,
            "is_estimate": self.is_estimate,
            "texts_gone": self.texts_gone,
            "articles": [hit.to_json() for hit in self.articles],
            "entries": [told.to_json() for told in self.entries],
        }

    def to_frame(self) -> Any:
        """A pandas DataFrame, with a row for each article."""
        pandas = tabular.load_pandas()
        frame = pandas.DataFrame([hit.to_json() for hit in self.articles], columns=COLUMNS)
        frame["published"] = pandas.to_datetime(frame["published"], utc=True, format="ISO8601")
        return frame


def search(
    service: Service,
    query: str,
    *,
    name: Tracked | str | None = None,
    since: Day = None,
    until: Day = None,
    outlet: str = "",
    order: Order = "best",
    limit: int = 20,
    offset: int = 0,
    tag: str = "",
    with_events: bool = True,
) -> Found:
    """One page of articles. The events come with the first; `tag` narrows them alone."""
    name = tracking.meant(service, name) if name else None
    since, until = parse_period(since, until)
    views.check_view(None, since, until)
    parsed, outlet = read_query(query), read_outlet(outlet)
    scope = Scope(name.id if name else None, since, until, outlet)
    with service.database.read() as connection:
        count = max(offset + limit, ARTICLES_FOR_EVENTS)
        ids, total, is_estimate = article_search.find(connection, parsed, scope, order, count)
        page = ids[offset : offset + limit]
        loaded = articles.load(connection, schema.articles.c.id.in_(page))
        gone = tallies.outcomes(connection)["pruned"]
    by_id = {stored.id: stored.article for stored in loaded}
    hits = [_hit(by_id[id], parsed) for id in page]
    told: list[Told] = []
    if with_events and parsed.wanted and not offset:
        view = View(since=since, until=until, match=query, outlet=outlet)
        told = _events(service, parsed, view, ids[:ARTICLES_FOR_EVENTS], name, tag)
        told.sort(key=lambda one: one.entry.date, reverse=True)
        if order == "best":
            told.sort(key=lambda one: (not parsed.matches(one.entry.text), -one.entry.importance))
    return Found(parsed, total, hits, told[:limit], gone, is_estimate)


def stored_article(service: Service, key: str) -> Article:
    with service.database.read() as connection:
        found = articles.load(connection, schema.articles.c.key == key)
    if not found:
        raise NotFound("That article is not stored, or its text is no longer kept.")
    return found[0].article


def _hit(article: Article, query: Query) -> Hit:
    key = articles.short_key(article.key)
    return Hit(key, article, query.marked(article.title), query.snippet(article.text))


def _events(
    service: Service, query: Query, view: View, ids: Sequence[int], name: Tracked | None, tag: str
) -> list[Told]:
    whose = schema.entities.c.id == name.id if name else entry_search.entities_matching(tag=tag)
    with service.database.read() as connection:
        standing = entry_search.entries_with(connection, query, whose)
        reported = article_search.reports_in(connection, ids, name.id if name else None)
        involved = schema.entities.c.id.in_({entity for entity, _, _ in reported})
        names = {one.id: one for one in entities.load(connection, involved & whose)}
    sieves = {id: Sieve(view, one.name) for id, one in names.items()}
    reports: dict[int, list[Report]] = {entity: [] for entity in names}
    for entity, day, payload in sorted(reported):
        if entity in names and view.covers(day):
            reports[entity].append(Report.from_json(payload))
    promising = Counter(
        (entity, report.day)
        for entity, own in reports.items()
        for report in own
        if sieves[entity].may_keep([report])
        or (report.leads and sieves[entity].finds([report.title]))
    )
    told = [
        Told(one.slug, one.name, one.entry)
        for one in standing
        if Sieve(replace(view, match=""), one.name).keeps(one.entry)
    ]
    chosen = [pair for pair, _ in promising.most_common(DAYS_FOR_EVENTS)]
    for entity in dict.fromkeys(entity for entity, _ in promising):
        tracked, sieve = names[entity], sieves[entity]
        with drafting(service, tracked) as drafter:
            short = views.timeline_of(drafter).entries
            first = list(filter(sieve.keeps, short))
            within = Sieve(replace(view, match=""), tracked.name)
            others = [one for one in short if one not in first and within.keeps(one)]
            first += retold(drafter, others, reports[entity], sieve)
            days = {day for id, day in chosen if id == entity and view.covers(day)}
            ranked = drafter.ranked(Limits(since=min(days), until=max(days))) if days else ()
            periods = [period for period, _ in ranked if period.day in days]
            found = every_event(drafter, periods, first, sieve.keeps)
        told += [Told(tracked.slug, tracked.name, entry) for entry in found]
    # An event of two followed names is listed once.
    distinct: dict[tuple[date, str], Told] = {}
    for one in told:
        distinct.setdefault((one.entry.date, one.entry.text), one)
    return list(distinct.values())
