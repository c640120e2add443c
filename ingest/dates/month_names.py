"""Dates in a server's own locale, such as "Lundi, 3 Juin, 2024 - 12:00"."""

import re
from functools import lru_cache

# Not all that `dateparser` knows: "listopad" is November in Czech and October in Croatian.
_LOCALES = ["en", "de-AT", "fr", "es", "it", "pt", "nl", "sv", "da", "nb"]
_ENGLISH = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WRITTEN_OUT = re.compile(
    r"(?:[^\W\d]+(?:-feira)?[., ]*)?(?P<day>\d\d?)(?:er|º|\.)? (?:de )?(?P<month>[^\W\d]{3,})[.,]* "
    r"(?:de )?(?P<year>\d{4})(?:,?(?: [a-zà]{1,4}){1,2}(?= \d\d?:))?(?P<time>.*?)(?: Uhr)?"
)


def in_english(text: str) -> str:
    """Only the month is asked of the library, which would guess at ambiguous days and zones."""
    found = _WRITTEN_OUT.fullmatch(text)
    if not found or not (month := english_month(found["month"]) or _foreign_month(found["month"])):
        return text
    return f"{found['day']} {_ENGLISH[month - 1]} {found['year']}{found['time']}"


def english_month(word: str) -> int:
    """The month that a word spells or abbreviates, counted from 1; 0 if there is none."""
    spelled = (n for n, name in enumerate(_ENGLISH, 1) if name.startswith(word.lower()))
    return next(spelled, 0) if len(word) > 2 else 0


@lru_cache(256)
def _foreign_month(word: str) -> int:
    import dateparser

    strictly = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    day = dateparser.parse(f"28 {word} 2000", locales=_LOCALES, settings=strictly)
    return int(day.month) if day else _month_beginning(word.lower())


def _month_beginning(letters: str) -> int:
    """Servers also cut a name short where no dictionary does, as in "maa" for "maart"."""
    from dateparser.languages.loader import default_loader

    months = {
        number
        for locale in default_loader.get_locales(locales=_LOCALES)
        for number, month in enumerate(_ENGLISH, 1)
        if any(name.lower().startswith(letters) for name in locale.info[month])
    }
    return months.pop() if len(months) == 1 else 0
