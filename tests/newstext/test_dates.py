from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.dates import score
from newstext import find_dates

WEDNESDAY = date(2024, 3, 13)


def spans(text, published=WEDNESDAY):
    return [f"{found.first}..{found.last}" for found in find_dates(text, published)]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("She resigned on March 5, 2021.", "2021-03-05"),
        ("She resigned on 5 March 2021.", "2021-03-05"),
        ("She resigned on the 5th of March.", "2024-03-05"),
        ("She resigned on Sept . 3 , 2019 .", "2019-09-03"),
        ("She resigned on Friday, March 1.", "2024-03-01"),
        ("She resigned on 2023-11-02.", "2023-11-02"),
        ("She resigned on 25/12/2023.", "2023-12-25"),
        ("She resigned on 4 June last year.", "2023-06-04"),
        ("She resigned on Dec. 20.", "2023-12-20"),
        ("She was arrested on April 20.", "2023-04-20"),
        ("She will resign on December 1.", "2024-12-01"),
        ("She said the April 20 vote was in doubt.", "2024-04-20"),
        ("She resigned on Monday.", "2024-03-11"),
        ("She resigned on Wednesday.", "2024-03-13"),
        ("She resigned on Thursday.", "2024-03-07"),
        ("She resigned last Wednesday.", "2024-03-06"),
        ("She resigned on Monday last week.", "2024-03-04"),
        ("She will resign on Monday.", "2024-03-18"),
        ("She is due to speak on Friday.", "2024-03-15"),
        ("She said she would resign on Friday.", "2024-03-15"),
        ("She said on Monday that she will resign.", "2024-03-11"),
        ("On Friday, the board will meet.", "2024-03-15"),
        ("It will be costly, but on Monday, the board agreed.", "2024-03-11"),
        ("The mill shut due to floods on Sunday.", "2024-03-10"),
        ("She told Fox News Tuesday that it was over.", "2024-03-12"),
        ("She resigned yesterday.", "2024-03-12"),
        ("She resigned last night.", "2024-03-12"),
        ("She resigned the day before yesterday.", "2024-03-11"),
        ("She resigned a year ago today.", "2023-03-13"),
        ("Two weeks ago yesterday, she resigned.", "2024-02-27"),
        ("She resigned a week ago Monday.", "2024-03-04"),
        ("She resigned on New Year’s Eve.", "2023-12-31"),
        ("She resigned on Christmas Day 2019.", "2019-12-25"),
        ("She resigned on Thanksgiving.", "2023-11-23"),
        ("She will resign on Good Friday.", "2024-03-29"),
        ("She resigned three days ago.", "2024-03-10"),
        ("Today’s vote — her first — was close.", "2024-03-13"),
        ("Émile leaves tomorrow.", "2024-03-14"),
    ],
)
def test_exact_days(text, day):
    assert spans(text) == [f"{day}..{day}"]


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("It opened in February 2020.", "2020-02-01..2020-02-29"),
        ("It opened in May.", "2023-05-01..2023-05-31"),
        ("It will open in May.", "2024-05-01..2024-05-31"),
        ("It opened in 1998.", "1998-01-01..1998-12-31"),
        ("It opened last month.", "2024-02-01..2024-02-29"),
        ("It opened last week.", "2024-03-04..2024-03-10"),
    ],
)
def test_periods(text, period):
    assert spans(text) == [period]


@pytest.mark.parametrize(
    "text",
    [
        "He won on Super Tuesday.",
        "They met on Christmas Island, at the Halloween parade, on Labor Day weekend.",
        "It sank umpteen years ago today.",
        "She told USA Today so.",
        "The Sunday Times reported it.",
        "The Mail on Sunday reported it.",
        'He appeared on "Fox News Sunday" again.',
        "A letter from Theresa May arrived, and May replied. It may help.",
        "They joined the March for Science.",
        "The market opens every Friday, and on Sundays.",
        "It is worth more in today's dollars.",
        "It cost $2000 and 1500 people paid 2,019 each.",
        "It is dated 3/4/2020, or February 31.",
    ],
)
def test_no_date(text):
    assert spans(text) == []


def test_a_page_updated_overnight_speaks_of_tomorrow():
    text = "Talks began Wednesday. They ended early Thursday."
    assert [found.first.day for found in find_dates(text, WEDNESDAY)] == [13, 14]


def test_offsets_count_characters():
    text = "“Café” 🙂 shut on March 5, 2021, for good."
    [found] = find_dates(text, WEDNESDAY)
    assert text[found.start : found.end] == "March 5, 2021"


PIECES = (
    "May|Feb|Sept|Monday|Sunday|last|next|this|week|year|today|on|of|the|days ago|day before"
    "|years ago|Good Friday"
    "|yesterday|will|had|is|due|to|0|9|11|29|31st|2020|9999|0000|-|/|.|,|\n|é|\ud800|٣|²"
)


@given(
    st.lists(st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from([" ", " ", ""]))),
    st.dates() | st.sampled_from([date.min, date.max]),
)
def test_any_text_gives_ordered_spans(pieces, published):
    text, covered = "".join(map("".join, pieces)), 0
    for found in find_dates(text, published):
        assert covered <= found.start < found.end <= len(text)
        assert found.first <= found.last
        covered = found.end


def test_timebank(shared_data):
    assert score(shared_data / "timex" / "timebank.jsonl.gz").f1 >= 0.88
