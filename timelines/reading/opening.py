"""Opens an entry by its id, however old, or by its day."""

from dataclasses import dataclass, replace
from datetime import date

from summarize import Entry, Limits, Period
from summarize.selection.events import Event
from timelines.errors import NotFound
from timelines.service import Service
from timelines.store.names.entities import Tracked
from timelines.store.writing import shown, standings
from timelines.store.writing.announcements import Announcement
from timelines.writing import announce
from timelines.writing.drafting import Drafter, drafting


@dataclass(frozen=True)
class Opened:
    """Without an `event`, nothing reports it any more, and `entry` is as it last read."""

    entry: Entry
    event: Event | None
    announcement: Announcement | None


def open_entry(service: Service, tracked: Tracked, wanted: str | date) -> Opened:
    with drafting(service, tracked) as drafter:
        standing = standings.entries_of(drafter.connection, tracked.id)
        id, period = (
            _main(drafter, standing, wanted) if isinstance(wanted, date) else (wanted, None)
        )
        event = drafter.event(id, period)
        known = shown.by_id(drafter.connection, tracked.id, id)
        if event:
            entry, day = drafter.entry(event), event.day
        elif known:
            entry, day = known.entry, known.day
        else:
            raise NotFound(f"{tracked.name} has no entry '{wanted}'.")
        entry = next((one for one in standing if one.id in (id, entry.id)), entry)
        if event and drafter.decisions.is_hidden(event):
            entry = replace(entry, marks=(*entry.marks, "hidden"))
        return Opened(entry, event, announce.announcement_of(drafter, event, id, day))


def _main(drafter: Drafter, standing: list[Entry], day: date) -> tuple[str, Period | None]:
    """A day stands for its main event, which comes first."""
    entries = [entry for entry in standing if entry.date == day]
    entries = entries or drafter.select(Limits(dates=1, since=day, until=day))
    return (entries[0].id, entries[0].period) if entries else ("", None)
