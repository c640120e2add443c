from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from relevance.negatives import Gap, balance, find_gaps, sampling_order


def days(*numbers):
    return [date(2020, 1, 1) + timedelta(days=number) for number in numbers]


def test_gaps_keep_three_days_clear_of_every_citation():
    assert find_gaps(days(30, 0, 7, 15, 15)) == [Gap(*days(11, 11)), Gap(*days(19, 26))]
    assert find_gaps(days(5)) == []


def test_each_gap_in_turn_gives_the_day_nearest_its_middle():
    candidates = days(5, 9, 22, 30, 50, 59, 101, -9)
    order = sampling_order(candidates, find_gaps(days(0, 20, 100)))
    assert [candidates[index] for index in order] == days(59, 9, 50, 5, 30)


def test_spare_positives_are_those_furthest_from_a_negative():
    assert balance(days(0, 100, 110, 900), days(104, 105)) == [(1, 0), (2, 1)]
    assert balance(days(0), days(50, 9)) == [(0, 0)]


@given(st.lists(st.integers(0, 200)), st.lists(st.integers(-10, 210)))
def test_exactly_the_candidates_between_and_clear_of_citations_are_taken(cited, candidates):
    order = sampling_order(days(*candidates), find_gaps(days(*cited)))
    assert sorted(order) == [
        index
        for index, day in enumerate(candidates)
        if cited and min(cited) < day < max(cited) and all(abs(day - c) > 3 for c in cited)
    ]
