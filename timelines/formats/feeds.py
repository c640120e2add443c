"""The Atom feeds that people subscribe to: what was learned last, announced events included."""

from sqlalchemy import true

from timelines.formats import atom
from timelines.service import Service
from timelines.store.engine import schema
from timelines.store.names.entities import Tracked
from timelines.store.updates import learned
from timelines.store.updates.learned import Learned

ITEMS = 100


def atom_feed(service: Service, tracked: Tracked | None, site: str, own: str) -> str:
    """One entity's feed, or with None everyone's. `site` is the dashboard's address."""
    whose = schema.entities.c.id == tracked.id if tracked else true()
    with service.database.read() as connection:
        latest = learned.latest(connection, whose, limit=ITEMS)
        amended = learned.amended(connection, whose, ITEMS)
    site = site.rstrip("/")

    def item(one: Learned, id: str, notice: str = "") -> atom.Item:
        link = f"{site}/entities/{one.slug}/entries/{one.entry.id}"
        return atom.Item(one.name, one.entry, one.at, one.updated, link, id, notice)

    # A reader shows no item twice, so a correction must be an item of its own.
    items = [item(one, one.debut) for one in latest] + [
        item(one, f"{one.debut}:{one.at:%Y%m%dT%H%M%S%f}", notice) for one, notice in amended
    ]
    items = sorted(items, key=lambda one: one.published, reverse=True)[:ITEMS]
    updated = max((item.updated for item in items), default=atom.NEVER)
    if tracked:
        page = f"{site}/entities/{tracked.slug}"
        return atom.feed(f"entity:{tracked.slug}", tracked.name, updated, items, page, own)
    return atom.feed("all", "All timelines", updated, items, f"{site}/", own)
