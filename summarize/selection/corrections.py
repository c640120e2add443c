"""A reader's corrections. Each holds on to one event, and touches no other.

Only hiding is known to the choice of events. The rest is laid over the chosen timeline.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from summarize.english.terms import vector
from summarize.events.days import MIDDLING
from summarize.selection.events import UNRANKED, Event
from summarize.selection.tracing import Tracer
from summarize.timeline import Limits, Mark, Source
from summarize.write.drafts import Draft

Action = Literal["hide", "pin", "reword", "move", "add"]


@dataclass(frozen=True)
class Correction:
    """A reader's decision on the entry that was made from `sentence`.

    `draft` is the event as it then read, by which it is found again. `to` is where it is moved.
    `own` is the key of an entry that the reader added, in that correction and in any made to it.
    """

    action: Action
    day: date
    sentence: str
    text: str = ""
    draft: Draft | None = None
    to: date | None = None
    own: str = ""

    @property
    def known(self) -> Draft:
        source = Source("", "", "", self.day.isoformat(), self.sentence)
        return self.draft or Draft(self.sentence, (source,), vector(self.sentence))


class Decisions:
    """Corrections, oldest first, with the event of each. That is None if its sources are gone."""

    def __init__(self, corrections: Sequence[Correction], tracer: Tracer) -> None:
        self.own = {
            fix.own: Event(fix.day, MIDDLING, fix.known, UNRANKED, fix.own, ("added",))
            for fix in corrections
            if fix.action == "add"
        }
        self.found = [(fix, self._find(fix, tracer, corrections)) for fix in corrections]
        self._hidden = [
            event or Event(fix.day, 0.0, fix.known, UNRANKED)
            for fix, event in self.found
            if fix.action == "hide" and (event or not fix.own)
        ]

    def _find(self, fix: Correction, tracer: Tracer, others: Sequence[Correction]) -> Event | None:
        if fix.own:
            return self.own.get(fix.own)
        found = tracer.find(fix.day, fix.known)
        if found or fix.draft or fix.action != "pin":
            return found
        # A pin that knows no more than a sentence stands for its day.
        is_overruled = any(one.action == "hide" and one.day == fix.day for one in others)
        return None if is_overruled else next(iter(tracer.events(fix.day)), None)

    def is_hidden(self, event: Event) -> bool:
        return any(map(event.retells, self._hidden))

    def on(self, event: Event) -> list[int]:
        """The places in `found` of the corrections that bear on an event."""
        return [
            place
            for place, (fix, meant) in enumerate(self.found)
            if meant and (event.retells(meant) if fix.action == "hide" else event.is_surely(meant))
        ]

    def applied(self, event: Event) -> Event:
        """In the reader's last wording, and on the date that they last gave it."""
        last = {self.found[place][0].action: self.found[place][0] for place in self.on(event)}
        marks: list[Mark] = list(event.marks)
        if "reword" in last:
            event = replace(event, draft=replace(event.draft, text=last["reword"].text))
            marks.append("reworded")
        if (to := "move" in last and last["move"].to) and to != event.day:
            event = replace(event, day=to)
            marks.append("moved")
        return replace(event, marks=tuple(marks))

    def arrange(self, chosen: Sequence[Event], limits: Limits) -> list[Event]:
        """The chosen events, best first, with those that the reader keeps. None is `applied`."""
        if not self.found:
            return list(chosen)
        kept = {event.key: event for event in self._kept(limits)}
        events = [event for event in chosen if limits.covers(self._day(event))]
        for event in kept.values():
            if all(event.key != one.key for one in events):
                rivals = [one for one in events if one.key not in kept and event.retells(one)]
                if not (rivals or limits.extras):
                    rivals = [e for e in events if e.key not in kept and e.day == event.day][-1:]
                events = [*(one for one in events if one not in rivals), event]
        fixed = {self._day(event) for event in kept.values()}
        others = [day for day in dict.fromkeys(map(self._day, events)) if day not in fixed]
        shown = fixed.union(others[: max(0, limits.dates - len(fixed))])
        return [event for event in events if self._day(event) in shown]

    def _kept(self, limits: Limits) -> list[Event]:
        """Those pinned or added, and those moved into the period from outside it."""
        return [
            event
            for fix, event in self.found
            if event and not self.is_hidden(event) and limits.covers(self._day(event))
            if fix.action in ("pin", "add") or not limits.covers(event.day)
        ]

    def _day(self, event: Event) -> date:
        return self.applied(event).day
