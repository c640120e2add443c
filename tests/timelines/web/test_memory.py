"""A reply that is served again must be the one that would be made now, for this reader."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from newstext import Entity
from tests.timelines import news
from tests.timelines.web.serving import API, MARA, client_of
from timelines.corrections import adding, correcting, muting
from timelines.crawl.searches import search_past
from timelines.names import catalog, tracking
from timelines.reading import research
from timelines.runtime.workers import drain
from timelines.service import Service
from timelines.web import memory
from timelines.web.visits import UNATTENDED

ADDRESSES = [
    MARA,
    f"{MARA}/embed",
    f"{API}/timeline?details=true",
    f"{API}/timeline?length=2&format=text",
    f"{API}/timeline?with=Boats",
]
LEAD = "Mara Quill opened a sailing school for children on Tuesday"


@pytest.fixture
def looks(monkeypatch):
    """One item for each reply that had to be made."""
    made, look = [], research._look
    monkeypatch.setattr(research, "_look", lambda *asked: made.append(asked) or look(*asked))
    return made


def read(client, address):
    """A page's event stream may start earlier than need be."""
    reply = client.get(address, headers={UNATTENDED: "1"})
    return reply.status_code, re.sub(r'data-after="\d+"', "", reply.text)


def test_every_change_by_another_process_shows_at_once(any_story, looks, monkeypatch):
    client, afresh = client_of(any_story), client_of(any_story)
    with Service(any_story.settings) as other:
        other.writer, other.model = any_story.writer, any_story.model
        mara = catalog.by_slug(other, "mara-quill")
        first, second, *_ = news.entries(other, mara)
        renamed = replace(mara.entity, name="Mara J. Quill")
        changes = [
            lambda: correcting.correct_entry(other, mara, first, "reword", "She was chosen."),
            lambda: correcting.correct_entry(other, mara, second, "pin"),
            lambda: correcting.undo(
                other, mara, min(correcting.made_to(other, mara, []).corrections)
            ),
            lambda: adding.mark_article(other, mara, 1, False),
            lambda: muting.mute(other, "herald.example"),
            lambda: muting.unmute(other, "herald.example"),
            lambda: (other.submit([news.article("2024-09-03", LEAD)]), drain(other, ["filter"])),
            lambda: drain(other),
            lambda: tracking.track(other, Entity("Boats", ("submarine drone",), "topic")),
            lambda: tracking.track(other, renamed, slug=mara.slug, threshold=0.0),
            lambda: drain(other),
            lambda: search_past(other, mara, 10),
            lambda: tracking.untrack(other, mara),
        ]
        for number, change in enumerate(changes):
            before = [read(client, address) for address in ADDRESSES]
            looks.clear()
            assert [read(client, address) for address in ADDRESSES] == before
            assert len(looks) == (number == 12), "only a page that reports progress is made again"
            change()
            read(client, MARA)
            with monkeypatch.context() as forgetful:
                forgetful.setattr(memory, "MOST_BYTES", 0)
                read(afresh, ADDRESSES[3])  # a view writes days, which the page then counts
                expected = [read(afresh, address) for address in ADDRESSES]
            assert [read(client, address) for address in ADDRESSES] == expected != before, number


def test_other_names_news_costs_nothing_and_a_new_day_does(story, client, looks):
    news.follow(story, [], Entity("Ines Varga"))
    tag = client.get(MARA).headers["etag"]
    other = news.article("2024-09-03", "Ines Varga resigned on Tuesday")
    news.read(story, [replace(other, text="Ines Varga resigned on Tuesday.")])
    assert client.get(MARA, headers={"If-None-Match": tag}).status_code == 304
    assert len(looks) == 1
    tomorrow = story.clock() + timedelta(days=1)
    story.clock = lambda: tomorrow
    client.get(MARA)
    assert len(looks) == 2


def test_no_reader_gets_anothers_page(story):
    client = client_of(story, token="main-secret", read_token="read-secret")

    def page(token="", **options):
        client.cookies.clear()
        return client.get(MARA, headers={"Authorization": f"Bearer {token}"}, **options)

    for _ in range(2):
        assert "Reword" in page("main-secret").text
        assert "Reword" not in page("read-secret").text
        assert page("wrong").status_code == 401
        client.cookies.clear()
        assert client.get(MARA).status_code == 401
        assert "timelines_session" in client.get(f"{MARA}?token=read-secret").cookies
        assert "Sign out" in client.get(MARA).text


def test_each_browser_keeps_its_own_marks_and_notices(story, client, looks):
    def new_with(cookies):
        client.cookies = dict(cookies)
        reply = client.get(MARA)
        return reply.text.count(">New</b>"), dict(reply.cookies)

    _, returning = new_with({})
    assert new_with({})[1].keys() == returning.keys() and len(looks) == 1
    news.read(story, [news.article("2024-09-03", LEAD)])
    assert [new_with(cookies)[0] for cookies in (returning, {}) * 2] == [1, 0, 1, 0]
    assert len(looks) == 3
    client.cookies = {"timelines_notice": "text=Only+for+me"}
    assert "Only for me" in client.get(MARA).text
    client.cookies = {}
    assert "Only for me" not in client.get(MARA).text


def test_a_team_that_comes_at_once_has_the_page_made_once(client, looks):
    with ThreadPoolExecutor(8) as pool:
        pages = set(pool.map(lambda _: read(client, MARA), range(8)))
    assert (len(pages), len(looks)) == (1, 1)


def test_the_least_recently_read_replies_are_forgotten(client, looks, monkeypatch):
    monkeypatch.setattr(memory, "OVERHEAD_BYTES", int(memory.MOST_BYTES / 4.5))
    client.get(f"{API}/timeline")
    for number in (1, 2, 3, 4, 1, 5, 1):
        client.get(f"{API}/timeline?n={number}")
    assert len(looks) == 6
    client.get(f"{API}/timeline?n=2")
    assert len(looks) == 7


def test_what_a_document_rests_on_follows_the_whole_archive(story, client):
    address = f"{API}/timeline?format=markdown"
    assert "Rests on: 10 articles" in client.get(address).text
    other = news.article("2024-09-03", "Ines Varga resigned on Tuesday")
    news.read(story, [replace(other, text="Ines Varga resigned on Tuesday.")])
    assert "Rests on: 11 articles" in client.get(address).text
