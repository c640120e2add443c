"""Articles that share a database's host are cited, counted, narrowed and muted by publisher."""

from dataclasses import replace

import pytest

from tests.timelines import news
from timelines.corrections import muting
from timelines.formats.documents import text_entry
from timelines.reading import research
from timelines.searching.finding import search

FIRST, SECOND, THIRD = news.story()[:3]
ROWS = [
    replace(FIRST, url="https://database.example/doc/7", source="Ansel Courier"),
    replace(SECOND, url="https://database.example/doc/8", text=f"(Reuters) - {SECOND.text}"),
    replace(THIRD, url="https://database.example/doc/9", source="Études Marines"),
]


def test_an_entry_cites_and_counts_its_publishers(service):
    entry = news.entries(service, news.follow(service, ROWS))[0]
    assert (entry.outlets, {one.outlet for one in entry.sources}) == (2, {"database.example"})
    credits = text_entry(entry).splitlines()[-1].strip(" []").split("; ")
    assert sorted(credits) == ["Ansel Courier", "Reuters, via database.example"]


@pytest.mark.parametrize(
    ("typed", "entries", "articles", "left"),
    [
        ("ansel courier", 1, 1, 2),
        ("Reuters, via database.example", 1, 1, 2),
        ("Études Marines", 1, 1, 1),
        ("database.example", 2, 3, 0),
    ],
)
def test_either_name_narrows_and_mutes(any_store_service, typed, entries, articles, left):
    service = any_store_service
    mara = news.follow(service, ROWS)
    assert len(research.timeline(service, mara, outlet=typed).entries) == entries
    assert search(service, "Quill", outlet=typed).total == articles
    muting.mute(service, typed)
    assert search(service, "Quill").total == 3 - articles
    assert len(news.entries(service, mara)) == left
    muting.unmute(service, typed)
    assert search(service, "Quill").total == 3
