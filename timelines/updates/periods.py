"""The period of a brief, from its ends as people and programs give them."""

from datetime import UTC, date, datetime, time, timedelta

from ingest.dates.typed_days import parse_day, parse_start
from newstext import Problem

USUAL = timedelta(days=7)
YEARS = range(1000, 3000)

End = datetime | date | str | None


def read_period(since: End, until: End, now: datetime) -> tuple[datetime, datetime | None]:
    """A last day is part of the period. Without a start, the period is a week."""
    end = _moment(until, now, last=True)
    start = _moment(since, now, last=False) or _midnight((end or now).date()) - USUAL
    if end and end <= start:
        raise Problem(f"The period starts on {start.date()}, which is not before its end.")
    return start, end


def _moment(given: End, now: datetime, *, last: bool) -> datetime | None:
    if isinstance(given, datetime):
        return given.astimezone(UTC) if given.tzinfo else given.replace(tzinfo=UTC)
    if not (text := str(given or "").strip()):
        return None
    day = parse_day(text, now.date(), last=last)
    if day.year not in YEARS:
        raise Problem(f"A day must be in the years {YEARS[0]} to {YEARS[-1]}.")
    start = parse_start(text, now)
    is_exact = ":" in text or start.time() != time()
    return _midnight(day + timedelta(days=1)) if last and not is_exact else start


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
