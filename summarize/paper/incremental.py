"""The paper's method behind the `Writer`'s interface, so that the service can run it."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import cached_property

from newstext import Article, Entity
from summarize.english.terms import Vector, terms, unit, vector
from summarize.events.days import ACCEPTED
from summarize.events.reports import Report
from summarize.paper.candidates import Candidate, PaperWriter
from summarize.paper.days import DatedSentence, Day
from summarize.timeline import Period
from summarize.write.drafts import Draft
from summarize.write.writer import Writer


def day_weight(entity: Entity, reports: Sequence[Report]) -> float:
    """By how many sentences name the day, and nothing else."""
    if not any(report.passages for report in reports):
        return 0.0
    mentions = 1 + sum(_mentions(entity, report) for report in reports)
    if any(report.passages and report.accepted for report in reports):
        return ACCEPTED + mentions
    return mentions / (1 + mentions)


class IncrementalWriter(Writer):
    def day_weight(self, entity: Entity, reports: Sequence[Report]) -> float:
        return day_weight(entity, reports)

    @cached_property
    def paper(self) -> PaperWriter:
        return PaperWriter(self._parser, self._language_model)

    def write_day(
        self, entity: Entity, day: date, reports: Sequence[Report], sentences: int = 1
    ) -> list[Draft]:
        """The best path through the word graph of each of the largest clusters."""
        of_day = (one for one in reports if one.period == Period(day))
        ordered = sorted(of_day, key=lambda one: one.article)
        found = [sentence for report in ordered for sentence in _sentences(report)]
        found.sort(key=lambda sentence: (not sentence.named, sentence.position))
        mentions = sum(_mentions(entity, report) for report in ordered)
        best: dict[int, Candidate] = {}
        candidates = self.paper.write_day(Day(day, mentions, tuple(found)), sentences)
        for candidate in sorted(candidates, key=lambda one: (-one.scores.product, one.text)):
            best.setdefault(candidate.cluster, candidate)
        shown = list(best.values())[:sentences]
        return [Draft(one.text, one.sources, _terms(entity, one.text)) for one in shown]


def _terms(entity: Entity, text: str) -> Vector:
    """Without the name, which would make all its events look alike."""
    name = set(terms(" ".join([entity.name, *entity.aliases])))
    return unit({term: weight for term, weight in vector(text).items() if term not in name})


def _mentions(entity: Entity, report: Report) -> int:
    return report.references if entity.kind == "topic" else report.joint_references


def _sentences(report: Report) -> list[DatedSentence]:
    published = datetime.fromisoformat(report.published)
    article = Article("", published, report.url, report.title, report.publisher or report.outlet)
    return [
        DatedSentence(p.text, article, p.position, (report.day,) * p.dated, bool(p.names))
        for p in report.passages
        if not p.is_headline
    ]
