"""A reader's corrections. Each acts before it returns, and outlasts any rebuild."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from sqlalchemy import Connection

from newstext import Problem
from newstext.cleaning import clean_line
from summarize import Correction, Entry
from summarize.selection.events import Event
from timelines.errors import CannotWrite, NotFound
from timelines.reading.opening import open_entry
from timelines.service import Service
from timelines.store.corrections import decisions
from timelines.store.names import entities
from timelines.store.names.entities import Tracked
from timelines.store.writing import daybook, standings
from timelines.writing.drafting import Drafter, drafting
from timelines.writing.refresh import update_timeline

MAX_WORDING = 1000
YEARS = range(1000, 3000)

Action = Literal["hide", "pin", "reword", "move"]


class Unchanged(Problem):
    """A form was saved as it was shown. The entry must not then pass for the user's."""


@dataclass(frozen=True)
class Made:
    """A name's corrections by number, oldest first, and what they bear on.

    `applied` has, by entry id and action, the last one made. `lapsed` have lost their sources.
    """

    corrections: dict[int, Correction]
    applied: dict[str, dict[str, int]]
    lapsed: set[int]


@dataclass
class Effect:
    """`displaced` are the entries that a change has pushed off the standing timeline."""

    displaced: list[Entry] = field(default_factory=list)

    @property
    def note(self) -> str:
        return "".join(
            f" To make room, the entry dated {entry.when} left the timeline: “{entry.text}”"
            for entry in self.displaced
        )


def find_entry(service: Service, tracked: Tracked, wanted: str | date) -> Entry:
    """The entry on this day, or that of the event which has or ever had this id."""
    return open_entry(service, tracked, wanted).entry


def made_to(service: Service, tracked: Tracked, entries: Sequence[Entry]) -> Made:
    with drafting(service, tracked) as drafter:
        made = drafter.numbered
        # A timeline is still shown while the summarizer is broken.
        with suppress(CannotWrite):
            if made:
                applied = {one.id: _applied(drafter, drafter.event(one.id)) for one in entries}
                found = zip(made, drafter.decisions.found, strict=True)
                return Made(made, applied, {number for number, (_, event) in found if not event})
        return Made(made, {entry.id: {} for entry in entries}, set())


def correct_entry(
    service: Service,
    tracked: Tracked,
    entry: Entry,
    action: Action,
    text: str = "",
    to: date | None = None,
) -> int:
    """Hide, pin, reword or move an entry. Returns the correction's id, for `undo`.

    To ask for what is already so changes nothing, and returns the id of the earlier correction.
    """
    text = wording(text) if action == "reword" else entry.text
    to = checked_day(to) if action == "move" else None
    number = None
    while number is None:
        with drafting(service, tracked) as drafter:
            if not (event := drafter.event(entry.id, entry.period)):
                raise Problem("No article reports this event any more, so it cannot be changed.")
            applied = _applied(drafter, event)
            if "hide" in applied and action != "hide":
                raise Problem("This entry is hidden. Show it again first.")
            if action in applied:
                last = drafter.numbered[applied[action]]
                if last.to == to and (action != "reword" or last.text == text):
                    return applied[action]
            now = drafter.entry(event)
            if action == "reword" and text == now.text:
                raise Unchanged("Nothing was changed, since the entry reads so already.")
            if action == "move" and (to, "day") == (now.date, now.precision):
                raise Unchanged("Nothing was changed, since the entry has that date already.")
        correction = correction_to(event, action, text, to)
        number = record(service, drafter, correction)
    update_timeline(service, tracked.slug, [correction.day])
    return number


def correction_to(event: Event, action: Action, text: str, to: date | None = None) -> Correction:
    own = event.key if event.is_own else ""
    return Correction(action, event.day, event.draft, text, to, own)


def record(
    service: Service, drafter: Drafter, correction: Correction, article: int | None = None
) -> int | None:
    """None if another was made since the drafter read them, as by a double click."""
    entity = drafter.tracked.id
    with service.database.write() as connection:
        _lock(connection, drafter.tracked)
        if decisions.of(connection, entity).keys() != drafter.numbered.keys():
            return None
        daybook.mark_stale(connection, {entity: [correction.day]})
        return decisions.add(connection, entity, correction, service.clock(), article)


def undo(service: Service, tracked: Tracked, correction: int) -> None:
    """Take one change back. An entry of the reader's own goes with all that was done to it."""
    with service.database.write() as connection:
        _lock(connection, tracked)
        made = decisions.of(connection, tracked.id)
        if not (undone := made.get(correction)):
            raise NotFound(f"{tracked.name} has no correction {correction}.")
        with_it = [
            id for id, one in made.items() if undone.action == "add" and one.own == undone.own
        ]
        decisions.remove(connection, [correction, *with_it])
        daybook.mark_stale(connection, {tracked.id: [undone.day]})
    update_timeline(service, tracked.slug, [undone.day])


@contextmanager
def watched(service: Service, tracked: Tracked) -> Iterator[Effect]:
    """Finds out what the change within did to the rest of the standing timeline."""
    effect = Effect()
    with service.database.read() as connection:
        before = standings.entries_of(connection, tracked.id)
    yield effect
    with drafting(service, tracked) as drafter:
        after = standings.entries_of(drafter.connection, tracked.id)
        ids = {entry.id for entry in after}
        for entry in (entry for entry in before if entry.id not in ids):
            event = drafter.event(entry.id)
            if event and drafter.entry(event).id not in ids:
                effect.displaced += [] if drafter.decisions.is_hidden(event) else [entry]


def wording(typed: str) -> str:
    if not 0 < len(text := clean_line(typed)) <= MAX_WORDING:
        raise Problem(f"The new wording must have from 1 to {MAX_WORDING:,} characters.")
    return text


def checked_day(day: date | None) -> date:
    if not (day and day.year in YEARS):
        raise Problem(f"Give the entry a date in the years {YEARS[0]} to {YEARS[-1]}.")
    return day


def _applied(drafter: Drafter, event: Event | None) -> dict[str, int]:
    numbers = list(drafter.numbered)
    bearing = (numbers[place] for place in (drafter.decisions.on(event) if event else ()))
    return {drafter.numbered[number].action: number for number in bearing}


def _lock(connection: Connection, tracked: Tracked) -> None:
    entities.lock(connection, tracked.id)
    if not standings.of(connection, tracked.id):
        raise NotFound(f"'{tracked.name}' is no longer tracked.")
