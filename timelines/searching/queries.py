"""A timeline of any query, written from the articles that it finds. Nothing of it is stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple, Unpack

from newstext import Article, Document, Entity, Problem, kind_from_usage, slugify
from newstext.query import Query, Term
from summarize import Limits, Report, read_reports, select
from summarize.pipeline import DaysAtHand, by_period
from timelines.errors import AlreadyFollowed
from timelines.names import catalog, tracking
from timelines.reading import research
from timelines.reading.dossiers import Dossier
from timelines.reading.narrowing import Narrowing, Sieve, View, naming, read_query, stranger
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.engine import schema
from timelines.store.names.entities import Tracked
from timelines.store.searching import article_search

MOST_ARTICLES = 300
MOST_SPELLINGS = 8
# Two words are one name if this share of the articles has them side by side.
SIDE_BY_SIDE = 0.6
REMEMBERED = 4


@dataclass(frozen=True)
class Subject:
    """The entity that stands for a query. `exact` says that following it finds the same."""

    entity: Entity
    exact: bool


class Following(NamedTuple):
    """`exact` says that the followed name has all of the query's words."""

    tracked: Tracked
    exact: bool

    @property
    def notice(self) -> str:
        caveat = "" if self.exact else " Its words are not quite the query's: Edit shows them."
        return f"You follow {self.tracked.name}, as '{self.tracked.slug}'.{caveat}"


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
    second = research.followed_as(service, view.together) or stranger(view.together)
    found, total = _find(service, _wanted(typed) & naming(second), view.since)
    days = _days(service, _wanted(typed), found)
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


def follow_query(service: Service, query: str, together: str = "") -> Following:
    """A query that is followed already stays as it is."""
    wanted = _wanted(query) & Query(tuple(g[:1] for g in naming(stranger(together)).wanted))
    subject = subject_of(wanted, _find(service, wanted, None)[0])
    entity = subject.entity
    for bearer in (bearers := catalog.bearers(service, entity.name)):
        if not entity.required or bearer.entity.required == entity.required:
            return Following(bearer, subject.exact and not entity.excluded)
    slug = slugify(" ".join([entity.name, *entity.required[:1]])) if bearers else ""
    try:
        return Following(tracking.follow(service, entity, threshold=0, slug=slug), subject.exact)
    except AlreadyFollowed:
        return Following(tracking.find(service, slug or entity.name), False)


def subject_of(query: Query, found: Sequence[Article]) -> Subject:
    """The query's first name is the subject, and its next words are required."""
    texts = [f"{article.title}.\n{article.text}" for article in found[:50]]
    first, *others = _joined(query.wanted, texts)
    names = _spellings(first, texts)
    required = _spellings(others[0], texts) if others else ()
    excluded = _spellings(query.unwanted, texts)
    exact = len(others) < 2
    if len(first) == 1 and not names[0].islower():
        kind = kind_from_usage(names[0], (), found[:50])
        return Subject(Entity(names[0], (), kind, required=required, excluded=excluded), exact)
    name = " ".join([names[0], *(str(group[0]) for group in others)])
    aliases = tuple(one for one in names if one != name)
    return Subject(Entity(name, aliases, "topic", required=required, excluded=excluded), exact)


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
def _days(service: Service, query: Query, found: tuple[Article, ...]) -> DaysAtHand:
    """A reader who narrows or exports a query's timeline does not wait for it again."""
    entity = subject_of(query, found).entity
    loose = replace(entity, required=(), excluded=())
    reports = (one for article in found for one in read_reports(Document(article), loose))
    periods = by_period(_to_the_point(report, entity, query) for report in reports)
    return DaysAtHand(periods, entity, service.writer)


def _basis(read: int, total: int) -> str:
    if not total:
        return "No stored article has these words."
    if read < total:
        return f"It is written from the best {read} of {total:,} articles; more words narrow them."
    found = f"the {total:,} stored articles" if total > 1 else "the one stored article"
    return f"It is written from {found} with these words."


def _to_the_point(report: Report, entity: Entity, query: Query) -> Report:
    """An article may have the words in passing, so only sentences that come near them are kept."""
    groups = [group for group in query.wanted if not any(t.is_in(entity.name) for t in group)]
    needed = Query(query.wanted if entity.kind == "topic" else tuple(groups))
    passages = tuple(
        passage
        for passage in report.passages
        if needed.has_wanted(f"{report.title}. {passage.text}")
        if entity.kind != "topic" or any(term.is_in(passage.text) for term in query.terms)
    )
    return replace(report, passages=passages)


def _joined(groups: Sequence[tuple[Term, ...]], texts: Sequence[str]) -> list[tuple[Term, ...]]:
    """Nobody puts a name in quotation marks: `ann lee` is "ann lee" if the articles say so."""
    joined = [groups[0]]
    for group in groups[1:]:
        pair = Term(joined[-1][0].words + group[0].words)
        are_single = len(joined[-1]) == len(group) == 1
        if are_single and sum(map(pair.is_in, texts)) >= SIDE_BY_SIDE * len(texts):
            joined[-1] = (pair,)
        else:
            joined.append(group)
    return joined


def _spellings(terms: Iterable[Term], texts: Sequence[str]) -> tuple[str, ...]:
    """Each term's forms as the articles write them, the commonest first."""
    spellings: dict[str, str] = {}
    for term in terms:
        forms = Counter(" ".join(text[a:b].split()) for text in texts for a, b in term.find(text))
        for form in [*dict(forms.most_common(MOST_SPELLINGS)), str(term)]:
            spellings.setdefault(form.lower(), form)
    return tuple(spellings.values())
