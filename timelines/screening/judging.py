"""From what was gathered of a subject to its findings, with or without an editor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from summarize.adverse.editing import edit_findings
from summarize.adverse.findings import Finding
from summarize.adverse.quoting import Weighted, quote_findings, weigh, worth_listing
from summarize.adverse.shortlist import Lead, Pile
from summarize.editor.editing import Editor
from timelines.screening.gathering import Gathered
from timelines.service import Service
from timelines.store.screening import dismissals
from timelines.store.screening.dismissals import Dismissal


class Judgement(NamedTuple):
    """The findings that stand, the latest first. `is_edited` if an editor read all the leads."""

    findings: list[Finding]
    dismissed: list[Dismissal]
    unread: int
    is_edited: bool


@dataclass(frozen=True)
class Case:
    """All that is costly to learn of a subject. `is_cut` says that suspect sentences are left."""

    gathered: Gathered
    leads: Sequence[Lead]
    is_cut: bool
    weighed: Sequence[Weighted]

    @classmethod
    def of(cls, service: Service, gathered: Gathered) -> Self:
        leads, is_cut = gathered.pile.shortlist()
        # With no lead, no model is loaded.
        weighed = weigh(gathered.subject.entity, leads, service.assessor) if leads else []
        # The pile has served, and is the largest part.
        return cls(replace(gathered, pile=Pile()), leads, is_cut, weighed)

    def judge(self, service: Service, editor: Editor | None) -> Judgement:
        subject, foreign = self.gathered.subject, self.gathered.foreign
        found, unread, is_edited = quote_findings(self.weighed), self.gathered.unread, False
        if editor:
            abroad = [[Lead(0.0, (one,)) for one in article] for article in foreign]
            leads = [*self.leads, *(lead for article in abroad for lead in article)]
            found, answered = edit_findings(subject.entity, leads, self.weighed, editor)
            unread -= sum(map(answered.issuperset, abroad))
            is_edited = bool(answered) and answered.issuperset(leads)
        with service.database.read() as connection:
            made = dismissals.of(connection, subject.key)
        dismissed = [one for one in made if one.applies_to(subject.description)]
        kept = [one for one in found if not any(made.covers(one) for made in dismissed)]
        return Judgement(worth_listing(kept), dismissed, unread, is_edited)
