"""The Atom feeds that people subscribe to: what was learned last, announced events included."""

from sqlalchemy import true

from timelines.formats import atom
from timelines.service import Service
from timelines.store import learned, schema
from timelines.store.entities import Tracked

ITEMS = 100


def atom_feed(service: Service, tracked: Tracked | None, site: str, own: str) -> str:
    """One entity's feed, or with None everyone's. `site` is the dashboard's address."""
    whose = schema.entities.c.id == tracked.id if tracked else true()
    with service.database.read() as connection:
        latest = learned.latest(connection, whose, limit=ITEMS)
    site = site.rstrip("/")
    items = [
        atom.Item(
            one.name, one.entry, one.updated, f"{site}/entities/{one.slug}/entries/{one.entry.id}"
        )
        for one in latest
    ]
    updated = max((item.updated for item in items), default=atom.NEVER)
    if tracked:
        page = f"{site}/entities/{tracked.slug}"
        return atom.feed(f"entity:{tracked.slug}", tracked.name, updated, items, page, own)
    return atom.feed("all", "All timelines", updated, items, f"{site}/", own)
