"""The archive's sentences that best answer a question.

Words choose the articles and a shortlist of their sentences, and a model ranks the shortlist.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from sqlalchemy import Connection

from newstext import Article, Document, Entity, questions
from newstext.mentions.variants import as_in_papers
from newstext.query import Query, Term, stem
from newstext.spelling import plainly
from newstext.weights import idf
from newstext.words import words
from summarize import Source
from summarize.judge.ranker import Rank
from summarize.timeline import instant
from timelines.reading.narrowing import read_query
from timelines.store.archive import articles, search_index
from timelines.store.engine import schema
from timelines.store.searching import article_search
from timelines.store.searching.article_search import Scope

MOST_TERMS = 20
# Each step costs some ten times as much for one item as the step before.
SCORED_ARTICLES, READ_ARTICLES, RANKED_SENTENCES = 200, 40, 120
FEWEST_WORDS, LONGEST_SENTENCE = 4, 700
OPENING = 2  # sentences
# For a question about the present: how many of the newest articles are read, which share of the
# best article's words they must have, and how far below the best sentence another may rank.
NEWEST_ARTICLES, ON_THE_SUBJECT, NEARLY_AS_GOOD = 15, 0.6, 5.0
UNRELATED = -5.0  # the ranker's score


@dataclass(frozen=True)
class Excerpt:
    """A sentence or a headline. `key` opens its stored article, where the headline has `place` 0.

    `opens` says that it is among the first sentences, and on the question's subject.
    """

    source: Source
    key: str
    place: int
    opens: bool
    following: str = ""

    def next(self) -> "Excerpt":
        source = replace(self.source, sentence=self.following)
        return Excerpt(source, self.key, self.place + 1, False)


class Whose(NamedTuple):
    """The name that a question is about. Only a followed one has an `id`."""

    entity: Entity
    id: int | None


class Reading(NamedTuple):
    """The articles to read, best first, and what each of the question's words is worth."""

    articles: list[Article]
    weights: dict[Term, float]
    unknown: list[Term]


def choose_articles(connection: Connection, question: str, whose: Whose | None) -> Reading:
    """Those that have the most of its rarer words. None needs to have them all."""
    asked = read_query(questions.telling_words(question))
    named = _naming(whose.entity) if whose and not whose.id else Query()
    needed, scope = named & Query((), asked.unwanted), Scope(whose.id if whose else None)
    published = article_search.dated(connection, needed, scope) if whose else {}
    cover: dict[int, float] = defaultdict(float, dict.fromkeys(published, 0.0))
    weights, unknown = {}, []
    for term in asked.terms[:MOST_TERMS]:
        holders = article_search.dated(connection, needed & Query(((term,),)), scope)
        weights[term] = max(map(idf, term.words))
        unknown += [] if holders else [term]
        published |= holders
        for id in holders:
            cover[id] += weights[term]

    newest = sorted(cover, key=lambda id: (published[id], id), reverse=True)
    ids = sorted(newest, key=lambda id: -cover[id])[:SCORED_ARTICLES]
    any_word = Query(((*weights, *named.terms),)) if weights or named else Query()
    scores = search_index.scores(connection, any_word, ids)
    chosen = sorted(ids, key=lambda id: -scores.get(id, 0.0))[:READ_ARTICLES]
    if questions.is_about_now(question) and ids:
        on_subject = [id for id in newest if cover[id] >= ON_THE_SUBJECT * cover[ids[0]]]
        chosen = list(dict.fromkeys(on_subject[:NEWEST_ARTICLES] + chosen))[:READ_ARTICLES]
    loaded = {
        one.id: one.article for one in articles.load(connection, schema.articles.c.id.in_(chosen))
    }
    return Reading([loaded[id] for id in chosen if id in loaded], weights, unknown)


def _naming(entity: Entity) -> Query:
    """As it was typed, which may be as a register has it, or as a newspaper would write it."""
    names = dict.fromkeys([entity.name, as_in_papers(entity.name, entity.kind)])
    return Query((tuple(map(Term.of, names)),))


def best_excerpts(
    question: str, whose: Whose | None, reading: Reading, rank: Rank | None
) -> list[Excerpt]:
    """Best first or, for a question about the present, the good ones newest first.

    Without `rank`, their words decide.
    """
    asked = f"{whose.entity.name}: {question}" if whose else question
    shortlist = _shortlist(question, whose, reading)
    scores = {
        # News puts its facts first, and repeats them as background further down.
        one: rank(asked, one.source.sentence) - math.log1p(one.place) / 2 if rank else -place / 4
        for place, one in enumerate(shortlist)
    }
    ranked = sorted(scores, key=lambda one: -scores[one])
    if questions.is_about_now(question) and ranked:
        good = [one for one in ranked if scores[one] >= scores[ranked[0]] - NEARLY_AS_GOOD]
        openings = [one for one in ranked if one.opens and (whose or scores[one] > UNRELATED)]
        ranked = list(dict.fromkeys([*_latest(good, openings), *ranked]))
    return ranked


def _latest(good: Sequence[Excerpt], openings: Sequence[Excerpt]) -> Iterator[Excerpt]:
    """By turns the newest word on the subject, and the newest article that opens with it.

    An opening tells the latest turn of a story, in words that no question foresees.
    """
    best = {one.key: one for one in [*reversed(good), *sorted(openings, key=lambda o: -o.place)]}
    newest = sorted(best.values(), key=lambda one: instant(one.source.published), reverse=True)
    for pair in zip_longest(newest, (one for one in newest if one in openings)):
        yield from filter(None, pair)


def _shortlist(question: str, whose: Whose | None, reading: Reading) -> list[Excerpt]:
    """A sentence that several articles have is credited to the one that was published first."""
    wants_number = questions.asks_for_number(question)
    promise: dict[str, float] = {}
    firsts: dict[str, Excerpt] = {}
    for place, article in enumerate(reading.articles):
        for one, worth in _promising(Document(article), whose, reading.weights):
            worth *= 2 if wants_number and any(map(str.isdigit, one.source.sentence)) else 1
            same = " ".join(words(one.source.sentence))
            promise[same] = max(promise.get(same, 0.0), worth / math.log(place + 4))
            if same not in firsts or article.published < instant(firsts[same].source.published):
                firsts[same] = one
    best = sorted(promise, key=lambda same: -promise[same])[:RANKED_SENTENCES]
    return [firsts[same] for same in best]


def _promising(
    document: Document, whose: Whose | None, weights: Mapping[Term, float]
) -> Iterator[tuple[Excerpt, float]]:
    """By the question's words that each has. Those of the sentence before count for half."""
    article = document.article
    naming = {one.sentence for one in document.mentions(whose.entity)} if whose else set()
    told = [
        (one.text, n in naming) for n, one in enumerate(document.sentences) if not one.furniture
    ]
    headline = article.title, bool(whose and document.in_title(whose.entity))
    name_weight = max(map(idf, words(whose.entity.name))) if whose else 0.0
    stems = {tuple(map(stem, term.words)): weight for term, weight in weights.items()}
    key, published = articles.short_key(article.key), article.published.isoformat()
    origin = article.url, article.outlet, article.title, published
    before: dict[tuple[str, ...], float] = {}
    for place, (text, has_name) in enumerate([headline, *told]):
        own = set(map(stem, words(plainly(text).text)))
        found = {term: weight for term, weight in stems.items() if own.issuperset(term)}
        found |= {(): name_weight} if has_name else {}
        worth = (sum(found.values()) + sum((before | found).values())) / 2
        if worth and len(text.split()) >= FEWEST_WORDS and len(text) <= LONGEST_SENTENCE:
            is_on_subject = sum(found.values()) >= (sum(stems.values()) + name_weight) / 3
            opens = 0 < place <= OPENING and is_on_subject and (has_name or not whose)
            following = told[place][0] if place < len(told) else ""
            source = Source(*origin, text, article.publisher, document.language)
            yield Excerpt(source, key, place, opens, following), worth * (1 + 1 / (2 + place))
        before = found


def varied(ranked: Sequence[Excerpt], from_one_article: int) -> Iterator[Excerpt]:
    taken = Counter[str]()
    for one in ranked:
        taken[one.key] += 1
        if taken[one.key] <= from_one_article:
            yield one
