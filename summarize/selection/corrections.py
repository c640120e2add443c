"""A reader's corrections. Each holds on to one event, and touches no other.

Only hiding is known to the choice of events. The rest is laid over the chosen timeline.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Literal

from summarize.events.days import MIDDLING
from summarize.selection.events import UNRANKED, Event
from summarize.selection.tracing import as_known, find
from summarize.timeline import Limits, Mark, Period
from summarize.write.drafts import Draft

if TYPE_CHECKING:
    from summarize.selection.days import Days

Action = Literal["hide", "pin", "reword", "move", "add"]


@dataclass(frozen=True)
class Correction:
    """A reader's decision on the event that `draft` told on that day, and is found again by.

    `text` is the new wording, or else the entry as it read. `to` is where it is moved.
    `own` is the key of an entry that the reader added, in that correction and in any made to it.
    """

    action: Action
    day: date
    draft: Draft
    text: str = ""
    to: date | None = None
    own: str = ""

    @property
    def sentence(self) -> str:
        return self.draft.basis[0].sentence


class Decisions:
    """Corrections, oldest first, with the event of each. That is None if its evidence is gone."""

    def __init__(self, corrections: Sequence[Correction], days: "Days") -> None:
        own = {
            fix.own: Event(fix.day, MIDDLING, fix.draft, UNRANKED, fix.own, ("added",))
            for fix in corrections
            if fix.action == "add"
        }
        self.found = [
            (fix, own.get(fix.own) if fix.own else find(days, fix.day, fix.draft, surely=True))
            for fix in corrections
        ]

    def is_hidden(self, event: Event) -> bool:
        return any(_hides(fix, meant, event) for fix, meant in self.found if fix.action == "hide")

    def on(self, event: Event) -> list[int]:
        """The places in `found` of the corrections that bear on an event."""
        return [
            place
            for place, (fix, meant) in enumerate(self.found)
            if (
                _hides(fix, meant, event)
                if fix.action == "hide"
                else meant and event.is_surely(meant)
            )
        ]

    def applied(self, event: Event) -> Event:
        """In the reader's last wording, and on the date that they last gave it."""
        last = {self.found[place][0].action: self.found[place][0] for place in self.on(event)}
        marks: list[Mark] = list(event.marks)
        day, draft = event.day, event.draft
        if "reword" in last:
            draft = replace(draft, text=last["reword"].text)
            marks.append("reworded")
        if (to := "move" in last and last["move"].to) and (to, "day") != (day, draft.precision):
            day, draft = to, replace(draft, precision="day", evidence=event.evidence)
            marks.append("moved")
        return replace(event, day=day, draft=draft, marks=tuple(marks))

    def arrange(self, chosen: Sequence[Event], limits: Limits) -> list[Event]:
        """The chosen events, best first, with those that the reader keeps. None is `applied`."""
        if not self.found:
            return list(chosen)
        kept = {event.key: event for event in self.kept(limits)}
        events = [event for event in chosen if limits.covers(self._period(event).day)]
        for event in kept.values():
            if all(event.key != one.key for one in events):
                free = [one for one in events if one.key not in kept]
                rivals = [one for one in free if event.retells(one)]
                if not (rivals or limits.extras):
                    rivals = [one for one in free if one.period == event.period][-1:]
                events = [*(one for one in events if one not in rivals), event]
        fixed = {self._period(event) for event in kept.values()}
        others = [one for one in dict.fromkeys(map(self._period, events)) if one not in fixed]
        shown = fixed.union(others[: max(0, limits.dates - len(fixed))])
        return [event for event in events if self._period(event) in shown]

    def kept(self, limits: Limits) -> list[Event]:
        """What a reader has pinned, added, reworded or moved never leaves for want of rank."""
        kept: list[Event] = []
        for fix, event in self.found:
            if event and fix.action != "hide" and not self.is_hidden(event):
                # Two marked articles may each have pinned their own telling of one event.
                is_told = event.retells if fix.action == "pin" else event.is_surely
                if limits.covers(self._period(event).day) and not any(map(is_told, kept)):
                    kept.append(event)
        return kept

    def _period(self, event: Event) -> Period:
        return self.applied(event).period


def _hides(fix: Correction, meant: Event | None, event: Event) -> bool:
    """The event goes in all its tellings: as it was, as it is now, and each part of a split."""
    if fix.own or event.is_own:
        return fix.own == event.key
    if meant and event.may_retell(meant):
        return True
    known = as_known(fix.day, fix.draft)
    if meant and meant.is_edited and event.is_edited and known.is_edited:
        return event.basis <= known.basis
    return event.basis <= known.evidence.keys() or (not meant and event.retells(known))
