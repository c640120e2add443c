"""How each source is doing."""

from dataclasses import dataclass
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

    @property
    def is_failing(self) -> bool:
        return self.state in ("failing", "stopped")


def load(database: Database) -> list[SourceState]:
    """Every source, in the order added. Searches of the past are shown until they are read."""
    counts = Links(database).counts()
    states = [_state(s, *counts.get(s.id, (0, 0))) for s in Sources(database).all()]
    return [s for s in states if s.waiting or (s.kind, s.state) != ("gdelt", "done")]


def count(database: Database) -> tuple[int, int]:
    """How many sources there are and how many fail, without counting every source's links."""
    every = Sources(database).all()
    unclear = [source.id for source in every if 0 < source.page_failures < FAILED_PAGES]
    counts = Links(database).counts(unclear) if unclear else {}
    return len(every), sum(_state(s, *counts.get(s.id, (0, 0))).is_failing for s in every)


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
