"""A report on some subjects: their findings, timelines and connections, each under a summary."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from newstext import Problem
from newstext.plurals import counted
from summarize import Limits, select
from summarize.adverse.summary import SummaryLine, sum_up
from summarize.editor.editing import Editor
from summarize.editor.requests import Request
from summarize.pipeline import read_days
from timelines.names import catalog
from timelines.reading import research
from timelines.reading.dossiers import Dossier
from timelines.reading.narrowing import View
from timelines.screening.gathering import latest_articles, no_progress
from timelines.screening.subjects import Given, Subject
from timelines.screening.verdicts import Docket, Screened, Screening, prepare
from timelines.searching import connections
from timelines.searching.connections import Connection
from timelines.service import Service
from timelines.writing.editor.consulting import Spending, consult

MOST_CONNECTIONS = 12
# The timeline of a name that is not followed is written from its latest so many articles.
MOST_ARTICLES = 300


@dataclass(frozen=True)
class Profile:
    """One subject's part of a report. A bare screening has only the first field."""

    screened: Screened
    summary: list[SummaryLine] = field(default_factory=list)
    timeline: Dossier | None = None
    connections: list[Connection] = field(default_factory=list)


@dataclass(frozen=True)
class Memo:
    screening: Screening
    profiles: list[Profile]

    @classmethod
    def of(cls, screening: Screening) -> Self:
        return cls(screening, [Profile(one) for one in screening.subjects])


def report(
    service: Service,
    names: Iterable[Given] | str,
    *,
    spending: Spending = "nothing",
    before_sending: Callable[[str], None] = lambda notice: None,
) -> Memo:
    """Report on some names, followed or not, for `export` to write as a Word document."""
    given = [names] if isinstance(names, str) else list(names)
    _check_count(len(given))
    return write_up(service, prepare(service, given, no_progress), spending, before_sending)


def write_up(
    service: Service,
    docket: Docket,
    spending: Spending = "nothing",
    before_sending: Callable[[str], None] = lambda notice: None,
) -> Memo:
    _check_count(len(docket.cases))
    writers = [_timeline_writer(service, case.gathered.subject) for case in docket.cases]

    def write(editor: Editor | None) -> Memo:
        unanswered: set[str] = set()
        screening = docket.decide(service, editor and _noting(editor, unanswered))
        # A summary rests on the findings, so it is not asked for until they are known.
        summing = None if "findings" in unanswered else editor
        profiles = []
        for one, timeline in zip(screening.subjects, writers, strict=True):
            summary = sum_up(one.subject.entity, one.findings, timeline(None).entries, summing)
            profiles.append(Profile(one, summary, timeline(editor)))
        return Memo(screening, profiles)

    consulted = consult(service, write, spending, before_sending)
    memo = consulted.result
    profiles = [replace(one, connections=_connections(service, one)) for one in memo.profiles]
    return Memo(memo.screening.awaiting(consulted), profiles)


def _check_count(names: int) -> None:
    if not 0 < names <= research.MOST_NAMES:
        raise Problem(f"A report is on 1 to {research.MOST_NAMES} names. `screen` takes more.")


def _noting(editor: Editor, unanswered: set[str]) -> Editor:
    def answer_to(request: Request) -> str | None:
        if (answer := editor.answers(request)) is None:
            unanswered.add(request.name)
        return answer

    return replace(editor, answers=answer_to)


def _timeline_writer(service: Service, subject: Subject) -> Callable[[Editor | None], Dossier]:
    if subject.tracked and not catalog.is_building(service, subject.tracked):
        standing = research.in_detail(service, subject.tracked, View())
        return lambda editor: standing
    articles, now = latest_articles(service, subject, MOST_ARTICLES), service.clock()
    quoted = read_days(articles, subject.entity, service.writer)
    is_cut = len(articles) == MOST_ARTICLES
    cut = f"It is written from the latest {counted(MOST_ARTICLES, 'article')}." * is_cut

    def write(editor: Editor | None) -> Dossier:
        days = quoted.edited(editor)
        entries = select(days, Limits(service.settings.timeline_length, extras=True))
        dossier = Dossier(subject.key, subject.name, 1, now, entries, made=now)
        dossier = research.with_details(service, days, dossier)
        return replace(dossier, note=cut or dossier.note)

    return write


def _connections(service: Service, profile: Profile) -> list[Connection]:
    if not (profile.timeline and profile.timeline.entries):
        return []
    entity = profile.screened.subject.entity
    return connections.among(service, entity, profile.timeline.entries)[:MOST_CONNECTIONS]
