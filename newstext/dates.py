"""The days that a text names, counted from the day it was published."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, MatchKind

from newstext.tense import Tense, tense_at


class DateMention(NamedTuple):
    """Offsets in the text, and the days meant: `first` equals `last` for an exact day."""

    start: int
    end: int
    first: date
    last: date


_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES, 1)
    for spelling in (name, name.upper(), name[:3])
} | {"Sept": 9}
_PARTS_OF_DAY = ("morning", "afternoon", "evening")
_DAYS_AWAY = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1} | {
    f"this {part}": 0 for part in _PARTS_OF_DAY
}
_STEPS = {"last": -1, "this": 0, "next": 1}
_PERIODS = [f"{step} {unit}" for step in _STEPS for unit in ("week", "month", "year")]
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}

_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:1[5-9]|20)\d\d)\b"
_AFTER_MONTH = re.compile(
    rf"(?: ?\.)?(?:\s(?:the )?{_DAY}\b(?![,.:]\d{{1,3}}\b|%| percent| per cent))?"
    rf"(?:(?: ?,| of)?\s{_YEAR}|,? (?:of )?(?P<step>last|this|next) year\b)?"
)
_DAY_BEFORE = re.compile(rf"(?<![\w$£€.,:]){_DAY}(?: of)?\s$")
_WRITTEN_NEXT = re.compile(
    r"(?: (?:morning|afternoon|evening|night))? ?,? \(?(?:the )?(?:\d\d?\w{0,2} (?:of )?)?(\w+)\.?( \d)?"
)
_PART_OF_DAY = re.compile(r" (?:morning|afternoon|evening|night)\b")
_DIGITS = re.compile(r"[0-9][0-9/.-]{3,}")
_NUMERIC_DATE = re.compile(r"(\d{1,4})([/.-])(\d\d?)\2(\d{1,4})")
_WORD_BEFORE = re.compile(r"([\w']+)[\s-]{1,3}$")
_NAMED_DAY_BEFORE = re.compile(
    r"(?:Super|Black|Bloody|Good|Cyber|Ash|Palm|Fat|Giving|News|Edition|on|every|each|Every) $"
)
_NAMED_DAY_AFTER = re.compile(
    r" (?:Times|Telegraph|Mirror|Express|Herald|Independent|Post|Mail|People|Night|Morning|Review"
    r"|Show|show|school|School|Politics)\b"
)
_LEADS_TO_TIME = frozenset(
    [
        "in",
        "since",
        "until",
        "till",
        "by",
        "from",
        "of",
        "last",
        "next",
        "this",
        "early",
        "late",
        "mid",
        "before",
        "after",
        "during",
        "through",
        "between",
        "and",
        "to",
        "for",
        "on",
        "around",
    ]
)
_COUNTED = re.compile(r" (?:people|troops|soldiers|jobs|workers|votes|miles|feet|points|GMT|BST)\b")

_Found = DateMention | None


def find_dates(text: str, published: date) -> list[DateMention]:
    """Every day, week, month and year that `text` names, in order and without overlaps."""
    found = []
    # Lone surrogates cannot cross into the automaton; "?" keeps the offsets.
    searched = text if text.isascii() else text.encode(errors="replace").decode()
    spans = [
        (start, end, _READERS[cue]) for cue, start, end in _CUES.find_matches_as_indexes(searched)
    ]
    spans += [(*digits.span(), _number) for digits in _DIGITS.finditer(text)]
    covered = 0
    for start, end, read in sorted(spans, key=lambda span: span[0]):
        if start < covered or text[start - 1 : start].isalnum():
            continue
        if text[end : end + 1].isalnum() and read is not _number:
            continue
        try:
            mention = read(text, start, end, published)
        except (ValueError, OverflowError):  # 31 February, or past the end of the calendar
            continue
        if mention and mention.start >= covered:
            found.append(mention)
            covered = mention.end
    return found


def _word_before(text: str, start: int) -> str:
    before = text[max(0, start - 16) : start]
    return before[:-1].rpartition(" ")[2].lstrip('"“(') if before[-1:] in " -\n" else ""


def _relative_day(text: str, start: int, end: int, published: date) -> _Found:
    phrase, before = text[start:end], _word_before(text, start)
    if phrase[0].isupper() and before[-1:].isalnum() and "\n" not in before + text[start - 1]:
        return None
    away = _DAYS_AWAY[phrase.lower()]
    day = published + timedelta(away)
    return DateMention(start, end, day, day)


def _days_ago(text: str, start: int, end: int, published: date) -> _Found:
    count = _word_before(text, start)
    days = int(count) if count.isdecimal() else _NUMBERS.get(count.lower())
    if not days or days > 9:
        return None
    day = published - timedelta(days)
    return DateMention(start - len(count) - 1, end, day, day)


def _relative_period(text: str, start: int, end: int, published: date) -> _Found:
    if _word_before(text, start).lower() in {"the", "his", "her", "their", "its"}:
        return None
    word, unit = text[start:end].lower().split()
    step = _STEPS[word]
    if unit == "year":
        return _whole_year(start, end, published.year + step)
    if unit == "month":
        year, month = divmod(published.year * 12 + published.month - 1 + step, 12)
        return _whole_month(start, end, year, month + 1)
    monday = published + timedelta(7 * step - published.weekday())
    return DateMention(start, end, monday, monday + timedelta(6))


def _weekday(text: str, start: int, end: int, published: date) -> _Found:
    written = _WRITTEN_NEXT.match(text, end)
    if written and written[1] in _MONTHS and any(map(str.isdigit, written[0])):
        return None
    before = _word_before(text, start)
    if before in {"Super", "Black", "Bloody", "Good", "Cyber", "News"} or _NAMED_DAY_AFTER.match(
        text, end
    ):
        return None
    behind = (published.weekday() - _WEEKDAYS.index(text[start:end])) % 7
    before = before.lower()
    if before == "last":
        away = -(behind or 7)
    elif before == "next" or (behind and tense_at(text, start, end) is Tense.FUTURE):
        away = 7 - behind
    else:
        away = -behind
    day = published + timedelta(away)
    part = _PART_OF_DAY.match(text, end)
    return DateMention(start, part.end() if part else end, day, day)


def _month(text: str, start: int, end: int, published: date) -> _Found:
    month = _MONTHS[text[start:end]]
    after = _AFTER_MONTH.match(text, end)
    assert after
    day = after["day"]
    if before := _DAY_BEFORE.search(text, max(0, start - 9), start):
        day, start = before["day"], before.start()
    if after["day"] or after["year"] or after["step"]:
        end = after.end()
    elif not day and _word_before(text, start).lower() not in _LEADS_TO_TIME:
        return None
    if after["year"]:
        year = int(after["year"])
    elif after["step"]:
        year = published.year + _STEPS[after["step"]]
    else:
        year = published.year
        away = (date(year, month, int(day or 15)) - published).days
        tense = tense_at(text, start, end)
        if away > {Tense.PAST: 30, Tense.UNKNOWN: 120, Tense.FUTURE: 330}[tense]:
            year -= 1
        elif away < {Tense.PAST: -335, Tense.UNKNOWN: -245, Tense.FUTURE: -150}[tense]:
            year += 1
    if not day:
        return _whole_month(start, end, year, month)
    exact = date(year, month, int(day))
    return DateMention(start, end, exact, exact)


def _number(text: str, start: int, end: int, published: date) -> _Found:
    digits = text[start:end].rstrip("/.-")
    end = start + len(digits)
    if parts := _NUMERIC_DATE.fullmatch(digits):
        if len(parts[1]) != 4:
            return None
        day = date(int(parts[1]), int(parts[3]), int(parts[4]))
        return DateMention(start, end, day, day)
    if len(digits) != 4 or not digits.isdecimal() or not 1800 <= int(digits) <= 2100:
        return None
    if text[end : end + 1].isalnum() or text[start - 1 : start] in {"$", "£", "€", "#", "/"}:
        return None
    return None if _COUNTED.match(text, end) else _whole_year(start, end, int(digits))


def _whole_month(start: int, end: int, year: int, month: int) -> DateMention:
    first = date(year, month, 1)
    return DateMention(start, end, first, first.replace(day=monthrange(year, month)[1]))


def _whole_year(start: int, end: int, year: int) -> DateMention:
    return DateMention(start, end, date(year, 1, 1), date(year, 12, 31))


_READER_OF: dict[str, Callable[[str, int, int, date], _Found]] = {
    **dict.fromkeys(_WEEKDAYS, _weekday),
    **dict.fromkeys(_MONTHS, _month),
    **dict.fromkeys([*_DAYS_AWAY, *map(str.capitalize, _DAYS_AWAY)], _relative_day),
    **dict.fromkeys([*_PERIODS, *map(str.capitalize, _PERIODS)], _relative_period),
    "days ago": _days_ago,
}
_CUES = AhoCorasick(list(_READER_OF), matchkind=MatchKind.LeftmostLongest)
_READERS = list(_READER_OF.values())
