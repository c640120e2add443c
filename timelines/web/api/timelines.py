"""Timelines, their entries and the corrections to them."""

import datetime
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import Field

from summarize import Entry
from summarize.selection.corrections import Action
from timelines.corrections import adding, correcting
from timelines.formats.files import STATING_GROUNDS
from timelines.names import Tracked
from timelines.reading import research
from timelines.reading.corroboration import Weighing
from timelines.service import Service
from timelines.web import memory
from timelines.web.api.sending import FORMATS, TheSending
from timelines.web.api.shapes import Input, Line, Named, Page, Shape, ThePage, described
from timelines.web.context import COSTLY, Id, Site, TheEntity, TheService
from timelines.web.viewing import TheView

router = APIRouter(prefix="/entities/{slug}", tags=["Timelines"])


described(Entry, Weighing)


class More(Shape):
    """What a timeline leaves out."""

    events: int
    """How many further events are known."""
    days: int
    """How many further days have reports, whose events were not counted."""


@dataclass(frozen=True, kw_only=True)
class Evidence(Weighing):
    """What a reader needs to weigh an entry."""

    changes: list[str]
    """What a user did to the entry: `Added`, `Reworded`, `Moved` or `Pinned`."""


class Timeline(Shape):
    """The events of a name or a query."""

    entity: Named
    """Whose timeline it is. For a query, the name is the query."""
    version: int
    """The standing timeline's version, which grows with each change to it."""
    entries: list[Entry]
    """The entries, oldest first."""
    more: More | None = None
    """What the timeline leaves out. It is there only with `details`."""
    note: str = ""
    """Why the timeline is short, or what a query's rests on. It is there only with `details`."""
    evidence: dict[str, Evidence] = Field({})
    """The evidence for each entry, by the entry's id. It is there only with `details`."""
    total: int | None = 0
    """How many entries all pages have. It is there only with `limit` or `offset`. With `all`, it
    is null while many later days are still unwritten."""
    next: str | None = None
    """The address of the next page. It is there only with `limit` or `offset`."""


class NewCorrection(Input):
    """A change to one entry."""

    entry: Line
    """The entry's id."""
    action: correcting.Action
    """What to do with it. A pinned entry always stays on the timeline."""
    text: Line = ""
    """The new wording, which `reword` needs."""
    to: datetime.date | None = None
    """The new date, which `move` needs."""


class NewEntry(Input):
    """An entry of your own. It needs a `text` or a `sentence`."""

    date: datetime.date
    """The day on which the event happened."""
    url: Line
    """The address of its source."""
    sentence: Line = ""
    """A sentence of that article, exactly as written. The article must be stored."""
    text: Line = ""
    """The entry's wording. Without it, the sentence is used."""


class Correction(Shape):
    """A change that a user made to an entry."""

    id: int
    """Its number, by which it can be undone."""
    action: Action
    """What was done."""
    day: datetime.date
    """The day of the event, before any move."""
    sentence: str
    """The source sentence that the correction is attached to."""
    text: str
    """The new wording for `reword`, and otherwise the wording that the entry then had."""
    to: datetime.date | None = None
    """The new date for `move`, and otherwise null."""
    lapsed: bool = False
    """Whether it has no effect, because no article reports its event any more."""
    displaced: list[Entry] = Field([])
    """The entries that left the timeline to make room. Only the reply to making it has them."""


@router.get("/timeline", response_model=Timeline, responses=FORMATS)
def get_timeline(
    service: TheService, tracked: TheEntity, view: TheView, site: Site, sending: TheSending
) -> Response:
    """Gives a name's timeline. With no length, period or narrowing, it is the standing one."""
    dossier = research.look_at_first(service, tracked, view, sending.end)
    if sending.needs_details:
        dossier = research.detailed(service, tracked, dossier)
    if not (sending.download or sending.format in STATING_GROUNDS):  # those follow the archive
        memory.keep(sending.request)
    return sending.one(dossier, link=f"{site}/entities/{tracked.slug}")


@router.get("/entries/{entry}", dependencies=COSTLY)
def get_entry(
    service: TheService,
    tracked: TheEntity,
    entry: Annotated[str, Path(description="The entry's id.")],
) -> Entry:
    """Gives the event that has, or ever had, this id. A hidden one has the mark `hidden`."""
    return correcting.find_entry(service, tracked, entry)


@router.get("/corrections")
def list_corrections(service: TheService, tracked: TheEntity, paging: ThePage) -> Page[Correction]:
    """Lists the corrections to a name's timeline, oldest first."""
    return paging.cut(list(_corrections(service, tracked).values()))


@router.post("/corrections", status_code=201, dependencies=COSTLY)
def add_correction(service: TheService, tracked: TheEntity, new: NewCorrection) -> Correction:
    """Hides, pins, rewords or moves an entry. The timeline has changed when the reply comes."""
    entry = correcting.find_entry(service, tracked, new.entry)
    with correcting.watched(service, tracked) as effect:
        made = correcting.correct_entry(service, tracked, entry, new.action, new.text, new.to)
    return _corrections(service, tracked)[made].model_copy(update=vars(effect))


@router.post("/entries", status_code=201, dependencies=COSTLY)
def add_entry(service: TheService, tracked: TheEntity, new: NewEntry) -> Correction:
    """Adds an entry of your own. Undoing the correction deletes it."""
    with correcting.watched(service, tracked) as effect:
        made = adding.add_entry(service, tracked, new.date, new.text, new.url, new.sentence)
    return _corrections(service, tracked)[made].model_copy(update=vars(effect))


def _corrections(service: Service, tracked: Tracked) -> dict[int, Correction]:
    made = correcting.made_to(service, tracked, [])
    return {
        id: Correction(id=id, lapsed=id in made.lapsed, sentence=one.sentence, **vars(one))
        for id, one in made.corrections.items()
    }


@router.delete("/corrections/{correction}", status_code=204, dependencies=COSTLY)
def undo_correction(service: TheService, tracked: TheEntity, correction: Id) -> None:
    """Takes a correction back."""
    correcting.undo(service, tracked, correction)
