"""The days that a text names in one of the other languages.

The words are dateparser's. Its own search is not used, since it takes the German "so" and the
French "mer" for weekdays. No tense is known here, so a day that may be a coming one is left unread.
"""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache
from importlib import import_module
from typing import Any

from dateutil.relativedelta import relativedelta

from newstext.dates.finding import DateMention, find_dates
from newstext.languages.detecting import OTHERS
from newstext.languages.markers import markers
from newstext.mentions.name_words import MONTHS_IN_ORDER, WEEKDAYS_IN_ORDER
from newstext.words import fold

# A weekday longer ago than this may well be the coming one.
SURELY_PAST = 2  # days
# A date with no year lies at most so far ahead.
FURTHEST_AHEAD = timedelta(days=120)

_COMPOUNDING = ("de", "nl")  # "Montagabend", but neither "montags" nor "Montage"
_NEAR = 24  # characters from a weekday to its "last week" or "next"
_LONGEST_BOUND = 40  # characters
_BESIDE = re.compile(r"\w+(?= \|)|(?<=\| )\w+")
_YEAR = r"(?:19|20)\d\d"


def find_dates_in(language: str, text: str, published: date) -> list[DateMention]:
    """In a language that is not read, only what English writes alike is found."""
    if language not in OTHERS:
        return find_dates(text, published)
    words, plain = _day_words(language), fold(text)
    found = (words.read(match, published) for match in words.pattern.finditer(plain))
    return [mention for mention in found if mention]


def is_bound(language: str, text: str, mention: DateMention) -> bool:
    """Whether a date only begins or ends a stretch of time, as in "depuis le 3 mai"."""
    return bool(_day_words(language).bound.search(_before(text, mention)))


def is_of_a_noun(language: str, text: str, mention: DateMention) -> bool:
    """Whether a day is that of a thing and not of the deed, as in "après la loi du 3 mai"."""
    is_day = mention.first == mention.last
    return is_day and bool(_day_words(language).of.search(_before(text, mention)))


def _before(text: str, mention: DateMention) -> str:
    return fold(text[max(0, mention.start - _LONGEST_BOUND) : mention.start]).lower()


def says_yesterday(language: str, text: str) -> bool:
    """Whether it counts back from the day of writing, which a reader of one line does not know."""
    words = _day_words(language)
    found = (match["ago"] for match in words.pattern.finditer(fold(text)))
    return any(words.days_ago.get(word.lower()) for word in found if word)


class _DayWords:
    def __init__(self, language: str, info: dict[str, Any]) -> None:
        relative = {key: _plain(phrases) for key, phrases in info["relative-type"].items()}
        self._has_capital_nouns = language == "de"
        self._weekdays = {
            max(_plain(info[day]), key=len): number for number, day in enumerate(WEEKDAYS_IN_ORDER)
        }
        self._months = {
            name: number
            for number, month in enumerate(MONTHS_IN_ORDER, 1)
            for name in _plain(info[month])
        }
        self.days_ago = {
            phrase: days for days in range(3) for phrase in relative.get(f"{days} day ago", ())
        }
        self._last = markers(language, "last")
        self._other_week = re.compile(
            rf"\b{_any_of([*markers(language, 'next'), *relative['1 week ago']])}\b"
        )
        of, day = markers(language, "of"), _plain(info["day"])
        self.bound = _bound(language, day)
        self.of = re.compile(rf"\b{_any_of(of)}(?: {_any_of(day)})?['\s]+$")
        in_full = [max(_plain(info[month]), key=len) for month in MONTHS_IN_ORDER]
        short = self._months.keys() - in_full
        joiner = rf"(?:\s{_any_of([*filter(str.isalpha, info['skip']), *of])})?\s"
        compound = r"(?:[^\Wes]\w{3,9})?" if language in _COMPOUNDING else ""
        self.pattern = re.compile(
            rf"""(?<![\w-])(?:
                (?:(?P<before>{_any_of(self._weekdays)}),?\s\(?(?:\w{{2,3}}\s)?)?
                (?P<day>[0-3]?\d)(?:\.|\.?[°º]|er)?{joiner}
                (?P<month>{_any_of(in_full)}\b|{_any_of(short)}(?=\.|\s{_YEAR}))
                (?:\.?{joiner}(?P<year>{_YEAR}))?
              | (?P<numbers>[0-3]?\d(?P<mark>[./])[01]?\d(?P=mark){_YEAR})
              | (?P<whole_month>{_any_of(in_full)}){joiner}(?P<its_year>{_YEAR})
              | (?<![.,/])(?P<whole_year>{_YEAR})(?![.,/]\d)
              | (?P<weekday>{_any_of(self._weekdays)}){compound}
              | (?P<ago>{_any_of(self.days_ago)})
            )(?!\w)""",
            re.IGNORECASE | re.VERBOSE,
        )

    def read(self, found: re.Match[str], published: date) -> DateMention | None:
        try:
            if found["whole_month"]:
                first = date(int(found["its_year"]), self._months[found["whole_month"].lower()], 1)
                return DateMention(*found.span(), first, first + relativedelta(day=31))
            if year := int(found["whole_year"] or 0):
                return DateMention(*found.span(), date(year, 1, 1), date(year, 12, 31))
            day = self._day(found, published)
        except (KeyError, OverflowError, ValueError):  # such as the 31st of June
            return None
        return DateMention(*found.span(), day, day) if day else None

    def _day(self, found: re.Match[str], published: date) -> date | None:
        if found["numbers"]:
            return date(*map(int, reversed(found["numbers"].split(found["mark"]))))
        if found["day"]:
            return self._written_day(found, published)
        if self._is_name(found):
            return None
        if found["ago"]:
            return published - timedelta(self.days_ago[found["ago"].lower()])
        return self._weekday(found, published)

    def _written_day(self, found: re.Match[str], published: date) -> date:
        month, day = self._months[found["month"].lower()], int(found["day"])
        if found["year"]:
            return date(int(found["year"]), month, day)
        latest = published + FURTHEST_AHEAD
        return date(latest.year - ((month, day) > (latest.month, latest.day)), month, day)

    def _weekday(self, found: re.Match[str], published: date) -> date | None:
        near = found.string[max(0, found.start() - _NEAR) : found.end() + _NEAR].lower()
        age = (published.weekday() - self._weekdays[found["weekday"].lower()]) % 7
        if self._other_week.search(near):
            return None
        if not self._last.isdisjoint(_BESIDE.findall(near.replace(found[0].lower(), "|"))):
            # On a Friday, "last Thursday" may be one day ago or eight.
            return published - timedelta(age or 7) if age != 1 else None
        return published - timedelta(age) if age <= SURELY_PAST else None

    def _is_name(self, found: re.Match[str]) -> bool:
        """Such as "Santo Domingo"."""
        before = found.string[max(0, found.start() - 2) : found.start()]
        return found[0][0].isupper() and before[:1].isalpha() and not self._has_capital_nouns


@cache
def _day_words(language: str) -> _DayWords:
    data = import_module(f"dateparser.data.date_translation_data.{language}")
    return _DayWords(language, data.info)


def _plain(phrases: Iterable[str]) -> list[str]:
    return [fold(phrase).lower() for phrase in phrases]


def _any_of(phrases: Iterable[str]) -> str:
    longest_first = sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def _bound(language: str, day: list[str]) -> re.Pattern[str]:
    """The end of a text that has "since", "until" or the like, and then only small words."""
    of = markers(language, "of")
    # "The law of 3 May" has the same word as "from 3 May".
    bounds = markers(language, "since", "from", "until", "before", "after") - of
    heads = {re.sub(rf" {_any_of(of)}$", "", phrase) for phrase in bounds}
    small = _any_of([*markers(language, "article", "of", "last", "next"), *day])
    return re.compile(rf"\b{_any_of(heads)}(?:\s*{small}){{0,3}}['\s]+$")
