"""Adds, lists and removes sources, for the command line and the dashboard."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from difflib import get_close_matches
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from ingest.http.replies import LISTING_BYTES, FetchError
from ingest.listing import typed_link
from newstext import Problem
from timelines.store.crawl import source_states
from timelines.store.crawl.source_states import SourceState
from timelines.store.crawl.sources import PolledSource, Sources
from timelines.store.crawl.turns import Turns

if TYPE_CHECKING:
    from ingest.http.addresses import Resolver
    from ingest.http.fetch import Fetcher
    from timelines.service import Service

# Someone is waiting for the answer.
_ADDING_DEADLINE = 10.0


@dataclass(frozen=True)
class Added:
    """What became of the sources that were given."""

    new: list[str]
    """The addresses that were added."""
    known: list[str]
    """The addresses that were there already."""
    warnings: list[str] = field(default_factory=list)
    """Any faults that were met, in plain words."""
    resumed: list[str] = field(default_factory=list)
    """Those of `known` that had stopped, and are now read again."""


class OnlyHttp(Problem):
    """A site that was typed without a scheme, and answers only without encryption, at `url`."""

    def __init__(self, url: str) -> None:
        super().__init__(
            f"That site does not answer on https, but it does on http, without encryption. "
            f"To read it so, add {url}"
        )
        self.url = url


def add_source(
    service: Service, url: str, *, look: bool = True, resolver: Resolver | None = None
) -> Added:
    """Add a feed, a sitemap or a site. Its host may then have a private address.

    With `look`, the site's feed is found now; a server that fails is added with a warning.
    Without it, nothing is fetched before the first poll. Not to be called from an event loop.
    """
    source = _feed(typed_link(url))
    warnings: list[str] = []
    if look:
        source, warnings = asyncio.run(_look_at(service, source, resolver, "://" not in url))
    return _add(service, [source], warnings)


async def _look_at(
    service: Service, source: PolledSource, resolver: Resolver | None, scheme_guessed: bool
) -> tuple[PolledSource, list[str]]:
    from ingest.feeds.discovery import discover
    from ingest.feeds.reading import NotAFeed
    from ingest.http.addresses import Forbidden
    from timelines.crawl.network import SharedPace, make_fetcher
    from timelines.crawl.thread import Thread

    deadline = min(service.settings.fetch_deadline, _ADDING_DEADLINE)
    settings = service.settings.model_copy(update={"fetch_deadline": deadline})
    hosts = [source.trusted, *Sources(service.database).trusted_hosts()]
    with Thread("crawl-store") as in_store:
        pace = SharedPace(Turns(service.database), service.clock, in_store)
        try:
            async with make_fetcher(settings, hosts, resolver, pace) as fetcher:
                try:
                    url, listing = await discover(fetcher, source.url)
                except FetchError as error:
                    plain = source.url.replace("https", "http", 1)
                    if scheme_guessed and not error.status and await _answers(fetcher, plain):
                        raise OnlyHttp(plain) from error
                    raise
        except OnlyHttp:
            raise
        except (NotAFeed, Forbidden) as problem:
            raise Problem(f"{source.name}: {problem}") from problem
        except Problem as problem:
            warning = f"{source.name}: {problem}. It will be tried again."
            return replace(source, error=str(problem), failures=1), [warning]
    warnings = [f"{source.name}: {listing.warning}"] if listing.warning else []
    return replace(source, url=url, title=listing.title), warnings


async def _answers(fetcher: Fetcher, url: str) -> bool:
    try:
        return (await fetcher.get(url, limit=LISTING_BYTES)).url.startswith("http://")
    except Problem:
        return False


def add_opml(service: Service, opml: bytes) -> Added:
    """Add every feed of an OPML file, without fetching any."""
    from ingest.feeds.opml import read_opml

    feeds, faults = read_opml(opml)
    return _add(service, [_feed(feed.url, feed.title) for feed in feeds], faults)


def add_starter(service: Service) -> Added:
    """Add a dozen feeds of major English-language outlets, without fetching any."""
    from ingest.feeds.opml import read_opml, starter_list

    feeds, faults = read_opml(starter_list())
    return _add(service, [PolledSource("feed", feed.url, feed.title) for feed in feeds], faults)


def add_period(service: Service, url: str, since: date, until: date | None = None) -> Added:
    """Queue one reading of the articles that a site's sitemaps list for some days."""
    until = until or service.clock().date()
    if since > until:
        raise Problem(f"the period begins on {since}, after its end on {until}")
    first, last = (datetime.combine(day, time(), UTC).timestamp() for day in (since, until))
    site = _feed(typed_link(url), f"Sitemaps from {since} to {until}")
    return _add(service, [replace(site, kind="period", since=first, until=last)], [])


def list_sources(service: Service) -> list[SourceState]:
    return source_states.load(service.database)


def remove_source(service: Service, name: str) -> SourceState:
    """Remove a source by its number, address, host or title. Its articles stay."""
    states = list_sources(service)
    wanted = _spelling(name)
    found = [s for s in states if wanted in (str(s.id), _spelling(s.url))] or [
        s for s in states if wanted in (_spelling(s.title), _spelling(urlsplit(s.url).netloc))
    ]
    if not found:
        near = get_close_matches(name, [text for s in states for text in (s.url, s.title)], 1)
        hint = f"did you mean {near[0]}?" if near else "`timelines sources list` shows them"
        raise Problem(f"there is no source {name!r}: {hint}")
    if len(found) > 1:
        choices = ", ".join(f"{state.id} ({state.title or state.url})" for state in found[:10])
        raise Problem(f"{name!r} matches several sources: give one of the numbers {choices}")
    sources = Sources(service.database)
    source = sources.get(found[0].id)
    if source and source.entity and not source.is_one_off:
        raise Problem(
            f"that search would come back: set {source.kind} = false, or untrack the name"
        )
    sources.remove(found[0].id)
    return found[0]


def export_opml(service: Service) -> str:
    from ingest.feeds.opml import ListedFeed, write_opml

    feeds = (source for source in Sources(service.database).all() if source.kind == "feed")
    return write_opml(ListedFeed(feed.url, feed.title) for feed in feeds)


def _feed(url: str, title: str = "") -> PolledSource:
    return PolledSource("feed", url, title, trusted=urlsplit(url).hostname or "")


def _add(service: Service, sources: list[PolledSource], warnings: list[str]) -> Added:
    new, resumed = Sources(service.database).add(sources)
    return Added(
        [source.name for source in sources if source.key in new],
        [source.name for source in sources if source.key not in new],
        warnings,
        [source.name for source in sources if source.key in resumed],
    )


def _spelling(name: str) -> str:
    return name.strip().lower().split("://")[-1].removeprefix("www.").rstrip("/")
