"""A timeline of any length and period."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from newstext import Problem
from summarize import Entry, Limits
from timelines.errors import NotFound
from timelines.reading import tabular
from timelines.service import Service
from timelines.store.names.entities import Tracked
from timelines.store.writing import stamps, standings
from timelines.writing.drafting import Drafter, drafting

MAX_LENGTH = 1000


@dataclass(frozen=True)
class Timeline:
    """Entries, oldest first. `version` and `updated` are the standing timeline's."""

    slug: str
    name: str
    version: int
    updated: datetime
    entries: list[Entry]

    def to_json(self) -> dict[str, Any]:
        return {
            "entity": {"slug": self.slug, "name": self.name},
            "version": self.version,
            "entries": [entry.to_json() for entry in self.entries],
        }

    def to_frame(self) -> Any:
        """A pandas DataFrame, with a row for each entry."""
        return tabular.as_frame(self.name, self.entries)

    def _repr_html_(self) -> str:
        return tabular.as_html(self.name, self.entries)


def check_view(length: int | None, since: date | None, until: date | None) -> None:
    if length is not None and not 1 <= length <= MAX_LENGTH:
        raise Problem(f"The length must be from 1 to {MAX_LENGTH:,} dates.")
    if since and until and since > until:
        raise Problem(f"The period starts on {since}, after its end on {until}.")


def timeline(
    service: Service,
    tracked: Tracked,
    length: int | None = None,
    since: date | None = None,
    until: date | None = None,
) -> Timeline:
    """The standing timeline, or a view. A day that nobody has asked for yet is written now."""
    check_view(length, since, until)
    with drafting(service, tracked) as drafter:
        return timeline_of(drafter, length, since, until)


def timeline_of(
    drafter: Drafter,
    length: int | None = None,
    since: date | None = None,
    until: date | None = None,
) -> Timeline:
    tracked, usual = drafter.tracked, Limits(drafter.service.settings.timeline_length, extras=True)
    limits = Limits(dates=length or usual.dates, since=since, until=until, extras=True)
    if not (standing := standings.of(drafter.connection, tracked.id)):
        raise NotFound(f"'{tracked.name}' is no longer tracked.")
    entries = (
        standings.entries_of(drafter.connection, tracked.id)
        if limits == usual
        else drafter.select(limits)
    )
    return Timeline(tracked.slug, tracked.name, standing.version, standing.updated, entries)


def stamp(service: Service, slug: str) -> stamps.Stamp | None:
    """While it stays the same, so does every view of this name. None if there is no such name."""
    with service.database.read() as connection:
        return stamps.of(connection, slug)
