"""A day's shortlisted sentences, grouped by event, and the words on which its reports agree."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from newstext import Entity
from newstext.words import words
from summarize.days import group_reports
from summarize.reports import LEAD, Passage, Report
from summarize.terms import Vector, centroid, terms, unit, vector
from summarize.wording import Cut, apply_cuts, tidy

MOST_ARTICLES = 24
# Sentences less alike than this are never one event.
CLUSTER_PREFERENCE = 0.2


@dataclass(eq=False)
class Witness:
    """A passage, tidied. `copies` are the reports that carry its article, the original first.

    `names` are the words that stand for the entity in `text`. `event` is its vector without them.
    """

    passage: Passage
    copies: list[Report]
    text: str
    names: tuple[str, ...]
    named: bool
    vector: Vector
    event: Vector
    cluster: list["Witness"] = field(default_factory=list, repr=False)

    @property
    def report(self) -> Report:
        return self.copies[0]

    @property
    def is_accepted(self) -> bool:
        return any(copy.accepted for copy in self.copies)

    @property
    def is_lead(self) -> bool:
        return self.report.leads and self.passage.position < LEAD


class Evidence:
    """What a bounded number of a day's articles say."""

    def __init__(self, entity: Entity, reports: Sequence[Report]) -> None:
        telling = [report for report in reports if report.passages]
        articles = sorted(group_reports(telling), key=_promise)[:MOST_ARTICLES]
        self.entity = entity
        self.name_terms = frozenset(terms(" ".join([entity.name, *entity.aliases])))
        self.article_count = len(articles)
        found = [self._witness(line, copies) for copies in articles for line in copies[0].passages]
        # A morning-after article's undated sentences cannot make a day by themselves.
        has_news = any(report.leads for report in telling)
        self.witnesses = [witness for witness in found if witness.passage.dated or has_news]
        self.is_stale = not self.witnesses
        self.witnesses = self.witnesses or found
        self._find_clusters()

        self.centre = centroid(witness.vector for witness in self.witnesses)
        self.dated_centre = centroid(w.vector for w in self.witnesses if w.passage.dated)
        self.lead_centre = centroid(w.vector for w in self.witnesses if w.is_lead)
        self.title_centre = centroid(
            vector(report.title) for report, *_ in articles if report.leads and report.focus > 0.3
        )
        self.grams_of: dict[str, set[str]] = {}
        for witness in self.witnesses:
            stems = terms(witness.text)
            self.grams_of.setdefault(witness.report.article, set()).update(stems, bigrams(stems))
        self.articles_with = Counter(gram for grams in self.grams_of.values() for gram in grams)

    def support(self, grams: Iterable[str], witness: Witness) -> float:
        """The sum, over terms or bigrams, of the share of other articles that have each."""
        own = self.grams_of[witness.report.article]
        return sum(self.articles_with[gram] - (gram in own) for gram in grams) / self.article_count

    def event_of(self, weights: Vector) -> Vector:
        return unit(
            {term: weight for term, weight in weights.items() if term not in self.name_terms}
        )

    def _witness(self, passage: Passage, copies: list[Report]) -> Witness:
        names = tuple(passage.text[start:end] for start, end in passage.names)
        named = bool(names) and words(names[0]) in (["he"], ["she"])
        text = passage.text
        if named:
            names = (self.entity.name,)
            text = apply_cuts(text, [Cut(*passage.names[0], self.entity.name)])
        text = tidy(text)
        names = tuple(" ".join(name.split()).replace(" - ", "-") for name in names)
        weights = vector(text)
        return Witness(passage, copies, text, names, named, weights, self.event_of(weights))

    def _find_clusters(self) -> None:
        from summarize.clusters import cluster

        for indexes in cluster([w.event for w in self.witnesses], CLUSTER_PREFERENCE):
            members = [self.witnesses[index] for index in indexes]
            for member in members:
                member.cluster = members


def _promise(copies: list[Report]) -> float:
    """Lowest for a fresh article that is about the entity and names the day."""
    report = copies[0]
    logged = report.passages[0].logged
    return -(report.focus + report.leads + bool(report.joint_references) + 2 * logged)


def bigrams(found: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(found)]
