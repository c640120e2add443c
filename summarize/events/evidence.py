"""A day's most promising sentences, in clusters, and what its other reports say of each."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from newstext import Entity
from newstext.weights import cosine
from summarize.english.stand_ins import hide_names, restore_names
from summarize.english.terms import Vector, centroid, terms, unit, vector
from summarize.english.wording import apply_cuts, tidy
from summarize.events.days import day_signs, group_reports
from summarize.events.reports import Passage, Report
from summarize.judge.signs import Signs

MOST_ARTICLES, MOST_WITNESSES = 24, 60
# Sentences less alike than this are never one cluster.
CLUSTER_PREFERENCE = 0.2

_CAPITALISED = re.compile(r"\b[A-Z]\w*")


@dataclass(eq=False)
class Witness:
    """A passage, tidied. `copies` are the reports that carry its article, the original first.

    `text` has stand-ins for the entity's `names`. `event` is its vector without them, and
    `headline` that of its article's title.
    """

    passage: Passage
    copies: list[Report]
    text: str
    names: dict[str, str]
    event: Vector
    headline: Vector
    cluster: list["Witness"] = field(default_factory=list, repr=False)

    @property
    def report(self) -> Report:
        return self.copies[0]

    @cached_property
    def common(self) -> frozenset[str]:
        """Its terms that are no names."""
        return frozenset(terms(_CAPITALISED.sub("", self.text)))

    @property
    def is_accepted(self) -> bool:
        return any(copy.accepted for copy in self.copies)


class Evidence:
    """What a bounded number of a day's articles say, the most promising sentence first."""

    def __init__(self, entity: Entity, reports: Sequence[Report]) -> None:
        telling = [report for report in reports if report.passages]
        articles = sorted(group_reports(telling), key=_promise, reverse=True)[:MOST_ARTICLES]
        self.entity = entity
        self.article_count = len(articles)
        self.coverage = day_signs(reports).measures if telling else {}
        self.has_news = any(report.leads for report in telling)
        self._name_terms = frozenset(terms(" ".join([entity.name, *entity.aliases])))
        self._headlines: dict[str, Vector] = {}
        passages = [(passage, copies) for copies in articles for passage in copies[0].passages]
        passages.sort(key=lambda pair: -pair[0].promise)
        self.witnesses = [self.witness(*pair) for pair in passages[:MOST_WITNESSES]]
        self._find_clusters()

        self._terms_of: dict[str, set[str]] = {}
        for witness in self.witnesses:
            self._terms_of.setdefault(witness.report.article, set()).update(witness.event)
        self._articles_with = Counter(term for found in self._terms_of.values() for term in found)
        self.centre = centroid(witness.event for witness in self.witnesses)
        self._headline_centre = centroid(
            self._headline(report) for report, *_ in articles if report.leads
        )

    def witness(self, passage: Passage, copies: list[Report]) -> Witness:
        # A topic's words are part of what happened, so they stay.
        spans = () if self.entity.kind == "topic" else passage.names
        text, names = hide_names(passage.text, spans)
        text = apply_cuts(text, ()) if passage.is_headline else tidy(text, names)
        event = self.event_of(restore_names(text, names))
        return Witness(passage, copies, text, names, event, self._headline(copies[0]))

    def event_of(self, text: str) -> Vector:
        weights = vector(text).items()
        return unit({term: weight for term, weight in weights if term not in self._name_terms})

    def measure_support(self, witness: Witness) -> dict[str, float]:
        """How far its own headline, and the day's other articles, say the same."""
        article = witness.report.article
        nearest: dict[str, float] = {}
        for other in self.witnesses:
            if (key := other.report.article) != article:
                nearest[key] = max(nearest.get(key, 0.0), cosine(witness.event, other.event))
        is_story = not witness.passage.is_headline
        mates = (other for other in self.witnesses if other.report is witness.report)
        beside = (cosine(witness.event, other.event) for other in mates if other is not witness)
        own = self._terms_of.get(article, set())
        shared = sum(self._articles_with[term] - (term in own) for term in witness.event)
        clustered = {member.report.article for member in witness.cluster} - {article}
        return {
            "other articles": math.log1p(len(nearest)),
            "nearest article": max(nearest.values(), default=0.0),
            "agreement": math.log1p(math.fsum(4 * value**2 for value in nearest.values())),
            "shared terms": shared / (len(witness.event) + 1) / self.article_count,
            "cluster's articles": math.log1p(len(clustered)),
            "like its headline": cosine(witness.event, witness.headline) * is_story,
            "like its story": max(beside, default=0.0),
            "like the headlines": cosine(witness.event, self._headline_centre),
            "like the day": cosine(witness.event, self.centre) if nearest else 0.0,
        }

    def _headline(self, report: Report) -> Vector:
        if report.title not in self._headlines:
            self._headlines[report.title] = self.event_of(report.title)
        return self._headlines[report.title]

    def _find_clusters(self) -> None:
        from summarize.events.clusters import cluster

        for indexes in cluster([w.event for w in self.witnesses], CLUSTER_PREFERENCE):
            members = [self.witnesses[index] for index in indexes]
            for member in members:
                member.cluster = members


def word_signs(first: Witness, second: Witness) -> Signs:
    """Whether two sentences of one day report one happening, as far as their words can tell."""
    likeness = cosine(first.event, second.event)
    shared = len(first.event.keys() & second.event.keys())
    measures = {
        "root of cosine": math.sqrt(likeness),
        "shared terms": math.log1p(shared),
        "share of the shorter": shared / (1 + min(len(first.event), len(second.event))),
        "same cluster": first.cluster is second.cluster,
        "same article": first.report is second.report,
        "like the other's headline": cosine(first.event, second.headline)
        + cosine(second.event, first.headline),
    }
    return Signs(measures)


def _promise(copies: list[Report]) -> float:
    return max(passage.promise for passage in copies[0].passages)
