"""Times of publication, as programs and spreadsheets write them."""

import re
from datetime import UTC, date, datetime, timedelta, timezone

from ingest.dates.month_names import in_english
from newstext import Problem

EARLIEST_YEAR = 1800
MAX_TIME_LENGTH = 100

# Abbreviations with several common meanings (IST, AST) are left out, so that they are refused.
# CST and BST have their meaning in English-language news.
_ZONES_BY_OFFSET = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "PDT MST",
    -6: "MDT CST",
    -5: "CDT EST",
    -4: "EDT",
    -3: "BRT",
    0: "Z UT UTC GMT WET",
    1: "BST CET WEST WAT MET MEZ",
    2: "CEST EET SAST CAT MEST MESZ",
    3: "EEST MSK EAT",
    5: "PKT",
    7: "ICT WIB",
    8: "HKT SGT AWST PHT MYT",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_HOURS_BY_ZONE = {
    name: hours for hours, names in _ZONES_BY_OFFSET.items() for name in names.split()
}
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
}

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:$|[T ]\d\d:)")
_YEAR_FIRST = re.compile(r"(?<![\d:])(\d{4}) ?([-/.]) ?(\d\d?) ?\2 ?(\d\d?)(?!\d)\.?")
_YEAR_LAST = re.compile(r"(?<![\d:/.-])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)")
_COMPACT = re.compile(r"(\d{8})(?:T?(\d{6}|\d{4})|(?=T)|$)")
_SPREADSHEET_DAY = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\.\d+|\d{3}|\d{6}|\d{9})?")
_MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_FIRST_CENTURY = re.compile(
    rf"^00\d\d-|(?:{_MONTH_NAME.pattern})[a-z]*\.?[ -](?:\d\d?,? )?00\d\d\b", re.IGNORECASE
)
_ZONE_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
_ZONE_COMMENT = re.compile(r"(?<=\d) ?(?:\([A-Za-z ]+\)|\[[\w/+-]+\])$")


class AmbiguousDate(Problem):
    """A date such as 03/04/2024, when nothing says whether the day or the month comes first."""


class ImplausibleYear(Problem):
    """A well-formed date, but too early or too late for news."""


def parse_time(text: str, day_first: bool | None = None) -> datetime:
    """Read a day with an optional time. Its UTC offset is kept, and without one it is UTC."""
    text = " ".join(text.split())
    if len(text) > MAX_TIME_LENGTH:
        raise Problem(f"{text[:40]!r}… is too long to be a date")
    try:
        moment = _parse(in_english(text.lstrip("'")), day_first)
    except (ValueError, ArithmeticError):
        raise Problem(f"{text!r} is not a date with a day, month and year") from None
    if not EARLIEST_YEAR <= moment.year <= date.today().year + 1:
        years = f"from {EARLIEST_YEAR} to {date.today().year + 1}"
        raise ImplausibleYear(f"the year of {text!r} is implausible, since it is not {years}")
    return moment.replace(tzinfo=timezone(moment.utcoffset() or timedelta()))


def shows_day_first(text: str) -> bool | None:
    """Say which order a numeric date proves: true for 25/12/2024, false for 12/25/2024."""
    if match := _YEAR_LAST.search(text[:MAX_TIME_LENGTH]):
        first, second = int(match[1]), int(match[3])
        if 1 <= min(first, second) <= 12 < max(first, second) <= 31:
            return first > second
    return None


def _parse(text: str, day_first: bool | None) -> datetime:
    if _ISO.match(text):
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            return _parse_words(text)
    if _SPREADSHEET_DAY.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        return datetime(1899, 12, 30) + timedelta(seconds=seconds)
    if (match := _COMPACT.match(text)) and text[:2] in ("18", "19", "20"):
        return datetime.fromisoformat(f"{match[1]}T{match[2] or '00'}{text[match.end() :]}")
    if match := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(match[1]), UTC)
    if match := _YEAR_FIRST.search(text):
        day = date(int(match[1]), int(match[3]), int(match[4]))
    elif _MONTH_NAME.search(text):
        return _parse_words(text)
    elif match := _YEAR_LAST.search(text):
        day = _numeric_day(match, day_first)
    else:
        raise ValueError(text)
    return _parse_words(f"{day} {text[: match.start()]} {text[match.end() :]}")


def _numeric_day(match: re.Match[str], day_first: bool | None) -> date:
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    if len(match[4]) == 2:
        if match[2] == "-":
            raise Problem(f"{match[0]!r} could begin or end with the year: give it four digits")
        year += 2000 if 2000 + year <= date.today().year + 1 else 1900
    shown = shows_day_first(match[0])
    if day_first is None:
        if first != second and 1 <= first <= 12 and 1 <= second <= 12:
            raise AmbiguousDate(f"{match[0]!r} could have the day or the month first")
        day_first = bool(shown)
    elif shown is not None and shown != day_first:
        raise Problem(f"{match[0]!r} does not have the {'day' if day_first else 'month'} first")
    return date(year, second, first) if day_first else date(year, first, second)


def _parse_words(text: str) -> datetime:
    from dateutil import parser, tz

    def zone(name: str | None, offset: int | None) -> object:
        if offset is not None or name is None:
            return offset
        if name in _REGIONS:
            return tz.gettz(_REGIONS[name])
        if name not in _HOURS_BY_ZONE:
            raise Problem(f"the time zone {name} is unknown or ambiguous: write it as +05:30")
        return int(_HOURS_BY_ZONE[name] * 3600)

    if _FIRST_CENTURY.search(text):  # dateutil reads the year 0001 as 2001
        raise ValueError(text)
    # dateutil reads GMT+2 as POSIX does, west of Greenwich.
    text = _ZONE_COMMENT.sub("", _ZONE_BEFORE_OFFSET.sub(" ", text))
    # It also fills in missing parts: two different defaults show whether it had to.
    one: datetime = parser.parse(text, default=datetime(2000, 1, 1), tzinfos=zone)
    if one.year == 2000 or one.month == 1 or one.day == 1:
        other = parser.parse(text, default=datetime(2004, 3, 3), tzinfos=zone)
        if one.date() != other.date():
            raise ValueError(text)
    return one.replace(tzinfo=timezone(one.utcoffset() or timedelta()))
