"""Queues the pages that a user's file lists, for the crawler to read once."""

from collections.abc import Sequence
from urllib.parse import quote

from ingest.listing import Item
from timelines.batching import chunks
from timelines.crawl.links import identify, links_to_read
from timelines.service import Service
from timelines.store.crawl.links import Links
from timelines.store.crawl.sources import PolledSource, Sources


def queue_pages(service: Service, name: str, items: Sequence[Item]) -> int:
    """Returns how many are new. Their hosts are a file's, and so may not be private."""
    if not items:
        return 0
    now = service.clock().timestamp()
    sources, links = Sources(service.database), Links(service.database)
    title = f"Pages listed in {name}"
    listing = PolledSource("list", f"file:{quote(name)}", title, until=1, due=None, succeeded=now)
    sources.add([listing])
    source = next(one for one in sources.all() if one.key == listing.key)
    queued = 0
    for batch in chunks(items):
        by_key = identify(batch, source)
        known = links.find(list(by_key))
        unknown = {key: listed for key, listed in by_key.items() if key not in known}
        if new := links_to_read(unknown, {}, source, now):
            links.queue(new)
        queued += len(new)
    return queued
