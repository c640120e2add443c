"""Matches one name to a Wikipedia page, or to another page than it has."""

from dataclasses import replace

from newstext import Entity, Problem, guess_kind
from timelines.names.late_lookups import settle
from timelines.names.lookup import LookedUp, Lookup
from timelines.service import Service
from timelines.store.names.entities import Tracked

# Someone is looking at a page that does not load. A longer pause is left to the background.
PAGE_WAIT = 5.0


def look_up(
    service: Service, entity: Entity, page: str = "", *, kind_stated: bool = False
) -> LookedUp:
    if not service.settings.lookup:
        if page:
            raise Problem("The setting 'lookup' is off, so no Wikipedia page can be read.")
        return LookedUp(entity, "")
    with Lookup(service.settings, longest_wait=PAGE_WAIT) as lookup:
        return lookup.complete(entity, page or None, kind_stated=kind_stated)


def rematched(service: Service, tracked: Tracked, page: str) -> tuple[Tracked, str]:
    """With what another page, or none, says in place of what the old one said; and a note."""
    bare = tracked.entity
    if tracked.page:
        bare = replace(bare, aliases=(), kind=guess_kind(bare.name), profile="", related=())
        tracked = replace(tracked, kind_read_from=0)
    found = (
        look_up(service, bare, page) if page else LookedUp(bare, "It has no Wikipedia page now.")
    )
    if page and not found.page:
        why = f"{found.retry.cause}." if found.retry else found.note
        raise Problem(f"Nothing was changed. {why}")
    settle(service, replace(tracked, entity=found.entity), found)
    return replace(tracked, entity=found.entity, page=found.page), found.note
