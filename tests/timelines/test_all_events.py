"""Every event, a page at a time."""

from datetime import date, timedelta

from tests.timelines import news
from tests.timelines.web.serving import API, client_of
from timelines.reading import research
from timelines.writing.drafting import drafting

DEEDS = [
    "sued the port authority over unpaid dredging fees",
    "hired Peter Lindqvist as chief financial officer",
    "won the Maritime Engineering Prize for a tidal turbine",
    "bought a bankrupt shipyard in Bergen for $12 million",
]


def told_and_retold():
    """Each deed is told again a week later, so only the later days can settle which one stays."""
    for week in range(24):
        day = date(2023, 1, 3) + timedelta(weeks=week)
        lead = f"Mara Quill {DEEDS[week // 2 % len(DEEDS)]} on Tuesday"
        yield news.article(day.isoformat(), lead)
        if week % 2:
            yield news.article(day.isoformat(), lead, "herald.example")


def test_pages_write_only_the_days_near_them_and_add_up_to_every_event(service, monkeypatch):
    monkeypatch.setattr(research, "WRITTEN_TO_COUNT", 0)
    client = client_of(service, timeline_length=1)
    tracked = news.follow(service, news.archived(told_and_retold()))
    with drafting(service, tracked) as days:
        before = days.written()

    page = client.get(f"{API}/timeline?all=true&limit=1").json()
    with drafting(service, tracked) as days:
        assert 0 < len(days.written() - before) < 8 < 24 - len(before)
    assert page["total"] is None
    paged = page["entries"]
    while page["next"]:
        page = client.get(page["next"]).json()
        paged += page["entries"]

    whole = client.get(f"{API}/timeline?all=true").json()["entries"]
    assert paged == whole
    assert page["total"] == len(whole) < 24
