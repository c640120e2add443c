"""Joins what `track` was told with what is already stored and what Wikipedia knows."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from newstext import Entity, Kind, Problem
from timelines.cli.context import say

if TYPE_CHECKING:
    from ingest.names import ListedName
    from timelines.lookup import Lookup
    from timelines.service import Service
    from timelines.store.entities import Tracked


@dataclass(frozen=True)
class Changes:
    """The options that apply to every name of one command."""

    kind: Kind | None
    tags: tuple[str, ...]
    required: tuple[str, ...]
    excluded: tuple[str, ...]
    dropped: tuple[str, ...]
    threshold: str | None
    slug: str

    def joined(self, *lists: tuple[str, ...]) -> tuple[str, ...]:
        unwanted = {word.casefold() for word in self.dropped}
        return tuple(word for words in lists for word in words if word.casefold() not in unwanted)


def prepare(
    service: "Service",
    listed: "ListedName",
    changes: Changes,
    lookup: "Lookup | None",
    *,
    ask: bool,
) -> "Tracked":
    """The entity as it should be tracked. With `ask`, a doubtful name is a Problem."""
    from timelines import tracking
    from timelines.store import entities

    given = listed.entity
    with service.database.read() as connection:
        old = (
            entities.by_slug(connection, changes.slug)
            if changes.slug
            else tracking.existing(connection, given.name)
        )
    stated = changes.kind or (given.kind if listed.kind_stated else None)
    start = old or entities.Tracked(0, changes.slug, Entity(given.name, kind=given.kind))
    if listed.page and start.page:
        start = _without_page(start)
    entity = replace(
        start.entity,
        name=given.name if changes.slug else start.name,
        aliases=changes.joined(start.entity.aliases, given.aliases),
        kind=stated or start.entity.kind,
        profile=given.profile or start.entity.profile,
        required=changes.joined(start.entity.required, given.required, changes.required),
        excluded=changes.joined(start.entity.excluded, given.excluded, changes.excluded),
    )
    tags = changes.joined(start.tags, listed.tags, changes.tags)
    threshold = start.threshold if changes.threshold is None else _threshold(changes.threshold)
    wanted = tracking.validated(replace(start, entity=entity, tags=tags, threshold=threshold))
    if (listed.page or "").lower() == "none" or (old and not listed.page):
        return wanted
    if lookup is None:
        if listed.page and ask:
            raise Problem("--page needs a look-up, which --no-lookup or `lookup = false` forbids.")
        return wanted

    found = lookup.complete(wanted.entity, listed.page, kind_stated=bool(stated))
    note = "\n".join([found.note, *(f"  {choice}" for choice in found.choices)])
    if found.doubtful and ask:
        raise Problem(f"{note}\nChoose with --page TITLE, or use --page none.")
    if found.doubtful:
        note += f"\n{wanted.name} is tracked without a page; `track NAME --page TITLE` chooses one."
    elif (found.page or found.choices) and ask and not listed.page:
        note += "\nIf that is not whom you mean, repeat this with --page TITLE or --page none."
    if note:
        say(note)
    return replace(wanted, entity=found.entity, page=found.page)


def _without_page(tracked: "Tracked") -> "Tracked":
    """A wrong page must leave nothing behind, and its aliases cannot be told from the user's."""
    say("The aliases and profile that came with the earlier page are dropped.")
    return replace(
        tracked, page="", entity=replace(tracked.entity, aliases=(), profile="", related=())
    )


def _threshold(typed: str) -> float | None:
    try:
        return None if typed.lower() == "default" else float(typed.replace(",", "."))
    except ValueError:
        raise Problem(f"--threshold must be from 0 to 1, or 'default', not '{typed}'.") from None
