"""Holidays that a writer may name in place of a date.

One whose day depends on the country, such as Independence Day or Mother's Day, is left out.
"""

from collections.abc import Callable
from datetime import date, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import MO, TH, relativedelta, weekday

InYear = Callable[[int], date]


def _fixed(month: int, day: int) -> InYear:
    return lambda year: date(year, month, day)


def _first(named: weekday, month: int, earliest: int) -> InYear:
    return lambda year: date(year, month, earliest) + relativedelta(weekday=named)


def _from_easter(days: int) -> InYear:
    return lambda year: easter(year) + timedelta(days)


HOLIDAYS: dict[str, InYear] = {
    "New Year's Day": _fixed(1, 1),
    "Martin Luther King Day": _first(MO, 1, 15),
    "Valentine's Day": _fixed(2, 14),
    "St. Patrick's Day": _fixed(3, 17),
    "St Patrick's Day": _fixed(3, 17),
    "Ash Wednesday": _from_easter(-46),
    "Palm Sunday": _from_easter(-7),
    "Good Friday": _from_easter(-2),
    "Easter Sunday": _from_easter(0),
    "Easter Monday": _from_easter(1),
    "May Day": _fixed(5, 1),
    "Memorial Day": _first(MO, 5, 25),
    "the Fourth of July": _fixed(7, 4),
    "Bastille Day": _fixed(7, 14),
    "Labor Day": _first(MO, 9, 1),
    "Halloween": _fixed(10, 31),
    "Veterans Day": _fixed(11, 11),
    "Thanksgiving": _first(TH, 11, 22),
    "Thanksgiving Day": _first(TH, 11, 22),
    "Christmas Eve": _fixed(12, 24),
    "Christmas": _fixed(12, 25),
    "Christmas Day": _fixed(12, 25),
    "Boxing Day": _fixed(12, 26),
    "New Year's Eve": _fixed(12, 31),
}
