"""Uploading an archive."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, File, Form, Request, Response, UploadFile

from ingest.files import FileReader
from newstext import Problem
from timelines.runtime import uploads
from timelines.web.access import owner_only
from timelines.web.context import TheService
from timelines.web.guard import UPLOAD_PATH
from timelines.web.rendering import go_to, render

router = APIRouter(prefix=UPLOAD_PATH, dependencies=[Depends(owner_only)])


@router.get("")
def import_page(request: Request, service: TheService) -> Response:
    return render(request, "import.html", uploads=uploads.latest(service))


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
        shown = uploads.latest(service)
        return render(request, "import.html", 422, uploads=shown, error=str(problem))
    return go_to(UPLOAD_PATH)
