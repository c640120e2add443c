"""What a document rests on: the articles that were searched, and those that were not read."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from newstext.plurals import counted
from summarize.timeline import spelt
from timelines.service import Service
from timelines.store.archive import extent, tallies
from timelines.store.archive.extent import Extent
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
    """How many of them are in a language that is not read."""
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
        outside = "anything that is not in this archive"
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


def basis_of(service: Service) -> Basis:
    with service.database.read() as connection:
        held, outcomes = extent.of_all(connection), tallies.outcomes(connection)
    return Basis(
        *held, outcomes["foreign"], outcomes["pruned"], service.stream.lag("filter", ARTICLES)
    )


def told(held: Extent) -> str:
    if not (held.first and held.last):
        return "no article."
    when = f"from {spelt(held.first)} to" if held.first < held.last else "on"
    outlets = f" from {counted(held.outlets, 'outlet')}" * bool(held.outlets)
    return f"{counted(held.articles, 'article')}{outlets}, published {when} {spelt(held.last)}."
