"""Uploading an archive."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, File, Form, Request, Response, UploadFile

from ingest.files import FileReader
from newstext import Problem
from timelines.crawl import lists
from timelines.operations import importing
from timelines.runtime import uploads
from timelines.service import Service
from timelines.web.access import owner_only
from timelines.web.context import Id, TheService
from timelines.web.guard import UPLOAD_PATH
from timelines.web.rendering import go_to, render

IMPORTS_SHOWN = 50

router = APIRouter(prefix=UPLOAD_PATH, dependencies=[Depends(owner_only)])


@router.get("")
def import_page(request: Request, service: TheService) -> Response:
    return _page(request, service)


@router.post("")
def upload(
    request: Request,
    service: TheService,
    files: Annotated[list[UploadFile], File(default_factory=list)],
    order: Annotated[Literal["", "day", "month"], Form()] = "",
    fetch: Annotated[bool, Form()] = False,
) -> Response:
    reader = FileReader(order == "day" if order else None, None, service.settings.extractor, fetch)
    chosen = [(file.filename, file.file) for file in files if file.filename]
    try:
        uploads.start(service, chosen, reader, request.app.state.stop)
    except Problem as problem:
        return _page(request, service, str(problem))
    return go_to(UPLOAD_PATH)


@router.post("/{number}/undo")
def undo_import(service: TheService, number: Id) -> Response:
    return go_to(UPLOAD_PATH, f"The import is undone. {importing.undo(service, number)}")


def _page(request: Request, service: Service, error: str = "") -> Response:
    latest = uploads.latest(service)
    shown = {
        "uploads": latest,
        "fetched": {
            id: list(filter(None, (lists.fetching(service, name) for name in upload.lists)))
            for id, upload in latest.items()
        },
        "imports": importing.listed(service, IMPORTS_SHOWN),
    }
    return render(request, "import.html", 422 if error else 200, error=error, **shown)
