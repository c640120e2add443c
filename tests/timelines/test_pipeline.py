from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import HealthCheck, given, strategies
from hypothesis import settings as examples
from sqlalchemy import true

from summarize import Limits, summarize
from tests.timelines import news
from tests.timelines.news import DAYS, MARA, TIDEWATER, days, entries, events_of, follow, read
from timelines.names import tracking
from timelines.names.explaining import explain_url
from timelines.operations.importing import import_articles
from timelines.reading import views
from timelines.runtime.workers import drain
from timelines.service import Service
from timelines.stages import upkeep
from timelines.store.archive import articles

FINE = "Mara Quill paid a fine of $40,000 for an oil spill on Tuesday"


@pytest.fixture
def service(any_store_service):
    return any_store_service


def test_each_event_gets_an_entry_with_its_sources(service):
    timeline = entries(service, follow(service))
    texts = {article.url: article.text for article in news.story()}
    assert [entry.date.isoformat() for entry in timeline] == DAYS
    assert "resigned" in timeline[-1].text
    for entry in timeline:
        assert {source.outlet for source in entry.sources} == {"coast.example", "herald.example"}
        assert all(source.sentence in texts[source.url] for source in entry.sources)


def test_the_service_and_the_library_write_the_same(service):
    assert entries(service, follow(service)) == summarize(
        news.story(), MARA, Limits(), service.writer
    )


def versions_and_repeats():
    first = news.article("2024-05-14", FINE)
    later = first.seen + timedelta(hours=5)
    corrected = replace(first, text=first.text.replace("$40,000", "$14,000"), seen=later)
    undated = replace(
        news.article("2024-07-02", "Mara Quill opened a sailing school for children on Tuesday"),
        estimated=True,
    )
    a_week_on = undated.seen + timedelta(days=7)
    seen_again = replace(
        undated, published=a_week_on, seen=a_week_on, text=undated.text + " It is free."
    )
    return [*news.story(), first, first, corrected, undated, seen_again]


@examples(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    order=strategies.permutations(versions_and_repeats()),
    cuts=strategies.lists(strategies.integers(0, 15), max_size=4),
    tracked_at=strategies.integers(0, 4),
)
def test_order_and_instalments_change_nothing(service, tmp_path_factory, order, cuts, tracked_at):
    expected = entries(service, follow(service, versions_and_repeats()), length=4)
    elsewhere = {
        "home": tmp_path_factory.mktemp("home"),
        "timeline_length": 4,
        "database_url": "",
        "kafka_servers": "",
    }
    with Service(service.settings.model_copy(update=elsewhere)) as other:
        other.writer, other.model = service.writer, service.model
        bounds = [0, *sorted(cuts), len(order)]
        for step in range(len(bounds) - 1):
            read(other, order[bounds[step] : bounds[step + 1]])
            if step == min(tracked_at, len(cuts)):
                tracked = follow(other, [])
        assert entries(other, tracked) == expected
        assert entries(other, tracked, length=20) == entries(
            service, tracking.find(service, MARA.name)
        )


def test_the_latest_version_gives_the_text_and_the_earliest_an_estimated_date(service):
    timeline = {e.date: e.text for e in entries(service, follow(service, versions_and_repeats()))}
    assert "$14,000" in timeline[date(2024, 5, 14)]
    with service.database.read() as connection:
        stored = [one.article for one in articles.load(connection, true(), 100)]
    assert [one.day for one in stored if "sailing school" in one.text] == [date(2024, 7, 2)]
    assert not any("sailing school" in text for text in timeline.values()), "its day is a guess"


def test_importing_again_changes_nothing(service):
    tracked = follow(service, [])
    assert import_articles(service, versions_and_repeats()) == (12, 0)
    drain(service)
    before = views.timeline(service, tracked), events_of(service)
    assert import_articles(service, versions_and_repeats()) == (0, 12)
    read(service, news.story())
    assert (views.timeline(service, tracked), events_of(service)) == before


def test_a_name_tracked_later_is_built_from_stored_articles(service):
    mara = follow(service)
    before = entries(service, mara)
    company = follow(service, [], TIDEWATER)
    assert days(service, company) == [DAYS[0], DAYS[-1]]
    assert entries(service, mara) == before


def test_an_excluded_word_retracts_stored_articles(service):
    follow(service)
    tracked = follow(service, [], replace(MARA, excluded=("Senate",)))
    assert days(service, tracked) == DAYS[:2] + DAYS[3:]


def test_a_version_that_drops_the_name_retracts_the_entry(service):
    first = news.article("2024-05-14", FINE)
    tracked = follow(service, [first])
    assert days(service, tracked) == ["2024-05-14"]
    text = "Somebody else paid the fine, the harbour office said."
    read(service, [replace(first, title="A fine", text=text, seen=first.seen + timedelta(hours=1))])
    assert days(service, tracked) == []


def test_applying_the_events_gives_the_timeline(service):
    service.settings.timeline_length = 3
    tracked = follow(service, [])
    for article in news.story():
        read(service, [article])
    applied = {}
    for event in events_of(service, "added", "revised", "removed"):
        assert (event.entry.id in applied) == (event.type != "added")
        applied[event.entry.id] = event.entry
        if event.type == "removed":
            del applied[event.entry.id]
    timeline = views.timeline(service, tracked)
    assert sorted(applied.values(), key=lambda entry: entry.date) == timeline.entries
    assert events_of(service)[-1].version == timeline.version


def test_a_period_shows_days_that_the_standing_timeline_leaves_out(service):
    service.settings.timeline_length = 2
    tracked = follow(service)
    assert len(days(service, tracked)) == 2
    assert (
        days(service, tracked, length=9, since=date(2024, 2, 1), until=date(2024, 5, 1))
        == DAYS[1:4]
    )


def test_rejected_articles_still_give_a_rare_name_a_timeline(service):
    assert days(service, follow(service, threshold=1.0)) == DAYS


def test_versions_go_on_after_a_name_is_dropped_and_tracked_again(service):
    tracked = follow(service)
    first = views.timeline(service, tracked).version
    tracking.untrack(service, tracked)
    assert [event.type for event in events_of(service)[-6:]] == ["removed"] * 5 + ["untracked"]
    assert views.timeline(service, follow(service, [])).version > first + 1


@pytest.mark.parametrize(("later", "outcome"), [(89, "not named"), (91, "pruned")])
def test_only_texts_that_name_nobody_are_pruned(any_store_service, later, outcome):
    service = any_store_service
    other = replace(
        news.story()[0],
        url="https://coast.example/tides",
        title="Tides",
        text="The tide was high all week.",
    )
    tracked = follow(service, [news.story()[0], other])
    service.settings.text_days = 90
    service.clock = lambda: other.seen + timedelta(days=later)
    upkeep.prune(service)
    assert explain_url(service, tracked, other.url).outcome == outcome
    assert explain_url(service, tracked, news.story()[0].url).outcome == "accepted"


def test_many_names_are_tracked_changed_and_rebuilt_together(any_store_service):
    service = any_store_service
    first = tracking.track(service, news.MARA)
    wanted = [
        replace(first, slug="", tags=("ports",)),
        replace(first, entity=news.TIDEWATER, slug=""),
    ]
    mara, tidewater = tracking.track_all(service, wanted)
    assert (mara.id, mara.revision, tidewater.revision) == (first.id, 1, 1)
    tracking.rebuild(service, [tidewater])
    assert tracking.find(service, "mara\0 quill") == mara
    assert tracking.find(service, "Tidewater Robotics") == replace(tidewater, revision=2)
