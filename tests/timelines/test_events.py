"""Ids, announcements and corrections hold on to their event, whatever comes later."""

import io
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import feedparser
import pytest

from newstext import Problem
from tests.timelines import news
from tests.timelines.news import DAYS, entries, events_of, follow, read
from timelines.corrections import adding, correcting
from timelines.formats import render
from timelines.formats.feeds import atom_feed
from timelines.library import timeline
from timelines.names.coverage import article_at
from timelines.updates import changes
from timelines.updates.brief import brief

# Each has a word that no other has. Two share a day.
HAPPENINGS = {
    "appointed": ("2024-01-09", "was appointed chief executive of Tidewater Robotics on Tuesday"),
    "sued": ("2024-04-26", "sued a former supplier over faulty batteries on Friday"),
    "arrested": ("2024-04-26", "was arrested on Friday on charges of smuggling ivory"),
    "resigned": ("2024-06-03", "resigned from Tidewater Robotics after a dispute on Monday"),
    "elected": ("2024-08-06", "was elected mayor of Port Ansel on Tuesday"),
}
PATHS = {"coast.example": 0, "herald.example": 3}


@pytest.fixture
def service(any_store_service, shared_writer):
    any_store_service.writer = shared_writer
    return any_store_service


@pytest.fixture(scope="module")
def shared_writer(parser_model):
    from summarize import Writer

    return Writer(parser_model)


def report(word, outlet="coast.example"):
    """The second outlet is earlier, and words it a little otherwise."""
    day, deed = HAPPENINGS[word]
    who = "Mara Quill" if outlet == "coast.example" else "The engineer Mara Quill"
    one = news.article(day, f"{who} {deed}", outlet, word)
    return replace(one, published=one.published - timedelta(hours=PATHS[outlet]))


def word_of(entry):
    [word] = [word for word in HAPPENINGS if word in entry.sources[0].sentence]
    return word


def shown(service, tracked, **view):
    return {word_of(entry): entry for entry in entries(service, tracked, **view)}


def feed(service):
    written = atom_feed(service, None, "http://127.0.0.1:8000", "http://127.0.0.1:8000/feed.atom")
    return {item.id: item.title for item in feedparser.parse(io.BytesIO(written.encode())).entries}


@pytest.mark.parametrize("seed", range(3))
def test_the_promises_hold_over_random_articles_views_and_corrections(service, seed):
    chance, tracked = random.Random(seed), follow(service, [])
    waiting = [report(word, outlet) for word in HAPPENINGS for outlet in PATHS]
    chance.shuffle(waiting)
    seen, hidden, wordings, items = {}, set(), {}, set()
    for step, article in enumerate(waiting):
        read(service, [article])
        since = date(2024, chance.randint(1, 6), 1)
        views = [{}, {"length": chance.randint(1, 3)}, {"since": since}]
        for entry in (entry for view in views for entry in entries(service, tracked, **view)):
            word = word_of(entry)
            assert seen.setdefault(entry.id, word) == word
            assert word not in hidden
            assert entry.text == wordings[word] if word in wordings else word in entry.text
        items |= {id for id, title in feed(service).items() if id.count(":") == 3}
        assert len(items) <= len(HAPPENINGS)

        id, before = chance.choice(sorted(seen)), shown(service, tracked)
        word, action = seen[id], chance.choice(["hide", "pin", "reword", "reword", None])
        if action and word not in hidden:
            entry = correcting.find_entry(service, tracked, id)
            correcting.correct_entry(service, tracked, entry, action, f"Wording {step}.")
            hidden |= {word} if action == "hide" else set()
            wordings |= {word: f"Wording {step}."} if action == "reword" else {}
            before.pop(word, None)
            assert before.items() <= shown(service, tracked).items()
    for id, word in seen.items():
        opened = correcting.find_entry(service, tracked, id)
        assert (word_of(opened), "hidden" in opened.marks) == (word, word in hidden)
    announced = [word_of(change.entry) for change in events_of(service, "announced")]
    assert len(announced) == len(set(announced)) >= 4


def test_an_earlier_report_changes_the_id_and_nothing_happens_twice(service):
    tracked = follow(service, [report("resigned")])
    [old], items = entries(service, tracked), feed(service)
    read(service, [report("resigned", "herald.example")])
    [new] = entries(service, tracked)
    assert new.id != old.id
    assert correcting.find_entry(service, tracked, old.id) == new
    assert feed(service).keys() == items.keys()
    assert len(events_of(service, "announced", "corrected", "withdrawn")) == 1


def test_a_second_event_of_a_day_is_announced_and_a_retelling_is_not(service):
    follow(service, [report("sued")])
    read(service, [report("arrested"), report("arrested", "herald.example")])
    retold = "Mara Quill was arrested on charges of smuggling ivory, the police said on Saturday"
    read(service, [news.article("2024-04-27", retold)])
    assert [word_of(one.entry) for one in events_of(service, "announced")] == ["sued", "arrested"]


def test_an_event_that_grows_past_a_mark_is_announced_to_those_who_set_it(service):
    def heard(least):
        interest = changes.Interest(types=frozenset({"announced", "withdrawn"}), importance=least)
        return [change.type for change in changes.after(service, 0, interest)[0]]

    tracked = follow(service, [report("arrested")])
    [small] = entries(service, tracked)
    assert heard(small.importance + 0.01) == []
    read(service, [report("arrested", "herald.example")])
    correcting.correct_entry(service, tracked, small, "hide")
    assert heard(0) == heard(small.importance + 0.01) == ["announced", "withdrawn"]
    assert heard(1) == []
    assert list(feed(service).values()) == [f"Withdrawn: {small.text}"]


def test_an_archive_is_not_in_the_brief(service):
    follow(service, news.archived(news.story()))
    assert not brief(service, datetime(2024, 12, 25, tzinfo=UTC)).events


def test_undo_steps_back_one_wording_and_a_repeat_acts_once(service):
    tracked = follow(service, [report("resigned")])
    [entry] = entries(service, tracked)
    correcting.correct_entry(service, tracked, entry, "reword", "First.")
    with ThreadPoolExecutor() as pool:
        twice = [
            pool.submit(correcting.correct_entry, service, tracked, entry, "reword", "Second.")
            for _ in range(2)
        ]
    [number] = {one.result() for one in twice}
    correcting.undo(service, tracked, number)
    assert [one.text for one in entries(service, tracked)] == ["First."]


def test_a_rewording_whose_sources_go_is_flagged_and_moves_nowhere(service):
    tracked = follow(service, [report("sued"), report("arrested")])
    entry = shown(service, tracked)["arrested"]
    number = correcting.correct_entry(service, tracked, entry, "reword", "She was held.")
    adding.mark_article(service, tracked, article_at(service, report("arrested").url), False)
    assert [one.marks for one in entries(service, tracked)] == [()]
    assert correcting.made_to(service, tracked, []).lapsed == {number}
    assert word_of(correcting.find_entry(service, tracked, entry.id)) == "arrested"


def test_a_pin_says_what_it_pushed_out_and_once_hidden_pins_nothing(service):
    service.settings.timeline_length = 2
    tracked = follow(service, [report(word) for word in ("appointed", "resigned", "elected")])
    before = entries(service, tracked)
    [left_out] = set(entries(service, tracked, length=3)) - set(before)
    with correcting.watched(service, tracked) as effect:
        correcting.correct_entry(service, tracked, left_out, "pin")
    assert set(effect.displaced) == set(before) - set(entries(service, tracked)) != set()
    correcting.correct_entry(service, tracked, left_out, "hide")
    assert entries(service, tracked) == before


def test_marking_an_article_relevant_shows_its_event_or_says_why_not(service):
    service.settings.timeline_length = 1
    aside = replace(report("sued"), title="Regatta", text="Will Mara Quill sail again?")
    tracked = follow(service, [report("resigned"), report("elected"), aside])
    [word] = {"resigned", "elected"} - shown(service, tracked).keys()
    article = article_at(service, report(word).url)
    assert "To make room" in adding.mark_article(service, tracked, article, True)
    assert list(shown(service, tracked)) == [word]
    assert "is on the timeline" in adding.mark_article(service, tracked, article, True)
    adding.mark_article(service, tracked, article, None)
    assert word not in shown(service, tracked)
    assert "adds no entry" in adding.mark_article(
        service, tracked, article_at(service, aside.url), True
    )


def test_a_moved_entry_keeps_its_id_and_is_in_the_period_of_its_new_date(service):
    tracked = follow(service)
    entry, to = entries(service, tracked)[0], date(2023, 12, 30)
    correcting.correct_entry(service, tracked, entry, "move", to=to)
    moved = replace(entry, date=to, marks=("moved",))
    assert entries(service, tracked)[0] == moved
    assert entries(service, tracked, until=to) == [moved]
    assert news.days(service, tracked, since=entry.date) == DAYS[1:]
    assert [change.entry.date for change in events_of(service, "corrected")] == [to]


def test_an_own_entry_is_marked_in_every_export_and_quotes_only_what_is_there(service):
    tracked, day = follow(service, [report("resigned")]), date(2024, 7, 1)
    url, sentence = report("resigned").url, "Quill, an engineer, has worked in the port"
    with pytest.raises(Problem, match="not in the article"):
        adding.add_entry(service, tracked, day, "", url, "She never said this.")
    with pytest.raises(Problem, match="has a source"):
        adding.add_entry(service, tracked, day, "She sailed.", "javascript:alert(1)")
    adding.add_entry(service, tracked, day, "", url, sentence)
    [number] = {
        adding.add_entry(service, tracked, day, "She sailed.", "www.log.example/1") for _ in "ab"
    }
    own = {entry.text: entry for entry in entries(service, tracked) if entry.marks == ("added",)}
    assert own.keys() == {sentence, "She sailed."}
    for format in ("text", "markdown", "csv", "atom", "timelinejs"):
        assert "added by the user" in " ".join(render(timeline(service, tracked), format).split())
    correcting.correct_entry(service, tracked, own["She sailed."], "reword", "She rowed.")
    correcting.undo(service, tracked, number)
    assert len(correcting.made_to(service, tracked, []).corrections) == 1
    assert correcting.find_entry(service, tracked, own["She sailed."].id).text == "She sailed."
