"""Sends timelines in the format that a program asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.responses import JSONResponse

from timelines.formats import files
from timelines.formats.files import STATING_GROUNDS, FileFormat
from timelines.formats.result_files import Result, result_bytes
from timelines.operations.reporting import Memo
from timelines.reading.dossiers import Dossier
from timelines.web.api.shapes import MAX_PAGE, Paging
from timelines.web.context import Offset

FORMATS: dict[int | str, dict[str, Any]] = {
    200: {"content": {media: {} for media in files.MEDIA_TYPES.values()}}
}


@dataclass(frozen=True)
class Sending:
    request: Request
    format: Annotated[
        FileFormat, Query(description="The reply's format. Only `json` has fields.")
    ] = "json"
    details: Annotated[bool, Query(description="Whether to add `more`, `note` and `evidence`.")] = (
        False
    )
    download: Annotated[
        bool, Query(description="Whether to send a file. A CSV then suits Excel.")
    ] = False
    limit: Annotated[
        int | None,
        Query(ge=1, le=MAX_PAGE, description="The most entries on a page. Without it, all."),
    ] = None
    offset: Offset = 0

    @property
    def needs_details(self) -> bool:
        return self.details or self.download or self.format in STATING_GROUNDS

    @property
    def end(self) -> int | None:
        return self.limit and self.offset + self.limit

    def one(self, dossier: Dossier, link: str = "") -> Response:
        total, paged = len(dossier.entries), {}
        if self.limit or self.offset:
            page = Paging(self.request, self.limit or total, self.offset).cut(dossier.entries)
            dossier = replace(dossier, entries=page.items)
            paged = {"total": None if dossier.unread else total, "next": page.next}
        if self.format == "json" and not self.download:
            return JSONResponse(self._json(dossier) | paged)
        return self._file([dossier], link)

    def several(self, dossiers: Sequence[Dossier]) -> Response:
        if self.format == "json" and not self.download:
            return JSONResponse({"timelines": list(map(self._json, dossiers))})
        return self._file(dossiers, "")

    def _json(self, dossier: Dossier) -> dict[str, Any]:
        return dossier.to_json() | (dossier.details() if self.details else {})

    def _file(self, dossiers: Sequence[Dossier], link: str) -> Response:
        format, media = self.format, files.MEDIA_TYPES[self.format]
        if not self.download and format != "docx" and format != "xlsx":
            return Response(files.as_text(dossiers, format, link), media_type=media)
        name = "_".join(dossier.slug for dossier in dossiers)[:120]
        return _attached(files.as_bytes(dossiers, format, link), name, format)


def as_file(
    result: Result, name: str, format: FileFormat, template: bytes | None = None
) -> Response:
    return _attached(result_bytes(result, format, template), name, format)


def as_report(memo: Memo, template: bytes | None = None) -> Response:
    keys = (profile.screened.subject.key for profile in memo.profiles)
    return as_file(
        memo, "_".join(key for key in keys if key.isascii())[:120] or "report", "docx", template
    )


def _attached(content: bytes, name: str, format: FileFormat) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}{files.ENDINGS[format]}"'}
    return Response(content, 200, headers, files.MEDIA_TYPES[format])


TheSending = Annotated[Sending, Depends()]
