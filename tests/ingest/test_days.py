import contextlib
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.dates.times import parse_time
from ingest.dates.typed_days import parse_day, parse_start
from newstext import Problem

TODAY = date(2024, 3, 31)  # a Sunday


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *((text, "2024-03-05") for text in ("2024-03-05", "2024/3/5", "20240305", "5 March 2024")),
        *((text, "2024-03-05") for text in ("Mar 5, 2024", "5th of march", " MARCH  5 ")),
        ("25/03/2024", "2024-03-25"),
        ("1 April", "2023-04-01"),
        ("yesterday", "2024-03-30"),
        *((text, "2024-03-24") for text in ("7d", "1w", "7 days ago", "last week", "last Sunday")),
        ("36h", "2024-03-29"),
        ("1m", "2024-02-29"),
        ("2y", "2022-03-31"),
        ("fri", "2024-03-29"),
    ],
)
def test_a_typed_day(typed, day):
    assert str(parse_day(typed, TODAY)) == str(parse_day(typed, TODAY, last=True)) == day


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        ("2023", "2023-01-01", "2023-12-31"),
        *((text, "2024-02-01", "2024-02-29") for text in ("2024-02", "2/2024", "Feb 2024", "feb")),
        ("December", "2023-12-01", "2023-12-31"),
    ],
)
def test_a_month_or_year_serves_both_ends(typed, first, last):
    assert (str(parse_day(typed, TODAY)), str(parse_day(typed, TODAY, last=True))) == (first, last)


@pytest.mark.parametrize(
    "typed", ["", "7", "d", "soon", "2024-02-30", "2024-13", "99999y", "45356"]
)
def test_what_is_no_day_is_refused_with_examples(typed):
    with pytest.raises(Problem, match="Write it like 2024-03-05"):
        parse_day(typed, TODAY)


def test_a_typed_day_is_never_swapped():
    with pytest.raises(Problem, match=r"day or the month first.*YYYY-MM-DD"):
        parse_day("03/04/2024", TODAY)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("2024-03-15T23:30:00-05:00", "23:30:00-05:00"),
        ("2024-03-15 23:30", "23:30:00+00:00"),
        ("2024/3/15 23:30:41", "23:30:41+00:00"),
        ("Fri, 15 Mar 2024 23:30:00 JST", "23:30:00+09:00"),
        ("Fri Mar 15 2024 23:30:00 GMT+0200 (Eastern European Time)", "23:30:00+02:00"),
        ("March 15th, 2024 at 11:30 p.m. ET", "23:30:00-04:00"),
        ("3/15/24 11:30 PM", "23:30:00+00:00"),
        ("15.03.2024 23:30", "23:30:00+00:00"),
        ("15-Mar-24", "00:00:00+00:00"),
        ("20240315T233000Z", "23:30:00+00:00"),
        ("1710545400", "23:30:00+00:00"),
        ("1710545400000", "23:30:00+00:00"),
        ("45366,5", "12:00:00+00:00"),
    ],
)
def test_a_time_keeps_its_offset_or_is_utc(text, time):
    assert parse_time(text).isoformat() == f"2024-03-15T{time}"


@pytest.mark.parametrize(
    "text",
    [
        "March 2024",
        "15 March",
        "2024",
        "2024-15-03",
        "24-03-15",
        "0001-01-01",
        "2024-03-15 9:00 IST",
    ],
)
def test_no_part_of_a_time_is_guessed(text):
    with pytest.raises(Problem):
        parse_time(text)


PIECES = [
    *"0123456789/-.:,+ TZ٣²",
    "2024",
    "03",
    "March",
    "pm",
    "UTC",
    "ET",
    "99",
    "d",
    "e9",
    "inf",
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_a_time_or_a_problem(text):
    with contextlib.suppress(Problem):
        assert parse_time(text).utcoffset() is not None
    with contextlib.suppress(Problem):
        assert parse_day(text, TODAY) <= parse_day(text, TODAY, last=True)


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("24h", "2024-03-30T22:15"),
        (" Last 2  hours", "2024-03-31T20:15"),
        ("today", "2024-03-31T00:00"),
        ("7d", "2024-03-24T00:00"),
        ("2024-03-05T18:30+01:00", "2024-03-05T17:30"),
    ],
)
def test_hours_are_exact_and_days_start_at_midnight_utc(typed, start):
    morning_in_sydney = datetime.fromisoformat("2024-04-01T09:15+11:00")
    assert parse_start(typed, morning_in_sydney).isoformat() == f"{start}:00+00:00"
