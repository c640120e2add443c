"""From what a user says of a name to what is stored, alike for commands, pages and the API."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TYPE_CHECKING

from newstext import Entity, Kind, guess_kind
from timelines.names import tracking
from timelines.names.looked_up import LookedUp
from timelines.service import Service
from timelines.store.names import entities, lookups
from timelines.store.names.entities import Tracked
from timelines.store.names.lookups import Deferred

if TYPE_CHECKING:
    from timelines.names.lookup import Lookup

Change = Callable[[Tracked], Tracked]


@dataclass(frozen=True)
class Proposal:
    """A name as it would be stored, and what became of its page, if that was in question."""

    tracked: Tracked
    looked_up: LookedUp | None = None

    @property
    def note(self) -> str:
        return self.looked_up.note if self.looked_up else ""


def new_name(name: str, aliases: Sequence[str] = (), slug: str = "") -> Tracked:
    """Its kind is a guess, until the user, Wikipedia or the articles say better."""
    entity = Entity(name, tuple(aliases), guess_kind(name, tuple(aliases)))
    return Tracked(0, slug, entity, kind_read_from=0)


def with_kind(tracked: Tracked, stated: Kind | None) -> Tracked:
    """A kind that the user states gives way to no page and no article."""
    if not stated:
        return tracked
    return replace(tracked, entity=replace(tracked.entity, kind=stated), kind_read_from=None)


def without_page(tracked: Tracked) -> Tracked:
    """A wrong page must leave nothing behind, and its aliases cannot be told from the user's."""
    if not tracked.page:
        return tracked
    entity = replace(tracked.entity, aliases=(), profile="", related=())
    if tracked.kind_read_from is None:
        return replace(tracked, page="", entity=entity)
    guessed = replace(entity, kind=guess_kind(entity.name))
    return replace(tracked, page="", entity=guessed, kind_read_from=0)


def unmatched(tracked: Tracked, change: Change = tracking.validated) -> Proposal:
    """With no page, now or by a late look-up. What `change` adds is not dropped with the page."""
    wanted = change(without_page(tracked))
    return Proposal(wanted, LookedUp(wanted.entity, ""))


def matched(
    tracked: Tracked, lookup: "Lookup", page: str = "", change: Change = tracking.validated
) -> Proposal:
    """With what this page, or the page of its name, says in place of what an old page said.

    If none is found, the name keeps what it has.
    """
    wanted, afresh = change(tracked), change(without_page(tracked))
    found = lookup.complete(afresh.entity, page or None, kind_stated=afresh.kind_read_from is None)
    if not found.page:
        return Proposal(wanted, found)
    kept = wanted.entity.aliases if found.page == tracked.page else ()
    aliases = tuple(dict.fromkeys([*kept, *found.entity.aliases]))[: tracking.MAX_LIST_LENGTH]
    entity = replace(found.entity, aliases=aliases)
    return Proposal(replace(afresh, entity=entity, page=found.page), found)


def add(service: Service, proposal: Proposal, *, namesake: bool = False) -> Tracked:
    """Follow a new name. One that is followed already is never overwritten."""
    tracked = tracking.add(service, proposal.tracked, namesake=namesake)
    _settle(service, tracked, proposal.looked_up)
    return tracked


def save(service: Service, proposals: Sequence[Proposal]) -> list[Tracked]:
    """Follow these names, or redefine those that are followed."""
    saved = tracking.track_all(service, [one.tracked for one in proposals])
    for tracked, proposal in zip(saved, proposals, strict=True):
        _settle(service, tracked, proposal.looked_up)
    return saved


def _settle(service: Service, tracked: Tracked, found: LookedUp | None) -> None:
    """Owe a name its look-up if that failed. One that did not ends what was owed."""
    if not found:
        return
    with service.database.write() as connection:
        if not found.retry:
            lookups.remove(connection, tracked.id)
        elif entities.hold(connection, [tracked.id]):
            guessed = "" if found.retry.kind_stated else tracked.entity.kind
            due = service.clock() + timedelta(seconds=found.retry.wait)
            owed = Deferred(tracked.id, found.retry.page, guessed, found.retry.cause, 0, due)
            lookups.save(connection, owed)
