"""Timelines, their entries and the corrections to them."""

import datetime

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from summarize import Entry
from summarize.selection.corrections import Action
from timelines.desk import adding, correcting, research
from timelines.names import Tracked
from timelines.service import Service
from timelines.web.api.sending import FORMATS, TheSending
from timelines.web.api.shapes import Input, Line, Named, Page, ThePage
from timelines.web.context import COSTLY, Id, Site, TheEntity, TheService
from timelines.web.viewing import TheView

router = APIRouter(prefix="/entities/{slug}", tags=["Timelines"])


class Timeline(BaseModel):
    entity: Named
    version: int = Field(description="Grows with each change to the standing timeline.")
    entries: list[Entry]


class NewCorrection(Input):
    entry: Line = Field(description="The entry's id.")
    action: correcting.Action
    text: Line = Field("", description="The new wording, for `reword`.")
    to: datetime.date | None = Field(None, description="The new date, for `move`.")


class NewEntry(Input):
    date: datetime.date
    url: Line = Field(description="The address of its source.")
    sentence: Line = Field("", description="A sentence of that article, if it is stored.")
    text: Line = Field("", description="Without it, the sentence is the entry's text.")


class Correction(BaseModel):
    id: int
    action: Action
    day: datetime.date
    sentence: str = Field(description="The source sentence that it attaches to.")
    text: str
    to: datetime.date | None = None
    lapsed: bool = Field(False, description="No article reports its event any more.")
    displaced: list[Entry] = Field([], description="On making it: what left the timeline for it.")


@router.get("/timeline", response_model=Timeline, responses=FORMATS)
def get_timeline(
    service: TheService, tracked: TheEntity, view: TheView, site: Site, sending: TheSending
) -> Response:
    """Oldest first. With no length, period or narrowing, it is the standing timeline."""
    dossier = research.look(service, tracked, view)
    if sending.needs_details:
        dossier = research.detailed(service, tracked, dossier)
    return sending.one(dossier, link=f"{site}/entities/{tracked.slug}")


@router.get("/entries/{entry}", dependencies=COSTLY)
def get_entry(service: TheService, tracked: TheEntity, entry: str) -> Entry:
    """The event that has, or ever had, this id. A hidden one has the mark `hidden`."""
    return correcting.find_entry(service, tracked, entry)


@router.get("/corrections")
def list_corrections(service: TheService, tracked: TheEntity, paging: ThePage) -> Page[Correction]:
    return paging.cut(list(_corrections(service, tracked).values()))


@router.post("/corrections", status_code=201, dependencies=COSTLY)
def add_correction(service: TheService, tracked: TheEntity, new: NewCorrection) -> Correction:
    """Hide, pin, reword or move an entry. It has acted when the reply comes."""
    entry = correcting.find_entry(service, tracked, new.entry)
    with correcting.watched(service, tracked) as effect:
        made = correcting.correct_entry(service, tracked, entry, new.action, new.text, new.to)
    return _corrections(service, tracked)[made].model_copy(update=vars(effect))


@router.post("/entries", status_code=201, dependencies=COSTLY)
def add_entry(service: TheService, tracked: TheEntity, new: NewEntry) -> Correction:
    """Add an entry of your own. Undoing the correction deletes it."""
    with correcting.watched(service, tracked) as effect:
        made = adding.add_entry(service, tracked, new.date, new.text, new.url, new.sentence)
    return _corrections(service, tracked)[made].model_copy(update=vars(effect))


def _corrections(service: Service, tracked: Tracked) -> dict[int, Correction]:
    made = correcting.made_to(service, tracked, [])
    return {
        id: Correction(id=id, lapsed=id in made.lapsed, **vars(one))
        for id, one in made.corrections.items()
    }


@router.delete("/corrections/{correction}", status_code=204, dependencies=COSTLY)
def undo_correction(service: TheService, tracked: TheEntity, correction: Id) -> None:
    correcting.undo(service, tracked, correction)
