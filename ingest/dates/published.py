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

_DAY_IN_PATH = re.compile(r"(?<!\d)((?:19|20)\d\d)([/-])(\d\d?|[a-z]{3})\2(\d\d?)(?![\da-zA-Z])")


def read_time(text: str, now: datetime) -> datetime | None:
    """The time with its own offset; None if unreadable, ambiguous or in the future."""
    if not text or len(text.strip()) > MAX_TIME_LENGTH:
        return None
    try:
        time = parse_time(text)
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
