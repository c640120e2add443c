"""A timeline with all that a reader needs to rely on it: what it leaves out, and its evidence."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Self

from newstext.plurals import counted
from summarize import Entry
from summarize.timeline import spelt
from timelines.reading.basis import Grounds
from timelines.reading.corroboration import Weighing, from_sources
from timelines.reading.narrowing import View
from timelines.reading.views import Timeline


class Rest(NamedTuple):
    """The events that a view leaves out, and the further days that were not read to count."""

    events: int = 0
    days: int = 0

    def __bool__(self) -> bool:
        return bool(self.events or self.days)

    def __str__(self) -> str:
        events = counted(self.events, "more event")
        days = f"the events of {counted(self.days, 'lesser day')}"
        return ", and ".join([events] * bool(self.events) + [days] * bool(self.days))


@dataclass(frozen=True)
class Dossier(Timeline):
    """`evidence` is by entry id. `unread` counts the days that there was no time to read.

    `note` says why the timeline is short, if it is. `hidden` counts what its reader has hidden.
    """

    view: View = field(default_factory=View)
    made: datetime | None = field(default=None, compare=False)
    pinned: Collection[str] = ()
    hidden: int = 0
    evidence: Mapping[str, Weighing] = field(default_factory=dict, repr=False)
    more: Rest | None = field(default=None, compare=False)
    unread: int = 0
    note: str = field(default="", compare=False)
    grounds: Grounds | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, timeline: Timeline, **more: Any) -> Self:
        return cls(**vars(timeline) | more)

    @property
    def period(self) -> str:
        if self.view.period or not self.entries:
            return self.view.period or "all dates"
        first, last = (spelt(*one.period) for one in (self.entries[0], self.entries[-1]))
        return f"all dates (events from {first} to {last})"

    @property
    def scope(self) -> str:
        """Says that it is only a part of the story, for one who does not see its address."""
        limits = ", ".join(filter(None, [self.view.period, self.view.narrowing]))
        return f"Only events {limits}." if limits else ""

    def weighing(self, entry: Entry) -> Weighing:
        return self.evidence.get(entry.id) or from_sources(entry)

    def changes(self, entry: Entry) -> list[str]:
        """What its reader did to an entry."""
        return [mark.title() for mark in entry.marks] + ["Pinned"] * (entry.id in self.pinned)

    def details(self) -> dict[str, Any]:
        """What `to_json` leaves out."""
        evidence = {
            entry.id: asdict(self.weighing(entry)) | {"changes": self.changes(entry)}
            for entry in self.entries
        }
        return {"more": (self.more or Rest())._asdict(), "note": self.note, "evidence": evidence}
