"""Publishers' dates: the right time or none, never a guess."""

import re
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from ingest.dates.times import MAX_TIME_LENGTH, parse_time
from newstext import Problem

# A time with no zone is read as UTC, and so may be this far ahead without being wrong.
LEEWAY = timedelta(hours=15)
# Servers write these when they have no date.
_PLACEHOLDER_YEARS = (1899, 1900, 1969, 1970)

# Servers write RFC 822 dates in their own locale: German, French, Spanish, Italian, and so on.
_MONTHS = {
    "Jan": "jan|gen|ene|jän", "Feb": "feb|f[eé]v", "Mar": "m[aä]r|mrz|mrt|maa", "Apr": "a[pbv]r",
    "May": "ma[yigj]|mei", "Jun": "jun|giu|juin", "Jul": "jul|lug|juil", "Aug": "aug|ago|ao[uû]",
    "Sep": "se[pt]", "Oct": "o[cktu]t", "Nov": "nov", "Dec": "d[eéi][czs]",
}  # fmt: skip
_DAY_AND_MONTH = re.compile(
    r"(?:[^\W\d]+[., ]*)?(\d\d?)\.? (?:de )?([^\W\d]+)\.? (?:de )?(\d{4}.*)"
)
_DAY_IN_PATH = re.compile(r"(?<!\d)((?:19|20)\d\d)([/-])(\d\d?|[a-z]{3})\2(\d\d?)(?![\da-zA-Z])")


def read_time(text: str, now: datetime) -> datetime | None:
    """The time with its own offset; None if unreadable, ambiguous or in the future."""
    if not text or len(text.strip()) > MAX_TIME_LENGTH:
        return None
    try:
        time = parse_time(_in_english(" ".join(text.split())))
    except Problem:
        return None
    return None if time.year in _PLACEHOLDER_YEARS or time > now + LEEWAY else time


def day_in_address(url: str) -> datetime | None:
    """The day in an address such as `/2024/03/05/budget`."""
    found = _DAY_IN_PATH.search(urlsplit(url).path)
    try:
        return parse_time(f"{found[1]}-{found[3]:0>2}-{found[4]:0>2}") if found else None
    except Problem:
        return None


def _in_english(text: str) -> str:
    if found := _DAY_AND_MONTH.fullmatch(text):
        for month, spellings in _MONTHS.items():
            if re.match(spellings, found[2].lower()):
                return f"{found[1]} {month} {found[3]}"
    return text
