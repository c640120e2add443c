"""Screening a list, a followed name's findings, dismissals and reports."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, File, Form, Request, Response, UploadFile
from pydantic import BaseModel

from newstext import Kind, Problem
from timelines.errors import NotFound
from timelines.formats import screenings
from timelines.formats.screenings import ScreeningFormat
from timelines.names import catalog
from timelines.operations import reporting
from timelines.reading.research import MOST_NAMES
from timelines.runtime.screenings import Run, Runs
from timelines.screening import dismissing, listing, verdicts
from timelines.screening.listing import NameList
from timelines.screening.subjects import MOST_SUBJECTS, described
from timelines.screening.verdicts import VERDICTS, Docket
from timelines.web.access import owner_only
from timelines.web.api.sending import as_file, as_report
from timelines.web.context import COSTLY, LONG, Offset, TheEntity, TheService
from timelines.web.rendering import go_to, render
from timelines.writing.editor.choice import chosen

PAGE, MOST_TAGS = 100, 100
# A short list is ready within so many seconds, and needs no page of progress.
PATIENCE = 4

router = APIRouter()
OWNED = [Depends(owner_only)]

Field = Annotated[str, Form()]
Upload = Annotated[UploadFile | None, File()]

_WORDS: dict[str, Any] = {"labels": VERDICTS, "reasons": dismissing.REASONS, "said": screenings}


class Dismissing(BaseModel):
    """A subject as it was screened, and one of its findings. With no reason, it is restored."""

    name: str
    kind: Kind
    description: str = ""
    alias: list[str] = []
    finding: str
    reason: dismissing.Reason | None = None
    note: str = ""
    back: str = "/screen"


def _list(service: TheService, id: str) -> NameList:
    return listing.find_list(service, id)


TheList = Annotated[NameList, Depends(_list)]


@router.get("/entities/{slug}/findings", dependencies=COSTLY)
def findings_page(request: Request, service: TheService, tracked: TheEntity) -> Response:
    screening = verdicts.screen_briefly(service, tracked)
    return render(request, "findings.html", tracked=tracked, screening=screening, **_WORDS)


@router.get("/screen", dependencies=OWNED)
def screen_page(request: Request, service: TheService) -> Response:
    return _form(request, service)


@router.post("/screen")
def start(
    request: Request, service: TheService, names: Field = "", tag: Field = "", file: Upload = None
) -> Response:
    files = [("The typed names", names.encode())] if names.strip() else []
    files += [(file.filename, file.file.read())] if file and file.filename else []
    try:
        return go_to(f"/screen/{listing.keep_list(service, files, tag).id}")
    except Problem as problem:
        return _form(request, service, names, str(problem))


@router.post("/screen/dismissals", dependencies=LONG)
def dismiss(service: TheService, form: Annotated[Dismissing, Form()]) -> Response:
    subject = described(form.name, form.kind, form.description, form.alias)
    if not form.reason:
        with suppress(NotFound):  # the form was sent twice
            dismissing.restore(service, subject, form.finding)
        return go_to(form.back, "The finding counts again.")
    try:
        dismissing.dismiss(service, subject, form.finding, form.reason, form.note)
    except NotFound:
        return go_to(form.back, "That finding has changed since the page was made. Screen again.")
    return go_to(form.back, "The finding is dismissed.")


@router.get("/screen/{id}", dependencies=OWNED)
def list_page(
    request: Request, service: TheService, names: TheList, offset: Offset = 0
) -> Response:
    run = _run(request, names)
    screening = run.docket.conclude(service) if run.docket and run.idle.is_set() else None
    order = list(VERDICTS)
    ranked = sorted(screening.subjects, key=lambda s: order.index(s.verdict)) if screening else []
    offset = min(offset, max(len(ranked) - 1, 0) // PAGE * PAGE)
    return render(
        request,
        "screened.html",
        names=names,
        run=run,
        screening=screening,
        shown=ranked[offset : offset + PAGE],
        pages={"offset": offset, "size": PAGE, "total": len(ranked)},
        editor=chosen(service),
        may_report=len(ranked) <= MOST_NAMES,
        **_WORDS,
    )


@router.post("/screen/{id}/again")
def screen_again(request: Request, names: TheList) -> Response:
    _runs(request).of(names, afresh=True)
    return go_to(f"/screen/{names.id}")


@router.post("/screen/{id}/editor")
def ask_editor(
    request: Request, service: TheService, names: TheList, report: Field = ""
) -> Response:
    _run(request, names)
    _runs(request).ask_editor(names, for_report=bool(report))
    queued = "" if chosen(service).is_live else "The requests wait for `timelines editor export`."
    return go_to(f"/screen/{names.id}{'/report' * bool(report)}", queued)


@router.get("/screen/{id}/file", dependencies=OWNED + COSTLY)
def download(
    request: Request, service: TheService, names: TheList, format: ScreeningFormat = "xlsx"
) -> Response:
    if not (docket := _docket(request, names)):
        return go_to(f"/screen/{names.id}")
    return as_file(docket.conclude(service), "screening", format)


@router.get("/screen/{id}/report", dependencies=OWNED + COSTLY)
def report_page(request: Request, service: TheService, names: TheList) -> Response:
    return _report_page(request, service, names)


@router.post("/screen/{id}/report", dependencies=LONG)
def download_report(
    request: Request, service: TheService, names: TheList, template: Upload = None
) -> Response:
    if not (docket := _docket(request, names)):
        return go_to(f"/screen/{names.id}/report")
    content = template.file.read() if template and template.filename else None
    try:
        return as_report(reporting.write_up(service, docket), content)
    except Problem as problem:
        return _report_page(request, service, names, str(problem))


def _form(request: Request, service: TheService, typed: str = "", error: str = "") -> Response:
    shown = {"tags": catalog.common_tags(service, MOST_TAGS), "kept": listing.kept_lists(service)}
    status = 422 if error else 200
    return render(
        request, "screen.html", status, typed=typed, error=error, most=MOST_SUBJECTS, **shown
    )


def _report_page(
    request: Request, service: TheService, names: NameList, error: str = ""
) -> Response:
    run = _run(request, names)
    memo = reporting.write_up(service, run.docket) if run.docket and run.idle.is_set() else None
    shown = {"names": names, "run": run, "memo": memo, "editor": chosen(service), **_WORDS}
    return render(request, "report.html", 422 if error else 200, error=error, **shown)


def _runs(request: Request) -> Runs:
    runs: Runs = request.app.state.screenings
    return runs


def _run(request: Request, names: NameList) -> Run:
    run = _runs(request).of(names)
    if not run.docket:
        run.idle.wait(PATIENCE)
    return run


def _docket(request: Request, names: NameList) -> Docket | None:
    return _run(request, names).docket
