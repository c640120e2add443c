"""One entry, and the corrections that are made on it or on its timeline."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import BaseModel

from newstext import Problem
from timelines.corrections import adding, correcting
from timelines.errors import NotFound
from timelines.reading import opening, research
from timelines.web.access import owner_only
from timelines.web.context import COSTLY, Id, TheEntity, TheService, read_day
from timelines.web.rendering import go_to, render

router = APIRouter(prefix="/entities/{slug}")

Field = Annotated[str, Form()]

_DONE = {
    "hide": "The entry is hidden.",
    "pin": "The entry is pinned: it stays however short the timeline.",
    "reword": "The entry is reworded.",
    "move": "The entry is moved.",
}


class Typed(BaseModel):
    """An entry of the reader's own, as it was typed."""

    day: str = ""
    text: str = ""
    url: str = ""
    sentence: str = ""


@router.get("/entries/{wanted}", dependencies=COSTLY)
def entry_page(request: Request, service: TheService, tracked: TheEntity, wanted: str) -> Response:
    opened = opening.open_entry(service, tracked, wanted)
    entry, week = opened.entry, timedelta(days=7)
    return render(
        request,
        "entry.html",
        tracked=tracked,
        entry=entry,
        weighing=research.weighing_of(service, tracked, entry),
        is_reported=bool(opened.event),
        announced=opened.announcement,
        applied=correcting.made_to(service, tracked, [entry]).applied,
        around={"since": entry.date - week, "until": entry.period.last + week, "entry": entry.id},
    )


@router.post("/entries/{wanted}", dependencies=COSTLY)
def correct(
    service: TheService,
    tracked: TheEntity,
    wanted: str,
    action: Annotated[correcting.Action, Form()],
    text: Field = "",
    to: Field = "",
    back: Field = "",
) -> Response:
    entry, day = correcting.find_entry(service, tracked, wanted), read_day(service, to)
    place = f"{back or f'/entities/{tracked.slug}'}#day-{day or entry.date}"
    try:
        with correcting.watched(service, tracked) as effect:
            made = correcting.correct_entry(service, tracked, entry, action, text, day)
    except correcting.Unchanged as same:
        return go_to(place, str(same))
    return go_to(place, _DONE[action] + effect.note, undo=made)


@router.post("/corrections/{correction}/undo", dependencies=COSTLY)
def undo(service: TheService, tracked: TheEntity, correction: Id, back: Field = "") -> Response:
    with suppress(NotFound):  # the form was sent twice
        correcting.undo(service, tracked, correction)
    return go_to(back or f"/entities/{tracked.slug}", "The change is undone.")


@router.get("/add", dependencies=[Depends(owner_only)])
def add_page(
    request: Request, tracked: TheEntity, url: str = "", day: date | None = None
) -> Response:
    return render(request, "add.html", tracked=tracked, typed=Typed(url=url, day=str(day or "")))


@router.post("/add", dependencies=COSTLY)
def add(
    request: Request, service: TheService, tracked: TheEntity, typed: Annotated[Typed, Form()]
) -> Response:
    try:
        day = read_day(service, typed.day)
        with correcting.watched(service, tracked) as effect:
            made = adding.add_entry(service, tracked, day, typed.text, typed.url, typed.sentence)
    except Problem as problem:
        return render(request, "add.html", 422, tracked=tracked, typed=typed, error=str(problem))
    notice = f"Your entry is added.{effect.note}"
    return go_to(f"/entities/{tracked.slug}#day-{day}", notice, undo=made)
