"""Changes to a source that is known by its id."""

from dataclasses import replace
from urllib.parse import urlsplit

from ingest.listing import typed_link
from ingest.rows import clean_line
from newstext import Problem
from timelines.crawl.sources import list_sources, remove_source
from timelines.errors import NotFound
from timelines.service import Service
from timelines.store.source_states import SourceState
from timelines.store.sources import Source, Sources

MAX_TITLE_LENGTH = 200


def change(service: Service, id: int, url: str, title: str) -> SourceState:
    """It is polled again at once. Another address makes it a new source, with a new id."""
    sources = Sources(service.database)
    source = _existing(service, id)
    if source.kind != "feed":
        raise Problem("Only a feed or a sitemap can be changed, not a search.")
    title = clean_line(title)[:MAX_TITLE_LENGTH] or source.title
    url = typed_link(url) if url.strip() else source.url
    if url in (source.url, source.name):  # the address as it is shown has no password
        sources.update(replace(source, title=title, due=0.0))
    else:
        moved = Source("feed", url, title, trusted=urlsplit(url).hostname or "")
        if not sources.add([moved]):
            raise Problem(f"{moved.name} is a source already.")
        sources.remove(id)
        id = next(one.id for one in sources.all() if one.key == moved.key)
    return next(state for state in list_sources(service) if state.id == id)


def remove(service: Service, id: int) -> None:
    remove_source(service, str(_existing(service, id).id))


def _existing(service: Service, id: int) -> Source:
    if source := Sources(service.database).get(id):
        return source
    raise NotFound(f"There is no source {id}.")
