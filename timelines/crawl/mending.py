"""Changes to a source that is known by its id."""

from dataclasses import replace
from urllib.parse import urlsplit

from ingest.listing import typed_link
from newstext import Problem
from newstext.cleaning import clean_line
from timelines.crawl.sources import list_sources, remove_source
from timelines.errors import NotFound
from timelines.service import Service
from timelines.store.crawl.links import Links
from timelines.store.crawl.source_states import SourceState
from timelines.store.crawl.sources import PolledSource, Sources
from timelines.store.crawl.turns import Turns

MAX_TITLE_LENGTH = 200


def change(service: Service, id: int, url: str, title: str) -> SourceState:
    """It keeps its id and its articles, and is polled as soon as its host allows.

    Its pages that gave no article are asked for again.
    """
    source = _existing(service, id)
    if source.kind != "feed":
        raise Problem("Only a feed or a sitemap can be changed, not a search.")
    title = clean_line(title)[:MAX_TITLE_LENGTH] or source.title
    url = _with_password(typed_link(url), source.url) if url.strip() else source.url
    paused = Turns(service.database).paused_until(urlsplit(url).netloc.rpartition("@")[2].lower())
    due = paused if paused > service.clock().timestamp() else 0.0
    changed = replace(source, title=title, due=due)
    if url != source.url:
        changed = PolledSource("feed", url, title, trusted=urlsplit(url).hostname or "", due=due)
    if not Sources(service.database).change(source, changed):
        raise Problem(f"{changed.name} is a source already.")
    Links(service.database).retry(id)
    return next(state for state in list_sources(service) if state.id == id)


def _with_password(url: str, earlier: str) -> str:
    """The address is shown without its password, which goes to no other host, nor onto http."""
    new, old = urlsplit(url), urlsplit(earlier)
    same_site = new.netloc == old.netloc.rpartition("@")[2] and new.scheme in (old.scheme, "https")
    return url.replace(new.netloc, old.netloc, 1) if same_site else url


def retry_pages(service: Service, id: int) -> int:
    """Ask again for its pages that gave no article. Returns how many."""
    return Links(service.database).retry(_existing(service, id).id)


def remove(service: Service, id: int) -> None:
    remove_source(service, str(_existing(service, id).id))


def _existing(service: Service, id: int) -> PolledSource:
    if source := Sources(service.database).get(id):
        return source
    raise NotFound(f"There is no source {id}.")
