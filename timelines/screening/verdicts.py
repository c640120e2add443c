"""Gives each subject its findings and its verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

from newstext.plurals import counted
from summarize.adverse.findings import Finding
from summarize.adverse.quoting import quote_findings, weigh, worth_listing
from summarize.adverse.shortlist import Lead
from timelines.reading.basis import Basis, Grounds, basis_of
from timelines.screening.gathering import Gathered, Progress, gather, gather_among
from timelines.screening.subjects import Given, Subject, subjects_from
from timelines.service import Service
from timelines.store.archive.extent import Extent
from timelines.store.names.entities import Tracked
from timelines.store.screening import dismissals, sightings
from timelines.store.screening.dismissals import Dismissal

Verdict = Literal["adverse", "review", "nothing-adverse", "no-coverage"]

VERDICTS: dict[Verdict, str] = {
    "adverse": "Adverse",
    "review": "Review",
    "nothing-adverse": "Nothing adverse",
    "no-coverage": "Not in the archive",
}
# With more than this share of the archive still queued, nobody can be called clear of it.
BACKLOG = 0.01


@dataclass(frozen=True)
class Screened:
    """`why` gives the verdict's cause in a sentence. `named` has the articles that name it."""

    subject: Subject
    verdict: Verdict
    why: str
    named: Extent
    unread: int
    findings: list[Finding]
    dismissed: list[Dismissal]

    @property
    def name(self) -> str:
        return self.subject.name

    @property
    def articles(self) -> int:
        return self.named.articles

    @property
    def gravest(self) -> Finding | None:
        return max(self.findings, key=lambda one: (one.is_sure, one.gravity), default=None)

    def grounds(self, basis: Basis) -> Grounds:
        return Grounds(basis, self.named, self.unread)

    def to_json(self) -> dict[str, Any]:
        tracked, first, last = self.subject.tracked, self.named.first, self.named.last
        return {
            "name": self.name,
            "kind": self.subject.entity.kind,
            "slug": tracked.slug if tracked else "",
            "verdict": self.verdict,
            "why": self.why,
            "articles": self.articles,
            "outlets": self.named.outlets,
            "first": first and first.isoformat(),
            "last": last and last.isoformat(),
            "unread": self.unread,
            "findings": [one.to_json() for one in self.findings],
            "dismissed": [one.to_json() for one in self.dismissed],
        }


@dataclass(frozen=True)
class Screening:
    """The subjects, in the order in which they were given."""

    subjects: list[Screened]
    basis: Basis
    made: datetime

    def to_json(self) -> dict[str, Any]:
        subjects = [one.to_json() for one in self.subjects]
        return {"subjects": subjects, "basis": self.basis.to_json(), "made": self.made.isoformat()}


def screen(
    service: Service,
    names: Iterable[Given] | str,
    *,
    consult: bool = False,
    progress: Progress = lambda step, done, total: None,
) -> Screening:
    """Give each name a verdict, from every stored article. It need not be followed."""
    subjects = subjects_from(service, [names] if isinstance(names, str) else names)
    basis, screened = basis_of(service), []
    with service.database.read() as connection:
        dismissed = dismissals.of(connection, {one.key for one in subjects})
    for done, gathered in enumerate(gather(service, subjects, progress)):
        progress("Judging names", done, len(subjects))
        screened.append(_screened(service, gathered, dismissed[gathered.subject.key], basis))
    return Screening(screened, basis, service.clock())


def findings_of(
    service: Service, tracked: Tracked, since: date | None = None, until: date | None = None
) -> list[Finding]:
    """The sure findings in a followed name's articles of a period, the latest first."""
    with service.database.read() as connection:
        ids = sightings.of_period(connection, tracked.id, since, until)
    return [one for one in findings_among(service, tracked, ids) if one.is_sure]


def findings_among(service: Service, tracked: Tracked, ids: Iterable[int]) -> list[Finding]:
    subject = Subject(tracked.name, tracked.entity, tracked)
    with service.database.read() as connection:
        dismissed = dismissals.of(connection, [subject.key])[subject.key]
    leads, _ = gather_among(service, subject, ids).pile.shortlist()
    return _findings(service, subject, leads, dismissed)


def _findings(
    service: Service, subject: Subject, leads: Sequence[Lead], dismissed: Sequence[Dismissal]
) -> list[Finding]:
    if not leads:  # and so no model is loaded
        return []
    found = quote_findings(weigh(subject.entity, leads, service.assessor), service.assessor)
    return worth_listing([one for one in found if not any(d.covers(one) for d in dismissed)])


def _screened(
    service: Service, gathered: Gathered, dismissed: list[Dismissal], basis: Basis
) -> Screened:
    subject, (leads, is_cut) = gathered.subject, gathered.pile.shortlist()
    dismissed = [one for one in dismissed if one.applies_to(subject.description)]
    findings = _findings(service, subject, leads, dismissed)
    verdict, why = _verdict(findings, gathered, basis, is_cut)
    if dismissed:
        why += f" The user has dismissed {counted(len(dismissed), 'finding')}."
    return Screened(subject, verdict, why, gathered.extent, gathered.unread, findings, dismissed)


def _verdict(
    findings: Sequence[Finding], gathered: Gathered, basis: Basis, is_cut: bool
) -> tuple[Verdict, str]:
    open_ones = [one for one in findings if one.standing != "cleared"]
    if sure := [one for one in open_ones if one.is_sure]:
        risks = dict.fromkeys(one.risk.replace("-", " ") for one in sure)
        return "adverse", f"The archive has adverse reports: {', '.join(risks)}."
    if open_ones:
        return "review", "A report may count against this name, and needs to be read."
    if findings:
        return "review", "The archive tells of an accusation of which this name was cleared."
    if gathered.unread:
        return "review", f"{counted(gathered.unread, 'article')} with this name could not be read."
    if is_cut:
        return "review", "There are more suspect sentences than could be read closely."
    if basis.waiting > BACKLOG * basis.articles:
        return "review", f"{counted(basis.waiting, 'queued article')} could not be read yet."
    if not gathered.articles:
        return "no-coverage", "No stored article has this name, so nothing is known either way."
    named = counted(gathered.articles, "article")
    return "nothing-adverse", f"Nothing adverse was found in the {named} with this name."
