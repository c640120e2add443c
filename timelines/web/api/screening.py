"""Screening names, dismissing findings, and reports."""

from datetime import date, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse
from pydantic import Base64Bytes, Field

from newstext import Kind
from summarize.adverse.findings import Finding
from timelines.formats import files
from timelines.formats.screenings import ScreeningFormat
from timelines.operations import reporting
from timelines.reading.basis import Basis
from timelines.screening import dismissing, verdicts
from timelines.screening.subjects import MOST_SUBJECTS, Given, described, tagged
from timelines.web.api import shapes
from timelines.web.api.sending import as_file, as_report
from timelines.web.api.shapes import Input, Line, Lines, Shape
from timelines.web.context import COSTLY, LONG, Tag, TheService

router = APIRouter(tags=["Screening"])

Names = Annotated[list[str], Query(default_factory=list, description="A name, followed or not.")]
Format = Annotated[
    ScreeningFormat, Query(description="The reply's format. Only `json` has fields.")
]


def _sent_as(*formats: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {files.MEDIA_TYPES[format]: {} for format in formats}}}


_SCREENING, _REPORT = _sent_as("text", "csv", "xlsx", "docx"), _sent_as("docx")


shapes.described(Finding, Basis)


class Dismissal(Shape):
    """A finding that a user has set aside."""

    finding: Finding
    """The finding, as it was then."""
    reason: dismissing.Reason
    """Whether it is about somebody else, or does not count against the subject."""
    note: str
    """What the user wrote."""
    at: datetime
    """When it was dismissed."""
    description: str
    """The description under which the subject was screened, if it is not followed."""


class Screened(Shape):
    """What was found of one subject."""

    name: str
    """Its name, as it was given."""
    kind: Kind
    """What it was taken for."""
    slug: str
    """Its slug if it is followed, and otherwise empty."""
    verdict: verdicts.Verdict
    """`review` means doubt. `no-coverage` means that no stored article has the name."""
    why: str
    """The verdict's cause, for a person to read."""
    articles: int
    """How many stored articles have the name."""
    outlets: int
    """How many outlets they are from."""
    first: date | None
    """The day on which the earliest of them was published."""
    last: date | None
    """The day on which the latest was published."""
    unread: int
    """How many of them could not be read."""
    cut: bool
    """Whether it has more suspect sentences than were read closely."""
    edited: bool
    """Whether an editor has read those that were."""
    findings: list[Finding]
    """What counts against it, the latest first."""
    dismissed: list[Dismissal]
    """What users have set aside."""


class Screening(Shape):
    """The verdicts on some names."""

    subjects: list[Screened]
    """One for each name, in the order given."""
    basis: Basis
    """The archive that was searched."""
    made: datetime
    """When it was searched."""
    unanswered: str
    """The size of the requests that an editor has yet to answer. It is empty if none waits."""


class Subject(Input):
    """A name to screen, with what tells it from its namesakes."""

    name: Line
    """The name, or the slug of a followed one."""
    kind: Kind | None = None
    """Without it, the kind is read from the articles."""
    description: Line = ""
    """Who is meant, in a sentence or two."""
    aliases: Lines = Field(default_factory=list)
    """Its other names."""

    @property
    def given(self) -> Given:
        return described(self.name, self.kind, self.description, self.aliases)


class ToScreen(Input):
    """The names to screen."""

    names: list[Subject | Line] = Field(default_factory=list, max_length=MOST_SUBJECTS)
    """Each is a name, or an object that says more."""
    tag: Line = ""
    """Adds the followed names with this tag."""
    ask_editor: bool = False
    """Whether to queue requests for the editor. Ask again until `unanswered` is empty."""

    def given(self, service: TheService) -> list[Given]:
        named = [one if isinstance(one, str) else one.given for one in self.names]
        return [*named, *tagged(service, self.tag)]


class ToReport(ToScreen):
    """The names to report on."""

    template: Base64Bytes | None = None
    """A Word file in Base64, whose look and text the report takes."""


class ToDismiss(Subject):
    """A subject as it was screened, and one of its findings."""

    finding: Line
    """The finding's `id`."""
    reason: dismissing.Reason
    """Whether it is about somebody else, or does not count against the subject."""
    note: Line = ""
    """Why. Documents show it."""


@router.get("/screen", response_model=Screening, responses=_SCREENING, dependencies=COSTLY)
def get_screening(
    service: TheService, name: Names, tag: Tag = "", format: Format = "json"
) -> Response:
    """Screens a few names. It uses an editor's stored answers, and asks for no more."""
    return _sent(verdicts.screen(service, [*name, *tagged(service, tag)]), format)


@router.post("/screen", response_model=Screening, responses=_SCREENING, dependencies=LONG)
def screen_list(service: TheService, asked: ToScreen, format: Format = "json") -> Response:
    """Screens up to 1,000 names. The reply comes when all are read, which may take minutes."""
    given = asked.given(service)
    screening = verdicts.screen(service, given, spending="queue" if asked.ask_editor else "nothing")
    return _sent(screening, format)


@router.get("/report", response_class=Response, responses=_REPORT, dependencies=COSTLY)
def get_report(service: TheService, name: Names) -> Response:
    """Writes a Word document on some names, with an editor's stored answers."""
    return as_report(reporting.report(service, name))


@router.post("/report", response_class=Response, responses=_REPORT, dependencies=LONG)
def write_report(service: TheService, asked: ToReport) -> Response:
    """Writes that document, on a template if given. Its `Unanswered` header is as `unanswered`."""
    given = asked.given(service)
    memo = reporting.report(service, given, spending="queue" if asked.ask_editor else "nothing")
    response = as_report(memo, asked.template)
    response.headers["Unanswered"] = memo.screening.unanswered
    return response


@router.post("/dismissals", response_model=Dismissal, dependencies=LONG)
def dismiss_finding(service: TheService, asked: ToDismiss) -> Response:
    """Sets a finding aside for good. Further reports of it stay dismissed."""
    made = dismissing.dismiss(service, asked.given, asked.finding, asked.reason, asked.note)
    return JSONResponse(made.to_json())


@router.delete("/dismissals", status_code=204)
def restore_finding(
    service: TheService,
    name: Annotated[str, Query(description="The subject's name or slug.")],
    finding: Annotated[str, Query(description="The `id` of the dismissed finding.")],
) -> None:
    """Lets a dismissed finding count again."""
    dismissing.restore(service, name, finding)


def _sent(screening: verdicts.Screening, format: ScreeningFormat) -> Response:
    if format == "json":
        return JSONResponse(screening.to_json())
    return as_file(screening, "screening", format)
