"""How each source is doing."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from timelines.store.database import Database
from timelines.store.links import Links
from timelines.store.sources import Kind, Source, Sources

State = Literal["new", "ok", "failing", "stopped", "done"]


@dataclass(frozen=True)
class SourceState:
    """A source as it is shown. `error` is in plain words, and `waiting` counts unread pages."""

    id: int
    kind: Kind
    url: str
    title: str
    state: State
    error: str
    failures: int
    last_success: datetime | None
    next_poll: datetime | None
    articles: int
    waiting: int


def load(database: Database) -> list[SourceState]:
    """Every source, in the order added. Searches of the past are shown until they are read."""
    counts = Links(database).counts()
    states = [_state(s, *counts.get(s.id, (0, 0))) for s in Sources(database).all()]
    return [s for s in states if s.waiting or (s.kind, s.state) != ("gdelt", "done")]


def _state(source: Source, articles: int, waiting: int) -> SourceState:
    state: State
    if source.due is None:
        state = "stopped" if source.failures else "done"
    elif source.failures:
        state = "failing"
    else:
        state = "ok" if source.succeeded else "new"
    return SourceState(
        source.id,
        source.kind,
        source.name,
        source.title,
        state,
        source.error,
        source.failures,
        datetime.fromtimestamp(source.succeeded, UTC) if source.succeeded else None,
        datetime.fromtimestamp(source.due, UTC) if source.due else None,
        articles,
        waiting,
    )
