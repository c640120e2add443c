"""Queues the pages that a user's file lists, for the crawler to read once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from ingest.listing import Item
from timelines.batching import chunks
from timelines.crawl.links import identify, links_to_read
from timelines.service import Service
from timelines.store.crawl.links import Link, Links, Progress
from timelines.store.crawl.sources import PolledSource, Sources

MOST_CAUSES = 20


class Fetching(NamedTuple):
    """How the pages that a file lists are doing. `unread` are the first that gave no article."""

    source: int
    progress: Progress
    unread: list[Link]


def fetching(service: Service, name: str) -> Fetching | None:
    if not (source := _stored(service, name)):
        return None
    links = Links(service.database)
    return Fetching(source.id, links.progress(source.id), links.unread(source.id, MOST_CAUSES))


def queue_pages(service: Service, name: str, items: Sequence[Item]) -> int:
    """Returns how many are new or tried again. Their hosts are a file's, so none may be private."""
    if not items:
        return 0
    now, links = service.clock().timestamp(), Links(service.database)
    if not (source := _stored(service, name)):
        Sources(service.database).add([replace(_listing(name), succeeded=now)])
        source = _stored(service, name)
    assert source
    queued = links.retry(source.id)
    for batch in chunks(items):
        by_key = identify(batch, source)
        known = links.find(list(by_key))
        unknown = {key: listed for key, listed in by_key.items() if key not in known}
        if new := links_to_read(unknown, {}, source, now):
            links.queue(new)
        queued += len(new)
    return queued


def _listing(name: str) -> PolledSource:
    return PolledSource("list", f"file:{quote(name)}", f"Pages listed in {name}", until=1, due=None)


def _stored(service: Service, name: str) -> PolledSource | None:
    key = _listing(name).key
    return next((one for one in Sources(service.database).all() if one.key == key), None)
