"""The numbers that describe an article and an entity.

They are the 28 features of Guevara, Haber and Pascha, under the paper's names, and others that
docs/filter.md lists. What cannot be known, such as likeness to a missing profile, is NaN.
"""

from collections.abc import Sequence
from math import nan
from typing import NamedTuple

from newstext import Document, Entity
from newstext.words import word_set
from relevance import cues
from relevance.reading import (
    OPENING,
    Reading,
    count_events,
    name_words,
    profile_of,
    share,
)

# Raise this when a feature changes its meaning: older model files are then refused.
VERSION = 1
OUTLETS = 19
_EARLY = 1000  # characters
_SENTENCES_READ = 5


class ArticleFeatures(NamedTuple):
    DOCLENchunk: float
    DOCLENsent: float
    FRACENTITIES: float
    TMATCH_Y: float
    TMATCH_YM: float
    TMATCH_YMD: float
    AVG_WORD_LEN: float
    AVG_SENT_LEN: float
    AVG_PAR_LEN: float
    DOCLENword: float
    FRESH_DATES: float
    FRESH_OPENING: float
    OPENING_EVENTS: float
    TITLE_EVENTS: float
    COMMENTARY: float
    STATEMENTS: float


class MentionFeatures(NamedTuple):
    NUMFULL: float
    NUMPARTIAL: float
    FPOSFULL: float
    FPOSPART: float
    LPOSPART: float
    SPREAD: float
    NUMSENT: float
    FULLFRACT: float
    MENTIONFRACT: float
    QT1_PCT_MENTIONS: float
    QT2_PCT_MENTIONS: float
    QT3_PCT_MENTIONS: float
    QT4_PCT_MENTIONS: float
    ENTITY_IN_TITLE: float
    MENTFRAC: float
    NAMED: float
    FPOS: float
    FIRST_SENTENCE: float
    TITLE_POS: float
    EARLY_MENTIONS: float
    DOMINANCE: float
    DEEDS: float
    POSSESSIVES: float
    ENTITY_EVENTS: float
    FRESH_SENTENCES: float


class ProfileFeatures(NamedTuple):
    REL: float = nan
    DOCREL: float = nan
    SIMcos: float = nan
    SIMjac: float = nan
    PROFILELEN: float = nan
    NUMMENTIONS: float = nan
    SIMtitle: float = nan
    SIMopening: float = nan


DOCUMENT_FEATURES = ArticleFeatures._fields + MentionFeatures._fields
PROFILE_FEATURES = ProfileFeatures._fields
OUTLET_FEATURES = (*(f"WEBDOMAIN_{rank + 1}" for rank in range(OUTLETS)), "WEBDOMAIN_OTHER")
FEATURES = DOCUMENT_FEATURES + PROFILE_FEATURES + OUTLET_FEATURES

# More of these can only raise a score, or only lower it. That steadies the fit and its reasons.
RISING = word_set("""
    NUMFULL NUMPARTIAL SPREAD NUMSENT FULLFRACT MENTIONFRACT ENTITY_IN_TITLE MENTFRAC
    EARLY_MENTIONS DOMINANCE DEEDS ENTITY_EVENTS FRESH_SENTENCES FRESH_DATES FRESH_OPENING
    OPENING_EVENTS TITLE_EVENTS STATEMENTS TMATCH_YMD DOCREL SIMcos SIMjac SIMtitle SIMopening
""")
FALLING = frozenset({"FPOS", "FPOSFULL", "FPOSPART", "FIRST_SENTENCE", "TITLE_POS", "COMMENTARY"})


def feature_rows(
    pairs: Sequence[tuple[Document, Entity]], outlets: Sequence[str]
) -> list[tuple[float, ...]]:
    """`FEATURES` for each pair. Pairs with one Document share its work."""
    by_document: dict[int, list[int]] = {}
    for index, (document, _) in enumerate(pairs):
        by_document.setdefault(id(document), []).append(index)
    rows: list[tuple[float, ...]] = [()] * len(pairs)
    for indexes in by_document.values():
        reading = Reading(pairs[indexes[0]][0])
        article, outlet = _article_features(reading), _outlet_features(reading, outlets)
        for index in indexes:
            entity = pairs[index][1]
            rows[index] = (
                *article,
                *_mention_features(reading, entity),
                *_profile_features(reading, entity),
                *outlet,
            )
    return rows


def _article_features(reading: Reading) -> ArticleFeatures:
    document, length = reading.document, reading.length
    paragraphs = len({sentence.paragraph for sentence in document.sentences})
    today = document.article.day
    years = [one for one in document.dates if one.first.year == one.last.year == today.year]
    months = [one for one in years if one.first.month == one.last.month == today.month]
    return ArticleFeatures(
        DOCLENchunk=paragraphs,
        DOCLENsent=len(document.sentences),
        FRACENTITIES=share(len(document.names), length),
        TMATCH_Y=len(years),
        TMATCH_YM=len(months),
        TMATCH_YMD=sum(one.first == one.last == today for one in months),
        AVG_WORD_LEN=share(reading.letters, length),
        AVG_SENT_LEN=share(length, len(document.sentences)),
        AVG_PAR_LEN=share(length, paragraphs),
        DOCLENword=length,
        FRESH_DATES=len(reading.fresh_dates),
        FRESH_OPENING=any(start < OPENING for start in reading.fresh_dates),
        OPENING_EVENTS=count_events(reading.opening_words),
        TITLE_EVENTS=count_events(reading.headline_words),
        COMMENTARY=bool(cues.COMMENTARY.search(document.article.title)),
        STATEMENTS=document.article.text.count(" statement"),
    )


def _mention_features(reading: Reading, entity: Entity) -> MentionFeatures:
    """Positions run from 0, the top, to 1, the end. What never comes is placed at the end."""
    document = reading.document
    mentions = document.mentions(entity)
    text, count = document.article.text, len(mentions)
    places = [mention.start / len(text) for mention in mentions] or [1.0]
    full = [mention.start / len(text) for mention in mentions if mention.full]
    partial = [mention.start / len(text) for mention in mentions if not mention.full]
    quarters = [0.0] * 4
    for place in places[:count]:
        quarters[int(place * 4)] += 1 / count
    sentences = {mention.sentence for mention in mentions}
    names = max(len(document.names), count)
    in_title = (
        document.in_title(entity) if reading.is_titled else reading.first_sentence in sentences
    )
    return MentionFeatures(
        len(full),
        len(partial),
        full[0] if full else 1.0,
        partial[0] if partial else 1.0,
        partial[-1] if partial else nan,
        places[-1] - places[0],
        len(sentences),
        share(len(full), names),
        share(count, names),
        QT1_PCT_MENTIONS=quarters[0],
        QT2_PCT_MENTIONS=quarters[1],
        QT3_PCT_MENTIONS=quarters[2],
        QT4_PCT_MENTIONS=quarters[3],
        ENTITY_IN_TITLE=in_title,
        MENTFRAC=share(count, reading.length),
        NAMED=document.is_about(entity),
        FPOS=places[0],
        FIRST_SENTENCE=min(min(sentences, default=12), 12),
        TITLE_POS=_title_position(reading, entity) if in_title else 12,
        EARLY_MENTIONS=sum(mention.start < _EARLY for mention in mentions),
        DOMINANCE=share(count, count + reading.most_named_other(name_words(entity))),
        DEEDS=sum(bool(cues.DEED.match(text, mention.end)) for mention in mentions),
        POSSESSIVES=share(sum(bool(cues.POSSESSIVE.match(text, m.end)) for m in mentions), count),
        ENTITY_EVENTS=reading.events_in(sorted(sentences)[:_SENTENCES_READ]),
        FRESH_SENTENCES=len(sentences & reading.fresh_sentences),
    )


def _title_position(reading: Reading, entity: Entity) -> int:
    own = name_words(entity)
    return min(next((n for n, word in enumerate(reading.headline_words) if word in own), 4), 11)


def _profile_features(reading: Reading, entity: Entity) -> ProfileFeatures:
    if not entity.profile.strip():
        return ProfileFeatures()
    profile = profile_of(entity)
    related = sum(reading.names[name] for name in reading.names.keys() & profile.related)
    return ProfileFeatures(
        REL=len(profile.related),
        DOCREL=share(related, len(reading.document.names)),
        SIMcos=reading.terms.cosine(profile.terms),
        SIMjac=reading.terms.jaccard(profile.terms),
        PROFILELEN=profile.length,
        NUMMENTIONS=profile.mentions,
        SIMtitle=reading.headline_terms.cosine(profile.rare_terms),
        SIMopening=reading.opening_terms.cosine(profile.rare_terms),
    )


def _outlet_features(reading: Reading, outlets: Sequence[str]) -> list[float]:
    outlet = reading.document.article.outlet
    columns = [0.0] * len(OUTLET_FEATURES)
    columns[outlets.index(outlet) if outlet in outlets else -1] = 1.0
    return columns
