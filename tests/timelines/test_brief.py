"""The brief's period, and one meaning of "new" for Today, the brief, the digest and Atom."""

import io
import time
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import feedparser
import pytest
from docx import Document
from docx.oxml.ns import qn

import timelines as library
from newstext import Entity, Problem
from tests.timelines import news
from tests.timelines.commands import timelines
from tests.timelines.screening import court
from tests.timelines.test_mail import MONDAY_NOON, mailbox, send_after, service  # noqa: F401
from tests.timelines.web.serving import client_of, page_of, texts
from timelines.alerts import digests
from timelines.corrections import correcting
from timelines.formats.briefs import render_brief
from timelines.names import tracking
from timelines.updates import brief as briefs
from timelines.updates.brief import brief

RESIGNATION = news.story()[-2:]


@pytest.fixture
def archive(settings, open_new):
    """The story was imported long after, and the standing timeline has room for one date."""
    with open_new(settings.model_copy(update={"timeline_length": 1})) as opened:
        news.follow(opened, news.archived(news.story()))
        yield opened


def days(told):
    return [one.entry.date.isoformat() for one in told.events + told.lesser]


def test_a_brief_counts_and_tells_its_own_period(archive):
    for day in map(date.fromisoformat, news.DAYS):
        week = brief(archive, until=day)
        assert (week.articles, days(week), week.quiet) == (2, [day.isoformat()], [])
        assert week.last_day == day
    before = brief(archive, "2024-02-15", until="2024-03-20")
    assert (before.articles, days(before)) == (0, [])
    assert "silence here says nothing" in render_brief(before, "text")
    assert brief(archive, "2024-12-30", until="2025-01").articles == 0
    asked = ("--since", "2024-02", "--until", "March 2024", "--format", "json")
    told = timelines(archive.settings.home, "brief", *asked).json()
    assert (told["articles"], told["until"]) == (4, "2024-04-01T00:00:00+00:00")
    with pytest.raises(Problem, match="not before its end"):
        brief(archive, "2024-05", until="2024-04")


def test_a_name_whose_lesser_events_were_not_looked_for_says_so(archive, monkeypatch):
    monkeypatch.setattr(briefs, "NAMES_WITH_LESSER", 0)
    weeks = [render_brief(brief(archive, until=day), "text") for day in news.DAYS]
    assert sum("may have lesser events" in week for week in weeks) == len(news.DAYS) - 1


def test_today_the_brief_and_the_feed_agree_on_what_is_new(settings, open_new, monkeypatch):
    with open_new(settings) as opened, client_of(opened) as client:
        assert "no earlier visit" in client.get("/brief?since=visit").text
        news.read(opened, news.story())
        news.follow(opened, [])
        assert texts(page_of(client.get("/")), "h1")[0].startswith("5 new events")
        events = client.get("/api/v1/brief?since=visit").json()["events"]
        feed = feedparser.parse(client.get("/feed.atom").text).entries
        assert sorted(one["entry"]["text"] for one in events) == sorted(one.title for one in feed)
        assert len(events) == 5

        again = replace(RESIGNATION[0], url="https://coast.example/again")
        lead = "Mara Quill was elected mayor of Port Ansel on Monday"
        news.read(opened, [again, news.article("2024-10-07", lead)])
        start = time.time()
        for hours, expected in ((1, 1), (2, 0)):
            monkeypatch.setattr(time, "time", lambda hours=hours: start + 3600 * hours)
            told = texts(page_of(client.get("/brief?since=visit")), ".story .text")
            assert ["mayor" in line for line in told] == [True] * expected
        assert texts(page_of(client.get("/")), "h1")[0].startswith("Nothing new")


@pytest.mark.parametrize("is_archived", [False, True])
def test_a_digest_mails_an_event_of_a_newly_followed_name_once(service, mailbox, is_archived):  # noqa: F811
    first, second = RESIGNATION
    late = datetime(2024, 6, 9, tzinfo=UTC)
    news.read(service, [replace(first, seen=late) if is_archived else first])
    news.follow(service, [])
    digests.add(service, "ann@news.example", every="week")
    send_after(service, days=7)
    service.clock = lambda: MONDAY_NOON + timedelta(days=8)
    news.read(service, [second])
    assert news.events_of(service, "announced")
    send_after(service, days=14)
    assert [mail["Subject"].rpartition(": ")[2] for mail in mailbox.received] == [
        "1 event",
        "no events",
    ]


def test_a_digest_corrects_only_what_it_has_sent(service, mailbox):  # noqa: F811
    service.clock = lambda: RESIGNATION[0].seen
    news.follow(service, RESIGNATION)
    digests.add(service, "early@news.example")
    send_after(service, days=1)
    service.clock = lambda: MONDAY_NOON + timedelta(days=3)
    digests.add(service, "late@news.example")
    [announced] = news.events_of(service, "announced")
    correcting.correct_entry(service, tracking.find(service, "quill"), announced.entry, "hide")
    send_after(service, days=4)
    bodies = {one["To"]: one.get_body(["plain"]).get_content() for one in mailbox.received[1:]}
    assert {to: "It is withdrawn" in body for to, body in bodies.items()} == {
        "early@news.example": True,
        "late@news.example": False,
    }


def test_the_brief_comes_as_word_from_every_front_end(archive, tmp_path):
    news.follow(archive, [], replace(news.MARA, name="Zoë <Marsh>", aliases=()))
    period = {"since": "2024-02", "until": "2024-06"}
    library.export(told := library.brief(archive, **period), tmp_path / "own.docx")
    flags = [part for name, day in period.items() for part in (f"--{name}", day)]
    timelines(archive.settings.home, "brief", *flags, "--output", str(tmp_path / "command.docx"))
    client = client_of(archive)
    [link] = page_of(client.get("/brief", params=period)).xpath("//a[. = 'Word']/@href")
    for file in (*map(str, tmp_path.glob("*.docx")), io.BytesIO(client.get(link).content)):
        words = "".join(run.text for run in Document(file).element.iter(qn("w:t")))
        assert "1 Feb 2024 to 30 Jun 2024" in words and "Articles read: 8" in words
        assert "Zoë <Marsh>: named in no article" in words
        assert days(told) and all(one.entry.text in words for one in told.events + told.lesser)
    with pytest.raises(Problem, match="not as xlsx"):
        library.export(told, tmp_path / "brief.xlsx")


def test_findings_come_first_and_are_mailed_once(service, mailbox):  # noqa: F811
    news.follow(service, court.ARCHIVE, Entity(court.ACCUSED))
    news.follow(service, [], Entity(court.BYSTANDERS[0]))
    news.follow(service, [], court.ORGANIZATION)
    june = brief(service, "2024-06", until="2024-06")
    assert [(one.name, one.finding.standing) for one in june.findings] == [
        (court.ACCUSED, "convicted")
    ]
    text = render_brief(june, "text")
    assert text.index("== Findings ==") < text.index(f"== {court.ACCUSED}")
    page = page_of(client_of(service).get("/brief?since=2024-09&until=2024-09"))
    assert "$180 million" in texts(page, "#findings .text")[0]

    digests.add(service, "ann@news.example", every="week")
    send_after(service, days=21)
    later = court.CONVICTED.published + timedelta(days=7)
    again = replace(court.CONVICTED, url="https://coast.example/b", published=later, seen=later)
    news.read(service, [again])
    send_after(service, days=28)
    assert ["finding" in mail["Subject"] for mail in mailbox.received] == [True, False]
    assert "convicted" in mailbox.received[0].get_body(["html"]).get_content()
