from dataclasses import replace
from datetime import date

from summarize import Draft, Period, Source
from summarize.english.terms import vector
from summarize.judge.encoder import load_encoder, sketch
from summarize.selection.edition import MINOR, UNLISTED, Edition, weight_of
from summarize.selection.events import Event, events_of
from summarize.selection.tracing import find
from tests.summarize.test_selection import Given

DAY, MONTH = date(2024, 3, 4), date(2024, 3, 1)
QUIT = "Dalton resigned as head of the port authority after an audit."


def draft(text, **more):
    source = Source("", "courier.example", "", str(DAY), text)
    return Draft(
        text,
        (source,),
        vector(text.removeprefix("Dalton")),
        sketch=sketch(load_encoder()(text)),
        **more,
    )


def edited(text, day=DAY, worth=5, **more):
    return Event(day, weight_of(worth, 49), draft(text, wording="edited", **more), worth=worth)


def test_an_event_that_two_answers_list_keeps_its_day():
    again = edited("Dalton resigned as head of the port authority.", MONTH, precision="month")
    [event] = Edition([[again], [edited(QUIT, worth=4)]]).events
    assert (event.day, event.worth, len(event.evidence)) == (DAY, 5, 2)


def test_a_vague_event_that_may_be_a_repeat_leaves_the_standing_timeline_only():
    recalled = edited("Dalton left the authority under a cloud.", MONTH, precision="month")
    other = edited("Dalton bought a racing yacht.", MONTH, precision="month")
    worths = {e.draft.text: e.worth for e in Edition([[edited(QUIT)], [recalled, other]]).events}
    assert worths == {QUIT: 5, recalled.draft.text: MINOR, other.draft.text: 5}


def test_a_quoted_line_takes_the_worth_of_the_refused_one():
    quoted = events_of(DAY, 5000.0, [draft(QUIT), draft("Dalton bought a racing yacht.")])
    shown = Edition(closed={Period(DAY): 3}).beneath(Period(DAY), quoted)
    assert [event.worth for event in shown] == [3, UNLISTED]
    assert shown[0].score < weight_of(4, 0)


def test_a_wrong_further_source_hands_no_link_to_another_event():
    [quoted] = events_of(DAY, 5000.0, [draft("Dalton bought a racing yacht.")])
    line = draft(QUIT, wording="edited")
    astray = replace(line, sources=(*line.sources, *quoted.draft.sources))
    days = Given([], lambda day: [quoted.draft])
    days.edition = Edition([[Event(DAY, weight_of(5, 49), astray, worth=5)]])
    [event] = days.edition.events
    assert event.key != quoted.key
    assert find(days, DAY, quoted.draft) == event
    assert find(days, DAY, quoted.draft, surely=True) != event
