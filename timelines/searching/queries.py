"""A timeline of any query, written from the articles that it finds. It can be followed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, count
from typing import NamedTuple, Unpack

from ingest.dates.typed_days import Day, parse_period
from newstext import Article, Document, Problem, slugify
from newstext.cleaning import clean_line
from newstext.query import Query, Term
from newstext.query_entity import QueryEntity
from summarize import Limits, select
from timelines.names import catalog, tracking
from timelines.reading import research
from timelines.reading.dossiers import Dossier
from timelines.reading.naming import Naming
from timelines.reading.narrowing import Narrowing, Sieve, View, read_query
from timelines.searching.query_days import Workings
from timelines.searching.subjects import entity_of, is_only_a_name
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.engine import schema
from timelines.store.names.entities import Tracked
from timelines.store.searching import article_search
from timelines.store.searching.article_search import Listing
from timelines.writing.editor import consulting
from timelines.writing.editor.consulting import Spending

MOST_ARTICLES = 300
MAX_TITLE_LENGTH = 150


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
    since: Day = None,
    until: Day = None,
    *,
    consult: bool = False,
    **narrowing: Unpack[Narrowing],
) -> Dossier:
    """It takes the keywords of `timeline`. Only with `consult` is the editor asked."""
    view = View(length, *parse_period(since, until), **narrowing)
    return look(service, query, view, spending="wait" if consult else "nothing")


def look(
    service: Service,
    typed: str,
    view: View,
    seconds: float | None = None,
    spending: Spending = "nothing",
    before_sending: Callable[[str], None] = lambda notice: None,
) -> Dossier:
    view = research.checked(view)
    second = research.second_name(service, view)
    found, listing = _find(service, _wanted(typed) & _naming(second), view.since)
    now, name = service.clock(), clean_line(typed)
    workings = Workings.of(service, name, found)
    edited = workings.days(service, found).edited
    consulted = consulting.consult(service, edited, spending, before_sending)
    days, dossier = consulted.result, Dossier(slugify(name), name, 1, now, [], view=view, made=now)
    if not (view.every or view.is_narrowed):
        length = view.length or service.settings.timeline_length
        limits = Limits(length, since=view.since, until=view.until, extras=True)
        dossier = replace(dossier, entries=select(days, limits))
    else:
        sieve = Sieve(view, days.entity.name, second)
        dossier = research.sifted(service, days, dossier, sieve, seconds)
    dossier = research.with_details(service, days, dossier)
    workings.keep()
    notes = [_basis(len(found), listing), _unread(found), dossier.note]
    if consulted.waiting and spending != "nothing":
        notes.append(
            f"The editor has yet to answer {consulted.estimate}; until then, lines are quoted."
        )
    return replace(dossier, note=" ".join(filter(None, notes)))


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


def _find(
    service: Service, query: Query, since: date | None
) -> tuple[tuple[Article, ...], Listing]:
    """An article reports on no day after its own, but may on any before."""
    with service.database.read() as connection:
        scope = article_search.Scope(since=since)
        listing = article_search.find(connection, query, scope, "best", MOST_ARTICLES)
        loaded = articles.load(connection, schema.articles.c.id.in_(listing.ids))
    return tuple(sorted((stored.article for stored in loaded), key=lambda one: one.key)), listing


def _unread(found: Sequence[Article]) -> str:
    count = sum(not Document(article).is_readable for article in found)
    return f"Of these, {count:,} could not be read." if count else ""


def _basis(read: int, listing: Listing) -> str:
    if not (total := listing.total):
        return "No stored article has these words."
    if read < total:
        among = f"{'about ' * listing.is_estimate}{total:,} articles"
        return f"It is written from the best {read} of {among}; more words narrow them."
    found = f"the {total:,} stored articles" if total > 1 else "the one stored article"
    return f"It is written from {found} with these words."
