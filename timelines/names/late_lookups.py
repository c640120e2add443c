"""Finishes, in the background, the look-ups that failed when their names were added."""

import logging
from dataclasses import replace
from datetime import timedelta
from threading import Event

from newstext import Entity, Problem
from timelines.names.following import without_page
from timelines.names.looked_up import LookedUp
from timelines.names.lookup import Lookup, merged
from timelines.names.tracking import track_all
from timelines.service import Service
from timelines.store.engine import schema
from timelines.store.names import entities, lookups
from timelines.store.names.entities import Tracked
from timelines.store.names.lookups import Deferred

FIRST_PAUSE, LONGEST_PAUSE = timedelta(minutes=1), timedelta(hours=1)
# A longer pause is not slept through: the look-up is put off for that long.
_LONGEST_WAIT = 10.0

log = logging.getLogger(__name__)


def finish_due(service: Service, stop: Event) -> None:
    """Look names up until none is due or one fails. Any number of processes may."""
    while service.settings.lookup and not stop.is_set() and (owed := _claim(service)):
        tracked = _tracked(service, owed)
        if tracked is None:
            continue
        bare = Entity(tracked.name, kind=tracked.entity.kind)
        stated = _is_kind_stated(tracked, owed)
        try:
            with Lookup(service.settings, longest_wait=_LONGEST_WAIT, background=True) as lookup:
                found = lookup.complete(bare, owed.page or None, kind_stated=stated)
        except Problem as refusal:
            found = LookedUp(bare, str(refusal), doubtful=True)
        _apply(service, owed, found)
        if found.retry:
            return


def _claim(service: Service) -> Deferred | None:
    """The next that is due, put off as if it had failed, so that a crash loses nothing."""
    with service.database.read() as connection:
        if not lookups.next_due(connection, service.clock()):
            return None
    with service.database.write() as connection:
        if owed := lookups.next_due(connection, service.clock(), locked=True):
            pause = min(FIRST_PAUSE * 2 ** min(owed.attempts, 10), LONGEST_PAUSE)
            owed = replace(owed, attempts=owed.attempts + 1, due=service.clock() + pause)
            lookups.save(connection, owed)
        return owed


def _tracked(service: Service, owed: Deferred) -> Tracked | None:
    """The name as it is now, unless the user has dropped it or chosen its page meanwhile."""
    with service.database.read() as connection:
        if lookups.of(connection, owed.entity) != owed:
            return None
        return entities.load(connection, schema.entities.c.id == owed.entity)[0]


def _is_kind_stated(tracked: Tracked, owed: Deferred) -> bool:
    """By the user, then or since. One that was read from the articles gives way to Wikipedia's."""
    changed_by_user = tracked.kind_read_from is None and tracked.entity.kind != owed.guessed_kind
    return not owed.guessed_kind or changed_by_user


def _apply(service: Service, owed: Deferred, found: LookedUp) -> None:
    if not (tracked := _tracked(service, owed)):
        return
    if found.page:
        entity, stated = tracked.entity, _is_kind_stated(tracked, owed)
        if tracked.page and tracked.page != found.page:
            entity = replace(without_page(tracked).entity, kind=entity.kind)
        entity = merged(entity, found.entity, stated)
        track_all(service, [replace(tracked, entity=entity, page=found.page)])
        owed = replace(owed, guessed_kind="" if stated else entity.kind)
    log.info("%s: %s", tracked.name, found.note)
    with service.database.write() as connection:
        if not lookups.of(connection, owed.entity):
            return
        if found.retry:
            asked = service.clock() + timedelta(seconds=found.retry.wait)
            due = max(asked, owed.due or asked)
            lookups.save(connection, replace(owed, note=found.retry.cause, due=due))
        elif found.doubtful:
            lookups.save(connection, replace(owed, note=found.note, due=None))
        else:
            lookups.remove(connection, owed.entity)
