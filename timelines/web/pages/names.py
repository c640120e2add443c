"""Adding, editing and dropping names."""

import hashlib
import re
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import BaseModel

from newstext import Kind, Problem
from timelines import crawl
from timelines.errors import NotFound
from timelines.names import Tracked, catalog, following, previewing, tracking, wikipedia
from timelines.names.following import Proposal
from timelines.settings import contact
from timelines.web.access import owner_only
from timelines.web.context import COSTLY, TheEntity, TheService
from timelines.web.rendering import go_to, render

PAST_DAYS = 90

_STALE = (
    "Nothing was saved, since this name was changed after you opened the form. "
    "Compare the two below. Saving again replaces what is stored."
)

router = APIRouter(dependencies=[Depends(owner_only)])

Field = Annotated[str, Form()]
KindOrGuess = Literal["", "person", "organization", "topic"]

# A comma parts two names, unless what follows it only ends the first.
_BETWEEN_NAMES = re.compile(
    r";|,(?!\s*(?:inc|ltd|llc|llp|plc|co|corp|jr|sr|ii|iii|iv|ph\.?d|md|esq)\.?\s*(?:[,;]|$))", re.I
)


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
    stamp: str = ""  # of what was saved when the form was shown


@router.get("/follow", dependencies=COSTLY)
def preview_page(
    request: Request, service: TheService, name: str = "", kind: KindOrGuess = "", aliases: str = ""
) -> Response:
    has_name = any(map(str.isalnum, name))
    found = previewing.preview(service, name, kind or None, _aliases(aliases)) if has_name else None
    return render(request, "preview.html", preview=found, headlines=previewing.HEADLINES)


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
    kind: Annotated[KindOrGuess, Form()] = "",
    aliases: Field = "",
) -> Response:
    """A doubtful name comes back with a chosen `page`; so does a second bearer of a name."""
    named = following.new_name(name, _aliases(aliases))
    wanted = tracking.validated(following.with_kind(named, kind or None))
    # An empty answer from a tab that was opened earlier must not undo the one that was given.
    if asked and (reach.strip() or (lookup and not contact.is_settled(service.settings))):
        contact.save(service.settings, reach)
    bearers = catalog.bearers(service, wanted.name)
    choosing = partial(render, request, "choose.html", name=wanted.name, bearers=bearers)
    typed = {"kind": kind, "aliases": aliases}
    # `namesake` counts the bearers that were shown, so a form sent twice adds one.
    if bearers and (not namesake or (namesake.isdecimal() and namesake != str(len(bearers)))):
        return choosing(found=None, typed=typed)
    proposal = wikipedia.look_up(service, wanted, page) if page or lookup else Proposal(wanted)
    found, taken = proposal.looked_up, {bearer.page for bearer in bearers if bearer.page}
    if found and (found.doubtful or found.page in taken):
        return choosing(found=found, typed=typed)
    tracked = following.add(service, proposal, namesake=bool(bearers))
    if bearers:
        return go_to(f"/entities/{tracked.slug}/edit", "Now say which words tell the two apart.")
    return go_to(f"/entities/{tracked.slug}", f"You now follow {tracked.name}. {proposal.note}")


@router.get("/entities/{slug}/edit")
def edit_page(request: Request, tracked: TheEntity) -> Response:
    return render(request, "edit.html", tracked=tracked, typed=_as_typed(tracked))


def _as_typed(tracked: Tracked) -> Typed:
    entity = tracked.entity
    typed = Typed(
        name=entity.name,
        kind=entity.kind,
        aliases="\n".join(entity.aliases),
        tags=", ".join(tracked.tags),
        profile=entity.profile,
        required=", ".join(entity.required),
        excluded=", ".join(entity.excluded),
        threshold="" if tracked.threshold is None else f"{tracked.threshold:g}",
    )
    typed.stamp = hashlib.sha256(typed.model_dump_json().encode()).hexdigest()[:16]
    return typed


@router.post("/entities/{slug}/edit")
def edit(
    request: Request, service: TheService, tracked: TheEntity, typed: Annotated[Typed, Form()]
) -> Response:
    entity = replace(
        tracked.entity,
        name=typed.name,
        kind=typed.kind,
        aliases=_aliases(typed.aliases, tracked.entity.aliases),
        profile=typed.profile,
        required=listed(typed.required),
        excluded=listed(typed.excluded),
    )
    stated = following.with_kind(tracked, typed.kind if typed.kind != tracked.entity.kind else None)
    try:
        own = replace(stated, tags=listed(typed.tags), threshold=_threshold(typed.threshold))
        wanted, now = tracking.validated(replace(own, entity=entity)), _as_typed(tracked)
        if typed.stamp not in ("", now.stamp) and (differences := _differences(now, wanted)):
            shown = {"typed": typed.model_copy(update={"stamp": now.stamp}), "saved": differences}
            return render(request, "edit.html", 409, tracked=tracked, error=_STALE, **shown)
        tracking.check_rename(service, tracked, wanted.name)
        [saved] = following.save(service, [Proposal(wanted)])
    except Problem as problem:
        return render(request, "edit.html", 422, tracked=tracked, typed=typed, error=str(problem))
    again = " The stored articles are being read again." * (saved.revision > tracked.revision)
    return go_to(
        f"/entities/{tracked.slug}",
        f"Saved.{again}" if saved != tracked else "Nothing was changed.",
    )


@router.post("/entities/{slug}/page")
def rematch(
    request: Request, service: TheService, tracked: TheEntity, page: Field = ""
) -> Response:
    try:
        proposal = wikipedia.rematched(service, tracked, page.strip())
    except Problem as problem:
        shown = {"tracked": tracked, "typed": _as_typed(tracked), "typed_page": page}
        return render(request, "edit.html", 422, error=str(problem), **shown)
    following.save(service, [proposal])
    return go_to(f"/entities/{tracked.slug}/edit", proposal.note or "It has no Wikipedia page now.")


@router.post("/entities/{slug}/past")
def search_past(service: TheService, tracked: TheEntity) -> Response:
    days = crawl.search_past(service, tracked, PAST_DAYS)
    return go_to(f"/entities/{tracked.slug}", f"Searching {days} days. Entries come as found.")


@router.post("/entities/{slug}/rebuild")
def rebuild(service: TheService, tracked: TheEntity) -> Response:
    tracking.rebuild(service, [tracked])
    return go_to(f"/entities/{tracked.slug}", "The stored articles are being read again.")


@router.post("/entities/{slug}/remove")
def remove(service: TheService, slug: str) -> Response:
    try:
        tracked = catalog.by_slug(service, slug)
    except NotFound:  # the form was sent twice
        return go_to("/", "You no longer follow that name.")
    tracking.untrack(service, tracked)
    return go_to("/", f"You no longer follow {tracked.name}.")


def listed(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, typed.replace(";", ",").split(","))))


def _aliases(typed: str, saved: tuple[str, ...] = ()) -> tuple[str, ...]:
    """One that is `saved` stays whole, whatever commas it has."""
    lines = map(str.strip, typed.splitlines())
    names = (n for line in lines for n in ([line] if line in saved else _BETWEEN_NAMES.split(line)))
    return tuple(filter(None, map(str.strip, names)))


def _differences(saved: Typed, wanted: Tracked) -> dict[str, str]:
    """The saved fields that the form would change."""
    typed = dict(_as_typed(wanted))
    return {field: value for field, value in saved if field != "stamp" and value != typed[field]}


def _threshold(typed: str) -> float | None:
    try:
        return float(typed.replace(",", ".")) if typed.strip() else None
    except ValueError:
        raise Problem("The strictness must be a number from 0 to 1, or empty.") from None
