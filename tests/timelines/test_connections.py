"""Who shares a name's events, and the view of the events that are shared."""

from dataclasses import replace

import pytest

import timelines as library
from newstext import Entity
from tests.timelines import news
from timelines.searching import connections


def told(day, lead, rest=""):
    one = news.article(day, lead)
    return replace(one, text=f"{lead}. {rest}", title="Harbour news")


STORY = [
    told("2024-01-09", "Peter Quill married Mara Quill at the town hall on Tuesday"),
    told("2024-02-13", "Peter Quill sued a former supplier over faulty batteries on Tuesday"),
    told(
        "2024-03-12",
        "Peter Quill dismissed Halvane as chief engineer of the harbour on Tuesday",
        "Nora Halvane said that she had led the work for ten years.",
    ),
    told("2024-04-09", "Peter Quill apologized to Nora Halvane and Theresa May on Tuesday"),
    told("2024-06-11", "Peter Quill cancelled on Tuesday a ferry order that he had signed in May"),
    told(
        "2024-07-09",
        "Peter Quill removed a ferry game from the Harbour Arcade on Tuesday",
        "The game had been sold in the Harbour Arcade since the spring.",
    ),
    told(
        "2024-08-13",
        "Peter Quill hired Halvane as the captain of a new ferry on Tuesday",
        "Ivar Halvane said that he had sailed since his youth.",
    ),
    told(
        "2024-09-10",
        "Peter Quill sold a shipyard in Skerrow to Brandvik Group on Tuesday",
        "Brandvik Group said it would keep the workers in Skerrow.",
    ),
]


@pytest.fixture
def peter(any_store_service):
    return news.follow(any_store_service, STORY, Entity("Peter Quill"))


def test_a_surname_counts_only_for_its_bearer(any_store_service, peter):
    def shared(name):
        entries = library.timeline(any_store_service, peter, every=True, together=name).entries
        return [entry.date.month for entry in entries]

    assert len(shared("")) == len(STORY)
    expected = {
        "Mara Quill": [1],
        "Nora Halvane": [3, 4],
        "Theresa May": [4],
        "Brandvik Group": [9],
    }
    assert {name: shared(name.lower()) for name in expected} == expected
    assert shared("Ron Quill") == []
    for _ in ("as a stranger", "as a followed name"):
        found = library.connections(any_store_service, peter)
        assert {one.name: one.events for one in found} == {n: len(m) for n, m in expected.items()}
        news.follow(any_store_service, [], news.MARA)
    assert [one.slug for one in found if one.slug] == ["mara-quill"]


def test_only_what_is_new_is_read_again(any_store_service, peter, monkeypatch):
    first, read, names_in = library.connections(any_store_service, peter), [], connections.names_in
    monkeypatch.setattr(connections, "names_in", lambda *a: read.append(a[1]) or names_in(*a))
    assert library.connections(any_store_service, peter) == first
    lead = "Peter Quill appointed Nora Halvane to the board of the port authority on Tuesday"
    news.read(any_store_service, [told("2024-11-12", lead)])
    assert library.connections(any_store_service, peter)[0].events == first[0].events + 1
    assert ["board" in line for line in read] == [True]
    library.mute(any_store_service, "coast.example")
    assert library.connections(any_store_service, peter) == []
