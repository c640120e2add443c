"""Gives each subject its findings and its verdict."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial
from typing import Any, Literal, Self

from newstext.plurals import counted
from summarize.adverse.findings import Finding
from summarize.adverse.quoting import still_open
from summarize.editor.editing import Editor
from timelines.reading.basis import Basis, Grounds, basis_of
from timelines.screening.gathering import Progress, gather, gather_among, no_progress
from timelines.screening.judging import Case, Judgement
from timelines.screening.subjects import Given, Subject, subjects_from
from timelines.service import Service
from timelines.store.archive.extent import Extent
from timelines.store.names.entities import Tracked
from timelines.store.screening import sightings
from timelines.store.screening.dismissals import Dismissal
from timelines.writing.editor.consulting import Consulted, Spending, consult

Verdict = Literal["adverse", "review", "nothing-adverse", "no-coverage"]

VERDICTS: dict[Verdict, str] = {
    "adverse": "Adverse",
    "review": "Review",
    "nothing-adverse": "Nothing adverse",
    "no-coverage": "Not in the archive",
}
# With more than this share of the archive still queued, nobody can be called clear of it.
BACKLOG = 0.01
READ_FOR_A_PAGE = 1000  # articles


@dataclass(frozen=True)
class Screened:
    """`why` gives the verdict's cause in a sentence. `named` has the articles that name it.

    `is_cut` says that it has more suspect sentences than were read closely, and `is_edited`
    that an editor has read the rest.
    """

    subject: Subject
    verdict: Verdict
    why: str
    named: Extent
    unread: int
    findings: list[Finding]
    dismissed: list[Dismissal]
    is_cut: bool
    is_edited: bool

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
            "cut": self.is_cut,
            "edited": self.is_edited,
            "findings": [one.to_json() for one in self.findings],
            "dismissed": [one.to_json() for one in self.dismissed],
        }


@dataclass(frozen=True)
class Screening:
    """The subjects, in the order in which they were given.

    `unanswered` is the estimate for any requests that an editor has yet to answer.
    """

    subjects: list[Screened]
    basis: Basis
    made: datetime
    unanswered: str = ""

    def awaiting(self, consulted: Consulted[Any]) -> Self:
        return replace(self, unanswered=consulted.estimate if consulted.waiting else "")

    def to_json(self) -> dict[str, Any]:
        return {
            "subjects": [one.to_json() for one in self.subjects],
            "basis": self.basis.to_json(),
            "made": self.made.isoformat(),
            "unanswered": self.unanswered,
        }


@dataclass(frozen=True)
class Docket:
    """Subjects that have been read, and await their verdicts."""

    cases: list[Case]
    basis: Basis
    made: datetime

    def decide(self, service: Service, editor: Editor | None) -> Screening:
        subjects = [_screened(one, one.judge(service, editor), self.basis) for one in self.cases]
        return Screening(subjects, self.basis, self.made)

    def conclude(
        self,
        service: Service,
        spending: Spending = "nothing",
        before_sending: Callable[[str], None] = lambda notice: None,
    ) -> Screening:
        consulted = consult(service, partial(self.decide, service), spending, before_sending)
        return consulted.result.awaiting(consulted)


def screen(
    service: Service,
    names: Iterable[Given] | str,
    *,
    spending: Spending = "nothing",
    before_sending: Callable[[str], None] = lambda notice: None,
    progress: Progress = no_progress,
) -> Screening:
    """Give each name a verdict, from every stored article. It need not be followed.

    An editor's stored answers are always used. It is asked only with `spending`.
    """
    return prepare(service, names, progress).conclude(service, spending, before_sending)


def screen_briefly(service: Service, tracked: Tracked) -> Screening:
    """For a page that somebody waits for. Each call reads on where the last one stopped."""
    return prepare(service, [tracked], no_progress, READ_FOR_A_PAGE).conclude(service)


def prepare(
    service: Service, names: Iterable[Given] | str, progress: Progress, most: int | None = None
) -> Docket:
    subjects = subjects_from(service, [names] if isinstance(names, str) else names)
    basis, cases = basis_of(service, ask_broker=True), []
    for done, gathered in enumerate(gather(service, subjects, progress, most), 1):
        cases.append(Case.of(service, gathered))
        progress("Judging names", done, len(subjects))
    return Docket(cases, basis, service.clock())


def findings_of(
    service: Service, tracked: Tracked, since: date | None = None, until: date | None = None
) -> list[Finding]:
    """The sure findings in a followed name's articles of a period, the latest first."""
    with service.database.read() as connection:
        ids = sightings.of_period(connection, tracked.id, since, until)
    return findings_among(service, tracked, ids)


def findings_among(service: Service, tracked: Tracked, ids: Iterable[int]) -> list[Finding]:
    case = Case.of(service, gather_among(service, Subject.of(tracked), ids))
    judgement = consult(service, partial(case.judge, service)).result
    return [one for one in judgement.findings if one.is_sure]


def _screened(case: Case, judgement: Judgement, basis: Basis) -> Screened:
    findings, dismissed, unread, is_edited = judgement
    verdict, why = _verdict(findings, unread, case, basis)
    if unreached := case.gathered.unreached:
        why += f" Not read yet: {counted(unreached, 'earlier article')}. Reload to read on."
    if dismissed:
        why += f" The user has dismissed {counted(len(dismissed), 'finding')}."
    subject, named = case.gathered.subject, case.gathered.extent
    read = case.is_cut, is_edited
    return Screened(subject, verdict, why, named, unread, findings, dismissed, *read)


def _verdict(
    findings: Sequence[Finding], unread: int, case: Case, basis: Basis
) -> tuple[Verdict, str]:
    gathered = case.gathered
    open_ones = still_open(findings)
    if sure := [one for one in open_ones if one.is_sure]:
        risks = dict.fromkeys(one.risk.replace("-", " ") for one in sure)
        return "adverse", f"The archive has adverse reports: {', '.join(risks)}."
    if len(open_ones) == len(findings) > 0:
        return "review", "A report may count against this name, and needs to be read."
    if findings:
        return "review", "The archive tells of an accusation, and that this name was cleared."
    if unread:
        return "review", f"{counted(unread, 'article')} with this name could not be read."
    if gathered.unreached:
        return "review", "Nothing adverse has been found so far."
    if case.is_cut:
        return "review", "There are more suspect sentences than could be read closely."
    if basis.waiting > BACKLOG * basis.articles:
        return "review", f"{counted(basis.waiting, 'queued article')} could not be read yet."
    if not gathered.articles:
        return "no-coverage", "No stored article has this name, so nothing is known either way."
    named = counted(gathered.articles, "article")
    return "nothing-adverse", f"Nothing adverse was found in the {named} with this name."
