"""The days that a text names, counted from the day it was published."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta
from operator import itemgetter
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, MatchKind
from dateutil.relativedelta import relativedelta

from newstext.dates.holidays import HOLIDAYS
from newstext.dates.tense import Tense, tense_at
from newstext.words import word_set


class DateMention(NamedTuple):
    """Offsets in the text, and the days meant: `first` equals `last` for an exact day."""

    start: int
    end: int
    first: date
    last: date


WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES, 1)
    for spelling in (name, name.upper(), name[:3])
} | {"Sept": 9}
_DAYS_AWAY = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1} | {
    f"this {part}": 0 for part in ("morning", "afternoon", "evening")
}
_STEPS = {"last": -1, "this": 0, "next": 1}
_PERIODS = [f"{step} {unit}" for step in _STEPS for unit in ("week", "weekend", "month", "year")]
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8, "nine": 9}
_COUNTS = _NUMBERS | {"a": 1, "one": 1, "seven": 7, "ten": 10, "twenty": 20, "fifty": 50}
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINALS = {word: number for number, word in enumerate(_ORDINAL_WORDS.split(), 1)}

_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_AFTER_MONTH = re.compile(
    rf"(?: ?\.)?(?:\s(?:the )?(?:{_DAY}\b(?![,.:]\d{{1,3}}\b|%| per ?cent|-year)"
    rf"|(?P<ordinal>{'|'.join(_ORDINALS)})(?= ?[.,])))?"
    r"(?:(?:(?(day)(?: ?[-–] ?[0-3]?\d)?) ?,| of)?\s(?P<year>(?:1[5-9]|20)\d\d)\b"
    r"|,? (?:of )?(?P<step>last|this|next) year\b)?"
)
_DAY_BEFORE = re.compile(rf"(?<![\w$£€.,:]){_DAY}(?: of)?\s$")
_WRITTEN_DATE_NEXT = re.compile(
    rf"(?: morning| afternoon| evening| night)? ?,? \(?(?:the )?(?:\d\d?\w{{0,2}} (?:of )?"
    rf"(?:{'|'.join(_MONTHS)})\b|(?:{'|'.join(_MONTHS)}) ?\.? (?:\d|\w+th\b))"
)
_PART_OF_DAY = re.compile(r" (?:morning|afternoon|evening|night)\b")
_NUMBER = re.compile(r"(\d{1,4})([/.-])(\d\d?)\2(\d{1,4})(?![\w/]|[.-]\d)|(\d{4})(?!\w|[,.:]\d)")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?=T\d)")
_AGO = re.compile(r"(?:[Ee]xactly )?([\w-]+) (week|month|year)s? ago (?:this )?$")
_DAY_BESIDE = re.compile(r"(?:[Tt]he )?day (?:before|after) $")
_AFTER_HOLIDAY = re.compile(
    r"(?: (?:morning|afternoon|evening|night))?"
    r"(?:,? (?:in |of )?(?:(?P<year>(?:1[5-9]|20)\d\d)\b|(?P<step>last|this|next) year\b))?"
)
# With these, a holiday names a place, a season or a thing, or else its date follows.
_NOT_THE_HOLIDAY = re.compile(
    r" (?:[A-Z]|week|holiday|break|sales|shopping|gifts|cards|trees|costumes)|, [A-Z][a-z]+\.? \d"
)

# Days in the names of holidays, papers and programmes, and days that recur.
_NAMES_A_DAY = word_set("""
    Super Black Bloody Good Cyber Ash Palm Fat Giving News Edition Mega Easter Shrove every each any
    Every Each
""")
_NAMED_AFTER_A_DAY = re.compile(
    r" (?:Times|Telegraph|Mirror|Express|Herald|Independent|Post|Mail|People|Night|Morning|Review"
    r"|Politics|Group|[Ss]chool|(?:morning |talk |news )*shows\b)|s\b| (?:\w+ ){0,2}nights\b"
)
_NOWADAYS_BEFORE = word_set("of even Even than still exists exist")
_NOWADAYS_AFTER = re.compile(
    r" ?['’]s (?:\w+ )?(?:world|society|dollars|money|standards|terms|economy|politics|climate"
    r"|environment|youth|young|generation|culture|media|age|kids|children|teens|students|\w+ers)\b"
    r"|[\"”]? [Ss]how\b"
)
_LEADS_TO_MONTH = word_set("""
    in since until till by from of last next this early late mid before after during through
    between and to for around
""")
_ALSO_PEOPLE = word_set("May April June August Jan")
_SURE_TO_LEAD = word_set("in since until till last next this early late mid during")
_COUNTED = re.compile(
    r" ?(?:people|troops|soldiers|jobs|workers|votes|miles|feet|points|tonnes|GMT|BST|hours)\b"
)
# How many days after or before publication a date with no year may lie.
_FURTHEST = {
    Tense.PAST: (45, 365),
    Tense.UNKNOWN: (150, 230),
    Tense.PLANNED: (200, 170),
    Tense.FUTURE: (300, 100),
}
# A weekday is the coming one if the last was at least this many days ago.
_AHEAD_FROM = {Tense.PAST: 7, Tense.UNKNOWN: 5, Tense.PLANNED: 2, Tense.FUTURE: 1}
_STORY = 3000
_DATED_EARLY = 20

_Found = DateMention | None


def find_dates(text: str, published: date) -> list[DateMention]:
    """Every day, week, month and year that `text` names, in order and without overlaps."""
    # One byte a character, so that the automaton's offsets are the text's.
    plain = text.replace("’", "'").encode("ascii", "replace")
    cues = [(start, end, _READERS[cue]) for cue, start, end in _CUES.find_matches_as_indexes(plain)]
    digits = _DIGIT_CUES.find_matches_as_indexes(plain.translate(_DIGITS_AS_ZERO))
    cues += [(start, end, _number) for _, start, end in digits]
    found, covered = [], 0
    for start, end, read in sorted(cues, key=itemgetter(0)):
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
    if text[start - 1 : start] not in {" ", "-", "\xa0"}:
        return ""
    before = text[max(0, start - 16) : start - 1].removesuffix(" -")
    return before.rpartition(" ")[2].rpartition("\n")[2].lstrip('"“(')


def _relative_day(text: str, start: int, end: int, published: date) -> _Found:
    phrase, before = text[start:end], _word_before(text, start)
    if phrase[0].isupper() and (before[-1:].isalnum() or before.endswith(("'s", "’s"))):
        return None
    if phrase.lower() in {"today", "tomorrow"} and _means_nowadays(text, start, end, before):
        return None
    away = _DAYS_AWAY[phrase.lower()]
    if beside := _DAY_BESIDE.search(text, max(0, start - 16), start):
        away, start = 2 * away, beside.start()
    return _counted_back(text, start, end, published + timedelta(away))


def _counted_back(text: str, start: int, end: int, day: date) -> _Found:
    """That day, unless it is the anniversary in "a year ago today"."""
    if part := _PART_OF_DAY.match(text, end):
        end = part.end()
    if not (ago := _AGO.search(text, max(0, start - 40), start)):
        return _one_day(start, end, day)
    count = int(ago[1]) if ago[1].isdecimal() else _COUNTS.get(ago[1].lower())
    if not count:
        return None
    return _one_day(ago.start(), end, day - relativedelta(**{f"{ago[2]}s": count}))


def _holiday(text: str, start: int, end: int, published: date) -> _Found:
    """Only after "on", since "the Christmas market" and "by Halloween" give no day."""
    if _word_before(text, start).lower() != "on" or _NOT_THE_HOLIDAY.match(text, end):
        return None
    in_year = HOLIDAYS[text[start:end].replace("’", "'")]
    after = _AFTER_HOLIDAY.match(text, end)
    assert after
    if after["year"]:
        year = int(after["year"])
    elif after["step"]:
        year = published.year + _STEPS[after["step"]]
    else:
        near, tense = in_year(published.year), tense_at(text, start, end)
        year = _likeliest_year(near.month, near.day, published, tense, on_day=True)
    return _one_day(start, after.end(), in_year(year))


def _means_nowadays(text: str, start: int, end: int, before: str) -> bool:
    if text.startswith(("'", "’", " '"), end) or before not in _NOWADAYS_BEFORE:
        return bool(_NOWADAYS_AFTER.match(text, end))
    return not text.endswith(("as of ", "As of ", "end of "), 0, start)


def _days_ago(text: str, start: int, end: int, published: date) -> _Found:
    """Rounder and longer spans, such as "two weeks ago", are seldom meant to the day."""
    count = _word_before(text, start)
    days = int(count) if count.isdecimal() else _NUMBERS.get(count.lower())
    if not days or days > 13:
        return None
    return _one_day(start - len(count) - 1, end, published - timedelta(days))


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
    if unit == "weekend" and not step and published.weekday() < 5:
        step = -(tense_at(text, start, end) is Tense.PAST)
    sunday = published + timedelta(7 * step + 6 - published.weekday())
    return DateMention(start, end, sunday - timedelta(6 if unit == "week" else 1), sunday)


def _weekday(text: str, start: int, end: int, published: date) -> _Found:
    before = _word_before(text, start)
    if _WRITTEN_DATE_NEXT.match(text, end) or _NAMED_AFTER_A_DAY.match(text, end):
        return None
    if text.endswith(("Mail on ", "Independent on ", "Scotland on "), 0, start):
        return None
    # "told Fox News Tuesday" is a day; the programmes are named after the weekend's.
    if before in _NAMES_A_DAY and (before != "News" or text[start] == "S"):
        return None
    behind = (published.weekday() - WEEKDAYS.index(text[start:end])) % 7
    before = before.lower()
    if before in {"following", "previous", "first", "second", "third"}:
        return None
    if text.startswith(" last week", end):
        away = WEEKDAYS.index(text[start:end]) - published.weekday() - 7
        end += len(" last week")
    elif before in {"last", "past"}:
        away = -(behind or 7)
    elif text.endswith("week from ", 0, start):
        away = 7 + -behind % 7
    elif before in {"next", "coming"} or (behind and _lies_ahead(text, start, end, behind)):
        away = 7 - behind
    else:
        away = -behind
    if before in {"last", "next"}:
        start -= len(before) + 1
    return _counted_back(text, start, end, published + timedelta(away))


def _lies_ahead(text: str, start: int, end: int, behind: int) -> bool:
    tense = tense_at(text, start, end)
    if tense is Tense.PAST and behind == 6 and _word_before(text, start) != "since":
        # Pages are updated overnight and keep their date. A story that dwells on tomorrow's
        # weekday, or names today's too, is of tomorrow and not of six days ago.
        around, name = text[max(0, start - _STORY) : end + _STORY], text[start:end]
        return around.count(name) > 1 or WEEKDAYS[WEEKDAYS.index(name) - 1] in around
    return behind >= _AHEAD_FROM[tense]


def _month(text: str, start: int, end: int, published: date) -> _Found:
    name, before = text[start:end], _word_before(text, start)
    month = _MONTHS[name]
    after = _AFTER_MONTH.match(text, end)
    assert after
    day = after["day"] or _ORDINALS.get(after["ordinal"])
    if not day and (leading := _DAY_BEFORE.search(text, max(0, start - 9), start)):
        day, start = leading["day"], leading.start()
    if after["day"] or after["ordinal"] or after["year"] or after["step"]:
        end = after.end()
    elif not day and not _is_month_alone(name, before.lower(), text[end : end + 2]):
        return None
    if after["year"]:
        year = int(after["year"])
    elif after["step"]:
        year = published.year + _STEPS[after["step"]]
    elif before.lower() == "last":
        year = published.year - ((month, int(day or 31)) >= (published.month, published.day))
    elif before.lower() == "next":
        year = published.year + (month <= published.month)
    elif (month, day) == (9, "11") and published.year > 2001 and _ATTACKS.match(text, end):
        year = 2001
    else:
        on_day = _word_before(text, start).lower() == "on"
        year = _likeliest_year(month, int(day or 0), published, tense_at(text, start, end), on_day)
    if not day:
        return _whole_month(start, end, year, month)
    return _one_day(start, end, date(year, month, int(day)))


def _is_month_alone(name: str, before: str, following: str) -> bool:
    if name in _ALSO_PEOPLE or name == "March":
        is_name = following[:1] == " " and following[1:].isupper()
        if before in _SURE_TO_LEAD:
            return not following.startswith(("'s", "’s")) or before not in {"in", "during"}
        return before in _LEADS_TO_MONTH and not is_name and name != "May"
    return name in _MONTH_NAMES or before in _SURE_TO_LEAD


def _likeliest_year(month: int, day: int, published: date, tense: Tense, on_day: bool) -> int:
    """After a past verb, "on 5 May" is past; "said the 5 May vote" need not be."""
    away = round(30.4 * (month - published.month)) + (day - published.day if day else 0)
    ahead, behind = _FURTHEST[tense]
    if tense is Tense.PAST and (not day or on_day):
        ahead = _DATED_EARLY if day else 0
    return published.year - (away > ahead) + (away < -behind)


def _number(text: str, start: int, end: int, published: date) -> _Found:
    if text[start - 1 : start] in {"$", "£", "€", "#", "/", ",", ".", ":"}:
        return None
    if iso := _ISO_DAY.match(text, start):
        return _one_day(start, iso.end(), date.fromisoformat(iso[0]))
    if not (number := _NUMBER.match(text, start)):
        return None
    if number[5]:
        is_year = 1800 <= int(number[5]) <= 2100 and not _COUNTED.match(text, number.end())
        return _whole_year(start, number.end(), int(number[5])) if is_year else None
    first, second, third = int(number[1]), int(number[3]), int(number[4])
    if len(number[1]) == 4 and first > 1800:
        return _one_day(start, number.end(), date(first, second, third))
    # 3/4/2020 could be either of two days, so it is neither.
    if not 1800 < third <= 2100 or (max(first, second) <= 12 and first != second):
        return None
    return _one_day(start, number.end(), date(third, min(first, second), max(first, second)))


def _one_day(start: int, end: int, day: date) -> DateMention:
    return DateMention(start, end, day, day)


def _whole_month(start: int, end: int, year: int, month: int) -> DateMention:
    first = date(year, month, 1)
    return DateMention(start, end, first, first.replace(day=monthrange(year, month)[1]))


def _whole_year(start: int, end: int, year: int) -> DateMention:
    return DateMention(start, end, date(year, 1, 1), date(year, 12, 31))


_ATTACKS = re.compile(r" (?:terror\w* )?(?:attacks|hijack)")
_READER_OF: dict[str, Callable[[str, int, int, date], _Found]] = {
    **dict.fromkeys(WEEKDAYS, _weekday),
    **dict.fromkeys(_MONTHS, _month),
    **dict.fromkeys([*_DAYS_AWAY, *map(str.capitalize, _DAYS_AWAY)], _relative_day),
    **dict.fromkeys([*_PERIODS, *map(str.capitalize, _PERIODS)], _relative_period),
    **dict.fromkeys(HOLIDAYS, _holiday),
    "days ago": _days_ago,
}
_READERS = list(_READER_OF.values())
_CUES = BytesAhoCorasick([cue.encode() for cue in _READER_OF], MatchKind.LeftmostLongest)
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789.-", b"000000000//")
_DIGIT_CUES = BytesAhoCorasick([b"0000", b"0/0", b"00/0"], MatchKind.LeftmostLongest)
