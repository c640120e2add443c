from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest

import summarize
from newstext import Entity
from summarize import Correction, Draft, Limits, Period, Source
from summarize.english.terms import terms, vector
from summarize.selection.announcing import PLACES, news_among, should_announce
from summarize.selection.choice import BIG, ENOUGH, FEEBLE, FROM_ONE_ARTICLE, PATIENCE, SHORT
from summarize.selection.days import Days
from summarize.selection.events import events_of
from tests.summarize.stories import MONDAY, weeks_later


def draft(text, strength=1.0):
    source = Source("", "courier", text, MONDAY.isoformat(), text)
    return Draft(text, (source,), vector(text), terms(text)[0], strength=strength)


def own_event(day):
    return [draft(f"event{day.toordinal()}")]


class Given(Days):
    """Days with these weights, heaviest first, and whatever `write` gives for them."""

    corrections = marked = ()

    def __init__(self, days, write):
        super().__init__(Entity("Ada"), "ada")
        self.days, self.weights, self.given = days, {}, write
        if isinstance(days, list):
            self.weights = dict(days)

    def heaviest(self, since, until):
        for day, weight in self.days:
            self.weights[day] = weight
            yield Period(day), weight

    def newest(self, since):
        return ((Period(day), weight) for day, weight in self.latest_first)

    def weight(self, period):
        return self.weights.get(period.day, 0.0)

    def drafts(self, period):
        return self.given(period.day) or []

    def reports(self, *_):
        return []

    write = reports_by = written = reports


def select(days, write, limits, corrections=(), marked=(), newest=()):
    given = Given(days, write)
    given.corrections, given.latest_first = corrections, newest
    given.marked = set(map(Period, marked))
    return summarize.select(given, limits)


def dates(days, write=own_event, limit=2, corrections=()):
    return [entry.date for entry in select(days, write, Limits(limit), corrections)]


def test_only_the_days_shown_are_written_however_long_the_history():
    written = []

    def write(day):
        written.append(day)
        return own_event(day)

    endless = ((weeks_later(week), 1 + 100 / week) for week in count(1))
    assert dates(endless, write, limit=3) == written == [weeks_later(n) for n in (1, 2, 3)]


def test_a_strong_line_beats_a_heavier_day_with_a_weak_one():
    drafts = {MONDAY: [draft("Sailed.", 0.3)], weeks_later(1): [draft("Resigned.", 0.9)]}
    assert dates([(MONDAY, 9.0), (weeks_later(1), 5.0)], drafts.get, limit=1) == [weeks_later(1)]


def test_a_day_that_retells_an_event_is_dropped():
    drafts = {
        MONDAY: [draft("Resigned from the harbour board.")],
        MONDAY + timedelta(2): [draft("Resigned from a harbour post.")],
    }
    assert dates([(day, 5.0) for day in drafts], drafts.get) == [MONDAY]


def test_a_weak_accepted_day_comes_before_a_rejected_one():
    drafts = {MONDAY: [draft("Sailed.", 0.3)], weeks_later(1): [draft("Resigned.")]}
    assert dates([(MONDAY, 1.1), (weeks_later(1), 0.99)], drafts.get, limit=1) == [MONDAY]


def test_a_pinned_day_counts_toward_the_length():
    days = [(weeks_later(week), 9.0 - week) for week in range(5)]
    pin = Correction("pin", weeks_later(4), *own_event(weeks_later(4)))
    assert dates(days, corrections=[pin]) == [MONDAY, weeks_later(4)]


def test_a_marked_day_with_nothing_to_tell_costs_no_other_its_place():
    days = [(weeks_later(week), 99.0 - week) for week in range(2 * 2 + PATIENCE + 2)]

    def write(day):
        return own_event(day) if day == days[-1][0] else []

    assert not select(days, write, Limits(2))
    assert select(days, write, Limits(2), marked={MONDAY})


def test_a_pin_outside_the_period_is_not_shown():
    pin = Correction("pin", weeks_later(4), *own_event(weeks_later(4)))
    entries = select([(MONDAY, 2.0)], own_event, Limits(until=MONDAY), [pin])
    assert [entry.date for entry in entries] == [MONDAY]


def test_a_hidden_event_is_not_retold_the_next_day():
    told = "Resigned from the harbour board."
    days = [(MONDAY, 5.0), (MONDAY + timedelta(1), 4.0)]
    hide = Correction("hide", MONDAY, draft(told))
    assert dates(days, lambda day: [draft(told)], corrections=[hide]) == []


def test_an_entry_keeps_its_id_when_a_later_report_words_it_better():
    first, better = draft("Quit."), draft("Resigned from the board.")
    later = replace(better.sources[0], outlet="herald", published=str(MONDAY + timedelta(1)))
    before, after = (
        select([(MONDAY, 2.0)], lambda day, told=told: [told], Limits())[0]
        for told in (first, replace(better, sources=(later, *first.sources)))
    )
    assert (before.id, after.text) == (after.id, better.text)


def test_two_events_that_cite_one_sentence_have_two_ids():
    first, second = draft("Arrested."), draft("Sued the port.")
    drafts = [first, replace(second, sources=(*second.sources, *first.sources))]
    entries = select([(MONDAY, 2.0)], lambda day: drafts, Limits(sentences=2))
    assert len({entry.id for entry in entries}) == 2


def test_a_token_limit_takes_the_drafts_that_fit():
    drafts = [draft("Sold four tugs."), draft("Sued the port over its fees."), draft("Resigned.")]
    entries = select([(MONDAY, 2.0)], lambda day: drafts, Limits(tokens=5))
    assert [entry.text for entry in entries] == ["Sold four tugs.", "Resigned."]


def test_a_day_is_announced_if_few_recent_days_beat_it():
    assert should_announce(2.0, [3.0] * (PLACES - 1) + [1.5] * 500)
    assert not should_announce(2.0, [3.0] * PLACES)
    assert not should_announce(0.9, [])


def test_each_event_of_a_day_is_news_once_and_an_unsound_one_never():
    drafts = [draft("Resigned from the harbour board."), draft("Sold four tugs."), draft("Ate.", 0)]
    told = news_among(events_of(MONDAY, 3.0, drafts), [], [])
    assert [event.draft for event in told] == drafts[:2]
    assert news_among(events_of(MONDAY + timedelta(1), 3.0, drafts), [], told) == []


@pytest.mark.parametrize(("strength", "shown"), [(FEEBLE / 2, SHORT), (FEEBLE, 12)])
def test_feeble_drafts_fill_only_a_short_timeline(strength, shown):
    def write(day):
        return [draft(f"event{day.toordinal()}", strength)]

    days = [(weeks_later(week), 3.0) for week in range(12)]
    assert len(dates(days, write, limit=20)) == shown


def test_a_feeble_draft_is_announced_only_for_a_name_with_little_news():
    assert should_announce(2.0, [3.0] * (ENOUGH - 1), strength=FEEBLE / 2)
    assert not should_announce(2.0, [3.0] * ENOUGH, strength=FEEBLE / 2)


@pytest.mark.parametrize(
    ("strength", "second_day", "shown"), [(0.8, 3.0, 3), (0.8, 9.0, 2), (0.15, 1.1, 2)]
)
def test_a_second_event_is_shown_if_it_would_earn_a_line_alone(strength, second_day, shown):
    drafts = {
        MONDAY: [draft("Indicted for fraud."), draft("Hurt in a crash.", strength)],
        weeks_later(1): [draft("Sailed.")],
    }
    days = [(MONDAY, 9.0), (weeks_later(1), second_day)]
    assert len(select(days, drafts.get, Limits(2, extras=True))) == shown
    assert len(select(days, drafts.get, Limits(2))) == 2


@pytest.mark.parametrize(("strength", "shown"), [(BIG, True), (BIG / 2, False)])
def test_the_newest_big_event_is_not_outweighed(strength, shown):
    def write(day):
        return [draft(f"event{day.toordinal()}", strength)]

    days = [*((weeks_later(week), 50.0) for week in range(9)), (weeks_later(30), 2.0)]
    entries = select(days, write, Limits(6), newest=reversed(days))
    assert len(entries) == 6
    assert (entries[-1].date == weeks_later(30)) is shown


def test_one_article_never_fills_a_timeline():
    def write(day):
        [one] = own_event(day)
        return [replace(one, sources=(replace(one.sources[0], title="A chronology"),))]

    days = [(weeks_later(week), 5.0) for week in range(12)]
    assert len(dates(days, write, limit=12)) == FROM_ONE_ARTICLE


def test_the_next_days_telling_adds_its_outlet_to_the_event():
    first, again = draft("Resigned from the harbour board."), draft("Resigned from a harbour post.")
    late = replace(again.sources[0], outlet="herald", published=str(MONDAY + timedelta(1)))
    drafts = {MONDAY: [first], MONDAY + timedelta(1): [replace(again, sources=(late,))]}
    [entry] = select([(day, 5.0) for day in drafts], drafts.get, Limits())
    assert (entry.outlets, entry.first_reported) == (2, str(MONDAY))
