"""Counts of articles by day, laid out as bars. Positions are percentages of the width."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from timelines.names.coverage import Count

MOST_TICKS = 6
_DAY_STEPS = (1, 2, 7, 14)
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000)


@dataclass(frozen=True)
class Bar:
    first: date
    last: date
    articles: int
    accepted: int


@dataclass(frozen=True)
class Chart:
    first: date
    last: date
    step: int
    bars: list[Bar]

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def peak(self) -> int:
        return max((bar.articles for bar in self.bars), default=0)

    @property
    def articles(self) -> int:
        return sum(bar.articles for bar in self.bars)

    def x(self, day: date, part: float = 0) -> float:
        return round(100 * ((day - self.first).days + part) / self.days, 2)

    def width(self, bar: Bar) -> float:
        return round(self.x(bar.last, 1) - self.x(bar.first), 2)

    def height(self, count: int) -> float:
        """From 0 to 1, and visible for a single article."""
        return max(count / self.peak, 0.03) if count else 0

    def ticks(self) -> list[tuple[float, str]]:
        placed = ((self.x(day), label) for day, label in self._round_days())
        return [(x, label) for x, label in placed if 0 <= x < 90]

    def _round_days(self) -> Iterator[tuple[date, str]]:
        if step := next((s for s in _DAY_STEPS if self.days <= s * MOST_TICKS), 0):
            for day in (self.first + timedelta(n) for n in range(0, self.days, step)):
                yield day, f"{day.day} {day:%b}"
            return
        step = next((s for s in _MONTH_STEPS if self.days <= s * 31 * MOST_TICKS), _MONTH_STEPS[-1])
        for month in range(self.first.year * 12, self.last.year * 12 + 12):
            if month % step == 0:
                day = date(month // 12, month % 12 + 1, 1)
                yield day, str(day.year) if step >= 12 else f"{day:%b %Y}"


def chart(counts: Mapping[date, Count], first: date, last: date, most_bars: int) -> Chart:
    days = (last - first).days + 1
    step = -(-days // most_bars)
    if step > 4:
        step = -(-step // 7) * 7  # whole weeks, or weekends would show as dips
    grouped: dict[int, list[Count]] = {}
    for day, count in counts.items():
        if first <= day <= last:
            grouped.setdefault((day - first).days // step * step, []).append(count)
    bars = [
        Bar(
            first + timedelta(start),
            first + timedelta(min(start + step, days) - 1),
            sum(count.articles for count in group),
            sum(count.accepted for count in group),
        )
        for start, group in sorted(grouped.items())
    ]
    return Chart(first, last, step, bars)
