"""How each source is doing."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from timelines.store.crawl.links import Links
from timelines.store.crawl.sources import Kind, PolledSource, Sources
from timelines.store.engine.database import Database

State = Literal["new", "ok", "failing", "stopped", "done"]

FAILED_PAGES = 3


@dataclass(frozen=True)
class SourceState:
    """A feed, sitemap or search that the crawler reads, and how it is doing."""

    id: int
    """Its number, which stays when its address changes."""
    kind: Kind
    """A `feed` may be a sitemap too. A `period` of a site and a `list` are read only once."""
    url: str
    """Its address."""
    title: str
    """Its title."""
    state: State
    """It is `new` before its first poll, `stopped` if given up, and `done` if read only once."""
    error: str
    """What went wrong last, in plain words. It is empty if nothing did."""
    failures: int
    """How many polls in a row have failed."""
    last_success: datetime | None
    """When a poll last worked."""
    next_poll: datetime | None
    """When it is polled next. It is null once the source is stopped or done."""
    articles: int
    """How many articles it has given."""
    waiting: int
    """How many of its pages are yet to be read."""
    unread: int = 0
    """How many of its pages were asked for, and gave no article."""

    @property
    def is_failing(self) -> bool:
        return self.state in ("failing", "stopped")


def load(database: Database) -> list[SourceState]:
    """Every source, in the order added. Searches of the past are shown until they are read."""
    links = Links(database)
    counts, unread = links.counts(), links.unread_counts()
    states = [
        _with_pages(links, _state(s, *counts.get(s.id, (0, 0))), unread.get(s.id, 0))
        for s in Sources(database).all()
    ]
    return [s for s in states if s.waiting or (s.kind, s.state) != ("gdelt", "done")]


def count(database: Database) -> tuple[int, int]:
    """How many sources there are and how many fail, without counting every source's links."""
    every = Sources(database).all()
    links = Links(database)
    unclear = [source.id for source in every if 0 < source.page_failures < FAILED_PAGES]
    counts, unread = links.counts(unclear) if unclear else {}, links.unread_counts()
    states = (
        _with_pages(links, _state(s, *counts.get(s.id, (0, 0))), unread.get(s.id, 0)) for s in every
    )
    return len(every), sum(state.is_failing for state in states)


def _with_pages(links: Links, known: SourceState, unread: int) -> SourceState:
    """A list or a period is not done until its pages are read."""
    known = replace(known, unread=unread)
    if known.kind not in ("list", "period") or known.state != "done":
        return known
    progress = links.progress(known.id)
    state: State = "ok" if progress.untried else "done"
    if not (first := links.unread(known.id, 1)):
        return replace(known, state=state)
    error = f"{unread:,} of its pages could not be read. For {first[0].url}: {first[0].cause}"
    return replace(known, state=state if progress.read else "failing", error=error)


def _state(source: PolledSource, articles: int, waiting: int) -> SourceState:
    state: State
    error = source.error
    if source.due is None:
        state = "stopped" if source.failures else "done"
    elif source.failures:
        state = "failing"
    elif source.kind == "feed" and source.page_failures >= max(
        min(FAILED_PAGES, articles + waiting), 1
    ):
        state = "failing"
        error = f"the feed is read, but its latest pages are not: {source.page_error}"
    else:
        state = "ok" if source.succeeded else "new"
    return SourceState(
        source.id,
        source.kind,
        source.name,
        source.title,
        state,
        error,
        source.failures,
        datetime.fromtimestamp(source.succeeded, UTC) if source.succeeded else None,
        datetime.fromtimestamp(source.due, UTC) if source.due else None,
        articles,
        waiting,
    )
