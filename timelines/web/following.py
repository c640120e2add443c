"""Adding a name, and matching one to another Wikipedia page, for the dashboard and the API."""

from dataclasses import replace
from itertools import count

from fastapi import HTTPException

from newstext import Entity, Problem, guess_kind, slugify
from timelines.names import tracking
from timelines.names.lookup import Found, Lookup
from timelines.service import Service
from timelines.store import entities
from timelines.store.entities import Tracked


def bearers(service: Service, name: str) -> list[Tracked]:
    with service.database.read() as connection:
        return entities.by_name(connection, name)


def check_free(service: Service, wanted: Tracked) -> None:
    """Tracking redefines a known name; adding must not."""
    with service.database.read() as connection:
        taken = (
            entities.by_slug(connection, wanted.slug)
            if wanted.slug
            else tracking.existing(connection, wanted.name)
        )
    if taken:
        raise HTTPException(409, f"'{taken.slug}' is followed already. A namesake needs a slug.")


def look_up(
    service: Service, entity: Entity, page: str = "", *, kind_stated: bool = False
) -> Found:
    if not service.settings.lookup:
        if page:
            raise Problem("The setting 'lookup' is off, so no Wikipedia page can be read.")
        return Found(entity, "")
    with Lookup(service.settings) as lookup:
        return lookup.complete(entity, page or None, kind_stated=kind_stated)


def rematched(service: Service, tracked: Tracked, page: str) -> tuple[Tracked, str]:
    """With what another page, or none, says in place of what the old one said; and a note."""
    bare = tracked.entity
    if tracked.page:
        bare = replace(bare, aliases=(), kind=guess_kind(bare.name), profile="", related=())
    found = look_up(service, bare, page) if page else Found(bare, "It has no Wikipedia page now.")
    if page and not found.page:
        raise Problem(f"Nothing was changed. {found.note}")
    return replace(tracked, entity=found.entity, page=found.page), found.note


def free_slug(service: Service, name: str) -> str:
    """For a further bearer of a name."""
    slugs = (f"{slugify(name)}-{number}" for number in count(2))
    with service.database.read() as connection:
        return next(slug for slug in slugs if not entities.by_slug(connection, slug))
