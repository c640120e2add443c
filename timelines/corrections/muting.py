"""Mutes an outlet or publisher, for one name or all. Its articles stay, and are never quoted."""

from timelines.errors import NotFound
from timelines.names import tracking
from timelines.reading.narrowing import read_outlet
from timelines.service import Service
from timelines.settings import did_you_mean
from timelines.store.corrections import mutes
from timelines.store.engine import schema
from timelines.store.names import entities
from timelines.store.names.entities import Tracked
from timelines.store.writing import daybook
from timelines.writing.refresh import update_timeline


def muted(service: Service, tracked: Tracked | None = None) -> list[tuple[str, bool]]:
    """Each outlet that is muted for this name, with whether it is so for all names."""
    with service.database.read() as connection:
        return mutes.of(connection, tracked.id if tracked else None)


def mute(service: Service, outlet: str, tracked: Tracked | str | None = None) -> str:
    """It has acted when it returns. Returns the outlet as articles spell it."""
    tracked = None if tracked is None else tracking.meant(service, tracked)
    with service.database.read() as connection:
        known = mutes.outlets(connection)
    wanted = read_outlet(outlet)
    if not (spellings := [one for one in known if one.casefold() == wanted.casefold()]):
        hint = did_you_mean(wanted, known)
        raise NotFound(f"No stored article is from '{wanted[:100]}'.{hint}")
    for found in spellings:
        _change(service, found, tracked, muting=True)
    return spellings[0]


def unmute(service: Service, outlet: str, tracked: Tracked | str | None = None) -> None:
    """An outlet that is not muted stays so."""
    tracked = None if tracked is None else tracking.meant(service, tracked)
    for found, for_all in muted(service, tracked):
        if found.casefold() == read_outlet(outlet).casefold() and for_all == (tracked is None):
            _change(service, found, tracked, muting=False)


def _change(service: Service, outlet: str, tracked: Tracked | None, *, muting: bool) -> None:
    entity = tracked.id if tracked else None
    with service.database.write() as connection:
        entities.begin_change(connection)
        touched = mutes.days_reported(connection, outlet, entity)
        held = entities.hold(connection, touched.keys())
        (mutes.add if muting else mutes.remove)(connection, outlet, entity)
        daybook.mark_stale(connection, {id: touched[id] for id in held})
        changed = entities.load(connection, schema.entities.c.id.in_(held))
    for one in changed:
        update_timeline(service, one.slug, touched[one.id])
