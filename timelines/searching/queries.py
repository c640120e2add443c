"""A timeline of any query, written from the articles that it finds. It can be followed."""

from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple, Unpack

from newstext import Article, Document, Problem, slugify
from newstext.cleaning import clean_line
from newstext.query import Query, Term
from newstext.query_entity import QueryEntity
from summarize import Limits, select
from summarize.pipeline import DaysAtHand, by_period
from timelines.names import catalog, tracking
from timelines.names.query_reports import read_query_reports
from timelines.reading import research
from timelines.reading.dossiers import Dossier
from timelines.reading.naming import Naming
from timelines.reading.narrowing import Narrowing, Sieve, View, read_query
from timelines.searching.subjects import entity_of, is_only_a_name
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.engine import schema
from timelines.store.names.entities import Tracked
from timelines.store.searching import article_search

MOST_ARTICLES = 300
MAX_TITLE_LENGTH = 150
REMEMBERED = 4


class Following(NamedTuple):
    """Unless `exact`, the query was only the name of one who was followed already."""

    tracked: Tracked
    exact: bool

    @property
    def notice(self) -> str:
        already = "" if self.exact else " already"
        return f"You{already} follow {self.tracked.name}, as '{self.tracked.slug}'."


def query_timeline(
    service: Service,
    query: str,
    length: int | None = None,
    since: date | None = None,
    until: date | None = None,
    **narrowing: Unpack[Narrowing],
) -> Dossier:
    """It takes the keywords of `timeline`."""
    return look(service, query, View(length, since, until, **narrowing))


def look(service: Service, typed: str, view: View, seconds: float | None = None) -> Dossier:
    view = research.checked(view)
    second = research.second_name(service, view)
    found, total = _find(service, _wanted(typed) & _naming(second), view.since)
    days = _days(service, typed, found)
    now, name = service.clock(), " ".join(typed.split())
    dossier = Dossier(slugify(name), name, 1, now, [], view=view, made=now)
    if not (view.every or view.is_narrowed):
        length = view.length or service.settings.timeline_length
        limits = Limits(length, since=view.since, until=view.until, extras=True)
        dossier = replace(dossier, entries=select(days, limits))
    else:
        sieve = Sieve(view, days.entity.name, second)
        dossier = research.sifted(service, days, dossier, sieve, seconds)
    dossier = research.with_details(service, days, dossier)
    return replace(dossier, note=f"{_basis(len(found), total)} {dossier.note}".strip())


def follow_query(
    service: Service,
    query: str,
    together: str = "",
    *,
    match: str = "",
    type: str = "",
    outlet: str = "",
) -> Following:
    """Follow the query itself, as narrowed, under a title that no other name has."""
    view = research.checked(View(match=match, together=together, type=type, outlet=outlet))
    second = research.second_name(service, view)
    view = replace(view, together=second.entity.name if second else "")
    found, _ = _find(service, _wanted(query) & _naming(second), None)
    entity = replace(entity_of(clean_line(query), found), **view.narrowed_by)
    followed = catalog.followed(service)
    for one in followed:
        if isinstance(one.entity, QueryEntity) and one.entity.asks == entity.asks:
            return Following(one, True)
    if is_only_a_name(entity) and len(bearers := catalog.bearers(service, entity.subject[0])) == 1:
        return Following(bearers[0], False)
    entity = replace(entity, name=_title(service, entity, view))
    return Following(tracking.add(service, Tracked(0, "", entity, threshold=0)), True)


def _title(service: Service, entity: QueryEntity, view: View) -> str:
    """A bare name is left free for whoever bears it."""
    title = ", ".join(filter(None, [entity.query, view.narrowing]))[:MAX_TITLE_LENGTH]
    marked = (f"{title} (search {n})" if n > 1 else f"{title} (search)" for n in count(1))
    titles = marked if is_only_a_name(entity) else chain([title], marked)
    return next(one for one in titles if not catalog.bearers(service, one))


def _naming(second: Naming | None) -> Query:
    return Query((tuple(map(Term.of, sorted(second.clues))),) if second and second.clues else ())


def _wanted(typed: str) -> Query:
    if not (query := read_query(typed)).wanted:
        raise Problem("A timeline needs a word to look for.")
    return query


def _find(service: Service, query: Query, since: date | None) -> tuple[tuple[Article, ...], int]:
    """An article reports on no day after its own, but may on any before."""
    with service.database.read() as connection:
        scope = article_search.Scope(since=since)
        ids, total = article_search.find(connection, query, scope, "best", MOST_ARTICLES)
        loaded = articles.load(connection, schema.articles.c.id.in_(ids))
    return tuple(sorted((stored.article for stored in loaded), key=lambda one: one.key)), total


@lru_cache(REMEMBERED)
def _days(service: Service, typed: str, found: tuple[Article, ...]) -> DaysAtHand:
    """A reader who narrows or exports a query's timeline does not wait for it again."""
    entity = entity_of(clean_line(typed), found)
    reports = (one for article in found for one in read_query_reports(Document(article), entity))
    return DaysAtHand(by_period(reports), entity.bearer, service.writer)


def _basis(read: int, total: int) -> str:
    if not total:
        return "No stored article has these words."
    if read < total:
        return f"It is written from the best {read} of {total:,} articles; more words narrow them."
    found = f"the {total:,} stored articles" if total > 1 else "the one stored article"
    return f"It is written from {found} with these words."
