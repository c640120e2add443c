"""Timelines, their entries and the corrections to them."""

import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from summarize import Entry
from timelines import formats
from timelines.desk import correcting
from timelines.web.api.shapes import Input, Line, Named, Page, ThePage
from timelines.web.context import COSTLY, Id, Site, TheEntity, TheService, TheView

router = APIRouter(prefix="/entities/{slug}", tags=["Timelines"])


class Timeline(BaseModel):
    entity: Named
    version: int = Field(description="Grows with each change to the standing timeline.")
    entries: list[Entry]


class NewCorrection(Input):
    entry: Line = Field(description="The entry's id.")
    action: correcting.Action
    text: Line = Field("", description="The new wording, for `reword`.")


class Correction(BaseModel):
    id: int
    action: correcting.Action
    day: datetime.date
    sentence: str = Field(description="The source sentence that it attaches to.")
    text: str


@router.get(
    "/timeline",
    response_model=Timeline,
    responses={200: {"content": {media: {} for media in formats.MEDIA_TYPES.values()}}},
)
def get_timeline(
    service: TheService,
    tracked: TheEntity,
    view: TheView,
    site: Site,
    format: Annotated[formats.Format, Query(description="The schema is that of `json`.")] = "json",
) -> Response:
    """Oldest first. With no length and no period, it is the standing timeline."""
    timeline = view.of(service, tracked)
    if format == "json":
        return JSONResponse(timeline.to_json())
    text = formats.render(timeline, format, link=f"{site}/entities/{tracked.slug}")
    return Response(text, media_type=formats.MEDIA_TYPES[format])


@router.get("/entries/{entry}", dependencies=COSTLY)
def get_entry(service: TheService, tracked: TheEntity, entry: str) -> Entry:
    """An entry of the standing timeline or of a view, or one that was announced."""
    return correcting.find_entry(service, tracked, entry)


@router.get("/corrections")
def list_corrections(service: TheService, tracked: TheEntity, paging: ThePage) -> Page[Correction]:
    made = correcting.corrections_of(service, tracked)
    return paging.cut([Correction(id=id, **vars(one)) for id, one in made.items()])


@router.post("/corrections", status_code=201, dependencies=COSTLY)
def add_correction(service: TheService, tracked: TheEntity, new: NewCorrection) -> Correction:
    """Hide, pin or reword an entry. It has acted when the reply comes."""
    entry = correcting.find_entry(service, tracked, new.entry)
    made = correcting.correct_entry(service, tracked, entry, new.action, new.text)
    text = new.text if new.action == "reword" else entry.text
    sentence = entry.sources[0].sentence
    return Correction(id=made, action=new.action, day=entry.date, sentence=sentence, text=text)


@router.delete("/corrections/{correction}", status_code=204, dependencies=COSTLY)
def undo_correction(service: TheService, tracked: TheEntity, correction: Id) -> None:
    correcting.undo(service, tracked, correction)
