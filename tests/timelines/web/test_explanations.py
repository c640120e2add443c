"""What the product says of an article, an entry or a view is so."""

import threading
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from fastapi.testclient import TestClient

import timelines
from newstext import Problem
from tests.timelines import news
from tests.timelines.web.serving import API, MARA, client_of, entries, page_of, texts
from timelines import abtest
from timelines.corrections import muting
from timelines.names import tracking
from timelines.web import create_app

SUED = "https://herald.example/2024-04-26"


def press(client, page, selector, label):
    form = next(
        one for one in page.cssselect(f"{selector} form") if texts(one, "button") == [label]
    )
    return client.post(form.action, data=dict(form.fields))


def urls(client):
    return {source["url"] for entry in entries(client) for source in entry["sources"]}


def test_an_article_of_a_muted_outlet_is_called_muted(any_story):
    client = client_of(any_story)
    muting.mute(any_story, "herald.example")
    page = page_of(client.get(f"{MARA}/articles", params={"url": SUED}))
    assert sorted(texts(page, "#articles .badge")) == ["Accepted"] * 5 + ["Muted"] * 5
    assert texts(page, ".ask [role=status]")[0].startswith("Muted. You have muted its outlet")
    listed = client.get(f"{API}/articles").json()["items"]
    [article] = (one["id"] for one in listed if one["url"] == SUED and one["muted"])
    marked = client.post(f"{MARA}/articles/{article}", data={"relevant": "yes"})
    assert "you have muted its outlet" in marked.text


def test_the_ab_test_quotes_no_muted_outlet(story):
    tracked = tracking.find(story, "Mara Quill")
    muting.mute(story, "herald.example", tracked)
    pairs = [abtest.pair(story, tracked, draw) for draw in range(1, 9)]
    told = (entry for pair in pairs for entry in pair.left + pair.right)
    assert {source.outlet for entry in told for source in entry.sources} == {"coast.example"}


def test_a_source_is_ruled_out_where_it_is_cited_or_explained(client):
    before, stale = urls(client), page_of(client.get(MARA))
    for _ in range(2):
        assert (
            "Marked as not relevant" in press(client, stale, "#day-2024-01-09", "Not relevant").text
        )
    asked = page_of(client.get(f"{MARA}/articles", params={"url": SUED}))
    press(client, asked, ".ask", "Not relevant")
    assert sorted(url[-10:] for url in before - urls(client)) == ["2024-01-09", "2024-04-26"]


def test_the_days_around_an_entry_show_it(story):
    client = client_of(story, timeline_length=1)
    news.read(story, [news.article("2024-04-23", "Mara Quill opened a new dry dock on Tuesday")])
    near = entries(client, since="2024-04-20", until="2024-04-30", all="true")
    assert len(near) == 2
    for entry in near:
        page = page_of(client.get(f"{MARA}/entries/{entry['id']}"))
        [link] = (one for one in page.cssselect("a") if one.text == "The days around it")
        assert entry["text"] in texts(page_of(client.get(link.get("href"))), ".timeline")[0]


def test_latest_has_events_that_the_timeline_leaves_out(story, client):
    news.read(story, [news.article("2024-09-03", "Mara Quill opened a new dry dock on Tuesday")])
    days = (date(2024, 10, 1) + timedelta(step) for step in range(30))
    news.read(story, [news.article(day, "Who can say what Mara Quill may do") for day in days])
    page = page_of(client.get(MARA, params={"length": 1}))
    latest = [time.get("datetime") for time in page.cssselect(".latest time")]
    assert latest == ["2024-09-03", "2024-06-03", "2024-04-26"]


def test_saving_an_entry_as_it_is_marks_nothing(client):
    before = entries(client)
    entry = next(one for one in before if one["precision"] == "day")
    for same in (
        {"action": "reword", "text": entry["text"]},
        {"action": "move", "to": entry["date"]},
    ):
        assert "Nothing was changed" in client.post(f"{MARA}/entries/{entry['id']}", data=same).text
    assert (entries(client), client.get(f"{API}/corrections").json()["items"]) == (before, [])


def test_a_day_out_of_range_is_told_the_range(client):
    year = date.today().year
    refusal = client.get(f"{API}/timeline", params={"until": f"{year + 5}-04-09"}).text
    assert f"from 1800 to {year + 1}" in refusal


@pytest.mark.parametrize(
    "since", ["2024-04", date(2024, 4, 1), datetime(2024, 4, 1, 9, tzinfo=UTC)]
)
def test_python_takes_a_day_in_any_form(story, since):
    tracked = timelines.find(story, "Mara Quill")
    found = timelines.timeline(story, tracked, since=since, every=True)
    assert [str(entry.date) for entry in found.entries] == news.DAYS[-2:]
    assert timelines.search(story, "Quill", since=since).total == 4
    assert timelines.query_timeline(story, "Quill", since=since).entries[0].date.month == 4
    assert type(found) is timelines.Timeline
    assert found.weighing(found.entries[0]).independent == 2
    with pytest.raises(Problem, match="'soon' is not a day"):
        timelines.timeline(story, tracked, until="soon")


def test_a_stopping_service_writes_no_more_days_for_a_request(story):
    stop = threading.Event()
    client = TestClient(create_app(story, stop), base_url="http://localhost")
    with story.database.write() as connection:
        connection.exec_driver_sql("DELETE FROM drafts")
    stop.set()
    assert client.get(f"{API}/timeline", params={"all": "true"}).status_code == 503
    stop.clear()
    assert len(entries(client, all="true")) == 5


def test_search_finds_an_entry_that_says_it_in_other_words(story):
    tracked = timelines.find(story, "Mara Quill")
    article = news.article("2024-09-03", "Mara Quill ended her campaign for mayor on Tuesday")
    news.read(story, [replace(article, title="Why Quill drops out")])
    entry = timelines.timeline(story, tracked).entries[-1]
    assert "drop" not in " ".join([entry.text, *(one.sentence for one in entry.sources)])
    assert [one.entry.id for one in timelines.search(story, "drops out").entries] == [entry.id]
    assert timelines.search(story, "drops out", until="2024-08").entries == []
