"""An event: one happening, and its reports from any outlet, on its day or the next few."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from summarize.english.flaws import contradicts
from summarize.events.days import ACCEPTED, importance
from summarize.timeline import Entry, entry_id
from summarize.write.drafts import Draft
from summarize.write.sameness import is_same_event

NEIGHBOURING = 2  # days
# A day's second event shares its weight, so it must be this strong by itself.
ALONE = 0.25


@dataclass(frozen=True)
class Event:
    """`weight` is its day's, and `rank` its place among that day's drafts."""

    day: date
    weight: float
    draft: Draft
    rank: int = 0

    @property
    def earns_line_alone(self) -> bool:
        return self.draft.strength >= ALONE

    @property
    def only_article(self) -> tuple[str, ...] | None:
        """What identifies its source, if it has just one."""
        if len(self.draft.sources) != 1:
            return None
        [source] = self.draft.sources
        return source.url, source.title, source.published

    def repeats(self, other: "Event") -> bool:
        if self.day == other.day:  # the writer has told a day's events apart
            return self.draft.sources[:1] == other.draft.sources[:1]
        return is_same_event(self.draft, other.draft, (self.day - other.day).days)

    def joined(self, drafts: Mapping[date, Sequence[Draft]]) -> Self:
        """With a source from each further outlet that told it on a neighbouring day."""
        sources = list(self.draft.sources)
        for day in sorted(day for day in drafts if 0 < abs((day - self.day).days) <= NEIGHBOURING):
            for draft in drafts[day]:
                if self._is_retold_by(draft, (day - self.day).days):
                    outlets = {"", *(source.outlet for source in sources)}
                    sources += [source for source in draft.sources if source.outlet not in outlets]
        return replace(self, draft=replace(self.draft, sources=tuple(sources)))

    def _is_retold_by(self, draft: Draft, days_apart: int) -> bool:
        agrees = draft.strength > 0 and not contradicts(self.draft.text, draft.text)
        return agrees and is_same_event(self.draft, draft, days_apart, surely=True)


def make_entry(slug: str, event: Event) -> Entry:
    draft, day = event.draft, event.day
    floor = ACCEPTED if event.weight >= ACCEPTED else 0.0
    weight = importance(floor + (event.weight - floor) * draft.strength)
    return Entry(
        entry_id(slug, day, event.rank), day, draft.text, weight, draft.sources, draft.type
    )
