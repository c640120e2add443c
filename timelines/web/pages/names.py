"""Adding, editing and dropping names."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import BaseModel

from newstext import Entity, Kind, Problem, guess_kind
from timelines import crawl
from timelines.names import Tracked, catalog, late_lookups, tracking, wikipedia
from timelines.names.lookup import Found
from timelines.settings import contact
from timelines.web.access import owner_only
from timelines.web.context import TheEntity, TheService
from timelines.web.rendering import go_to, render

PAST_DAYS = 90

router = APIRouter(dependencies=[Depends(owner_only)])

Field = Annotated[str, Form()]


class Typed(BaseModel):
    """The form as it was typed, so that a mistake loses none of it."""

    name: str = ""
    kind: Kind = "person"
    aliases: str = ""
    tags: str = ""
    profile: str = ""
    required: str = ""
    excluded: str = ""
    threshold: str = ""


@router.post("/entities")
def add(
    request: Request,
    service: TheService,
    name: Field = "",
    lookup: Field = "",
    page: Field = "",
    namesake: Field = "",
    asked: Field = "",
    reach: Field = "",
) -> Response:
    """A doubtful name comes back with a chosen `page`; so does a second bearer of a name."""
    wanted = tracking.validated(Tracked(0, "", Entity(name, kind=guess_kind(name))))
    # An empty answer from a tab that was opened earlier must not undo the one that was given.
    if asked and (reach.strip() or (lookup and not contact.is_settled(service.settings))):
        contact.save(service.settings, reach)
    bearers = catalog.bearers(service, wanted.name)
    if bearers and not namesake:
        return render(request, "choose.html", name=wanted.name, bearers=bearers, found=None)
    found = Found(wanted.entity, "")
    if page or lookup:
        found = wikipedia.look_up(service, wanted.entity, page)
    if found.doubtful or (bearers and found.page and found.page in {b.page for b in bearers}):
        return render(request, "choose.html", name=wanted.name, bearers=bearers, found=found)
    tracked = tracking.follow(
        service, found.entity, page=found.page, namesake=bool(bearers), kind_guessed=True
    )
    late_lookups.settle(service, tracked, found)
    if bearers:
        return go_to(f"/entities/{tracked.slug}/edit", "Now say which words tell the two apart.")
    return go_to(f"/entities/{tracked.slug}", f"You now follow {tracked.name}. {found.note}")


@router.get("/entities/{slug}/edit")
def edit_page(request: Request, tracked: TheEntity) -> Response:
    return render(request, "edit.html", tracked=tracked, typed=_as_typed(tracked))


def _as_typed(tracked: Tracked) -> Typed:
    entity = tracked.entity
    return Typed(
        name=entity.name,
        kind=entity.kind,
        aliases="\n".join(entity.aliases),
        tags=", ".join(tracked.tags),
        profile=entity.profile,
        required=", ".join(entity.required),
        excluded=", ".join(entity.excluded),
        threshold="" if tracked.threshold is None else f"{tracked.threshold:g}",
    )


@router.post("/entities/{slug}/edit")
def edit(
    request: Request, service: TheService, tracked: TheEntity, typed: Annotated[Typed, Form()]
) -> Response:
    entity = replace(
        tracked.entity,
        name=typed.name,
        kind=typed.kind,
        aliases=tuple(typed.aliases.splitlines()),
        profile=typed.profile,
        required=listed(typed.required),
        excluded=listed(typed.excluded),
    )
    if typed.kind != tracked.entity.kind:
        tracked = replace(tracked, kind_read_from=None)
    try:
        own = replace(tracked, tags=listed(typed.tags), threshold=_threshold(typed.threshold))
        [saved] = tracking.track_all(service, [replace(own, entity=entity)])
    except Problem as problem:
        return render(request, "edit.html", 422, tracked=tracked, typed=typed, error=str(problem))
    again = " The stored articles are being read again." * (saved.revision > tracked.revision)
    return go_to(f"/entities/{tracked.slug}", f"Saved.{again}")


@router.post("/entities/{slug}/page")
def rematch(
    request: Request, service: TheService, tracked: TheEntity, page: Field = ""
) -> Response:
    try:
        changed, note = wikipedia.rematched(service, tracked, page.strip())
    except Problem as problem:
        shown = {"tracked": tracked, "typed": _as_typed(tracked), "typed_page": page}
        return render(request, "edit.html", 422, error=str(problem), **shown)
    tracking.track_all(service, [changed])
    return go_to(f"/entities/{tracked.slug}/edit", note)


@router.post("/entities/{slug}/past")
def search_past(service: TheService, tracked: TheEntity) -> Response:
    days = crawl.search_past(service, tracked, PAST_DAYS)
    return go_to(f"/entities/{tracked.slug}", f"Searching {days} days. Entries come as found.")


@router.post("/entities/{slug}/rebuild")
def rebuild(service: TheService, tracked: TheEntity) -> Response:
    tracking.rebuild(service, [tracked])
    return go_to(f"/entities/{tracked.slug}", "The stored articles are being read again.")


@router.post("/entities/{slug}/remove")
def remove(service: TheService, tracked: TheEntity) -> Response:
    tracking.untrack(service, tracked)
    return go_to("/", f"You no longer follow {tracked.name}.")


def listed(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, typed.replace(";", ",").split(","))))


def _threshold(typed: str) -> float | None:
    try:
        return float(typed.replace(",", ".")) if typed.strip() else None
    except ValueError:
        raise Problem("The strictness must be a number from 0 to 1, or empty.") from None
