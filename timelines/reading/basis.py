"""What a document rests on: the articles that were searched, and those that were not read."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from newstext.plurals import counted
from summarize.timeline import spelt
from timelines.service import Service
from timelines.store.archive import articles, extent, tallies
from timelines.store.archive.extent import Extent
from timelines.store.engine.database import Database
from timelines.store.names import coverage, unread
from timelines.store.names.entities import Tracked
from timelines.stream import ARTICLES


@dataclass(frozen=True)
class Basis:
    """The archive that an answer rests on."""

    articles: int
    """How many articles are stored."""
    outlets: int
    """How many outlets they are from."""
    first: date | None
    """The day on which the earliest was published. It is null if there is none."""
    last: date | None
    """The day on which the latest was published."""
    foreign: int
    """How many of them are in a language that is never read."""
    without_text: int
    """How many of them have lost their text, since they named nobody who was followed."""
    waiting: int
    """How many more have been queued, and are not stored yet."""

    @property
    def facts(self) -> list[tuple[str, str]]:
        gaps = {
            "in a language that is not read": self.foreign,
            "whose text is no longer kept": self.without_text,
            "still waiting to be stored": self.waiting,
        }
        missed = [f"{counted(count, 'article')} {why}" for why, count in gaps.items() if count]
        held = Extent(self.articles, self.outlets, self.first, self.last)
        outside = "whatever is not in this archive"
        return [("Rests on", told(held)), ("Not read", f"{'; '.join([*missed, outside])}.")]

    def to_json(self) -> dict[str, Any]:
        days = {"first": self.first, "last": self.last}
        return vars(self) | {name: day and day.isoformat() for name, day in days.items()}


@dataclass(frozen=True)
class Grounds:
    """The archive, and those of its articles that name one subject, if it has been looked for."""

    basis: Basis
    named: Extent | None = None
    unread: int = 0

    @property
    def facts(self) -> list[tuple[str, str]]:
        rests, missed = self.basis.facts
        if self.named is None:
            return [rests, missed]
        unread = f" Of these, {self.unread:,} could not be read." * bool(self.unread)
        return [rests, ("Named in", told(self.named) + unread), missed]


def queued_articles(service: Service, *, ask_broker: bool = False) -> int:
    """A broker that is down would keep a page waiting, so its queue is counted only if asked."""
    is_countable = ask_broker or not service.settings.kafka_servers
    return service.stream.lag("filter", ARTICLES) if is_countable else 0


def basis_of(service: Service, *, ask_broker: bool = False) -> Basis:
    with service.database.read() as connection:
        outcomes = tallies.outcomes(connection)
        state = articles.last_id(connection), sum(outcomes.values())
    waiting = queued_articles(service, ask_broker=ask_broker)
    held = _extent(service.database, state)
    return Basis(*held, outcomes["foreign"], outcomes["pruned"], waiting)


def grounds_of(service: Service, tracked: Tracked | None) -> Grounds:
    basis = basis_of(service)
    if not tracked:
        return Grounds(basis)
    with service.database.read() as connection:
        span = coverage.span(connection, [tracked.id], date.max) or ()
        named = Extent(coverage.total(connection, tracked.id).articles, 0, *span)
        return Grounds(basis, named, unread.of_name(connection, tracked.id))


@lru_cache(1)
def _extent(database: Database, state: tuple[int, int]) -> Extent:
    """It is measured again only when its `state` shows that articles have come or gone."""
    with database.read() as connection:
        return extent.of_all(connection)


def told(held: Extent) -> str:
    if not (held.first and held.last):
        return "no article."
    when = f"from {spelt(held.first)} to" if held.first < held.last else "on"
    outlets = f" from {counted(held.outlets, 'outlet')}" * bool(held.outlets)
    return f"{counted(held.articles, 'article')}{outlets}, published {when} {spelt(held.last)}."
