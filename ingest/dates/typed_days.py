"""Days as people type them on a command line or in an address.

`dateparser` would guess where this refuses: it reads 03/04/2024 as 4 March, and 2024-13 as the 13th
of this month. It also takes 3m for minutes, and does not know 2w.
"""

import calendar
import re
from datetime import UTC, date, datetime, time, timedelta

from ingest.dates.month_names import english_month
from ingest.dates.times import MAX_TIME_LENGTH, AmbiguousDate, ImplausibleYear, parse_time
from newstext import Problem

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
Day = date | str | None

_SPAN = re.compile(
    r"(?:last |past |-)?(?:(\d{1,5}) ?|an? )?"
    r"(h|hours?|d|days?|w|wks?|weeks?|m|mo|months?|y|yrs?|years?)(?: ago)?"
)
_NUMERIC_MONTH = re.compile(r"(\d{4})[-/.](\d\d?)|(\d\d?)[-/.](\d{4})")
_NAMED_MONTH = re.compile(r"([a-z]{3,9})\.?(?:,?[ -](\d{4}))?")
_DAY_WITHOUT_YEAR = re.compile(
    r"(\d\d?)(?:st|nd|rd|th)?[ -](?:of )?([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?"
)
_EXAMPLES = "2024-03-05, '5 March 2024', 2024-03, yesterday or 7d"


def parse_day(text: str, today: date, *, last: bool = False) -> date:
    """Read a day, or a span counted back from today such as 7d.

    A month or a year gives its first day, or with `last` its last, as the end of a period needs.
    Without a year, the latest such day that is not in the future is meant.
    """
    text = " ".join(text.split())
    try:
        if len(text) <= MAX_TIME_LENGTH:
            words = text.lower()
            if day := _counted_back(words, today) or _without_year(words, today):
                return day
            if period := _period(words, today):
                return period[last]
        if not re.fullmatch(r"\d{5,7}", text):  # a slip here, not a spreadsheet's day number
            return parse_time(text).date()
    except AmbiguousDate as error:
        raise Problem(f"{error}: write it as YYYY-MM-DD, or name the month") from None
    except ImplausibleYear as error:
        raise Problem(f"T{str(error)[1:]}.") from None
    except (Problem, ValueError, OverflowError):
        pass
    raise Problem(f"{text[:40]!r} is not a day. Write it like {_EXAMPLES}.")


def parse_period(
    since: Day, until: Day, today: date | None = None
) -> tuple[date | None, date | None]:
    """The first and last day of a period, from days, moments or typed text."""

    def read(given: Day, *, last: bool) -> date | None:
        if isinstance(given, datetime):
            return given.date()
        if isinstance(given, date) or given is None:
            return given
        typed = str(given).strip()
        return parse_day(typed, today or date.today(), last=last) if typed else None

    return read(since, last=False), read(until, last=True)


def parse_start(text: str, now: datetime) -> datetime:
    """Read when a period starts: some hours ago, at a stated time, or at a day's start in UTC."""
    now = now.astimezone(UTC)
    day = parse_day(text, now.date())
    span = _SPAN.fullmatch(" ".join(text.lower().split()))
    if span and span[2].startswith("h"):
        return now - timedelta(hours=int(span[1] or 1))
    return parse_time(text).astimezone(UTC) if ":" in text else datetime.combine(day, time(), UTC)


def _counted_back(words: str, today: date) -> date | None:
    if words in ("today", "now", "yesterday"):
        return today - timedelta(days=words == "yesterday")
    if weekday := _weekday(words.removeprefix("last ")):
        days = (today.isoweekday() - weekday) % 7
        return today - timedelta(days=days or 7 * words.startswith("last "))
    match = _SPAN.fullmatch(words)
    if not match or match[2] == words:
        return None
    count, unit = int(match[1] or 1), match[2][0]
    if unit in "hdw":
        return today - timedelta(days={"h": -(-count // 24), "d": count, "w": 7 * count}[unit])
    year, month = divmod(today.year * 12 + today.month - 1 - count * (12 if unit == "y" else 1), 12)
    return date(year, month + 1, min(today.day, calendar.monthrange(year, month + 1)[1]))


def _without_year(words: str, today: date) -> date | None:
    match = _DAY_WITHOUT_YEAR.fullmatch(words)
    if not match or not (month := english_month(match[2] or match[3])):
        return None
    day = int(match[1] or match[4])
    return date(today.year - ((month, day) > (today.month, today.day)), month, day)


def _period(words: str, today: date) -> tuple[date, date] | None:
    if re.fullmatch(r"[12]\d{3}", words):
        return date(int(words), 1, 1), date(int(words), 12, 31)
    if match := _NUMERIC_MONTH.fullmatch(words):
        year, month = int(match[1] or match[4]), int(match[2] or match[3])
    elif (match := _NAMED_MONTH.fullmatch(words)) and (month := english_month(match[1])):
        year = int(match[2] or today.year - (month > today.month))
    else:
        return None
    return date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])


def _weekday(word: str) -> int:
    """The day that a word spells or abbreviates, with 1 for Monday; 0 if there is none."""
    spelled = (n for n, name in enumerate(_WEEKDAYS, 1) if name.startswith(word))
    return next(spelled, 0) if len(word) > 2 else 0
