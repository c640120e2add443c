from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from newstext import Problem
from tests.timelines import news
from tests.timelines.mail_server import mail_server
from timelines.alerts import digests
from timelines.doctor.outside import _mail
from timelines.operations.status import status
from timelines.service import Service

MONDAY_NOON = datetime(2024, 6, 3, 12, tzinfo=UTC)


@pytest.fixture
def service(any_store_service):
    any_store_service.clock = lambda: MONDAY_NOON
    any_store_service.settings.allowed_hosts = ["127.0.0.1"]
    return any_store_service


@pytest.fixture
def mailbox(service):
    with mail_server() as box:
        digests.set_server(service, box.server)
        yield box


def send_after(service, **wait):
    with Service(service.settings, lambda: MONDAY_NOON + timedelta(**wait)) as restarted:
        digests.send_due(restarted)


def test_a_digest_is_sent_once_across_restarts_and_accounts_for_quiet_names(service, mailbox):
    entity = replace(news.MARA, name="Mara <b> Quill", aliases=("Mara Quill",))
    news.follow(service, news.story()[-2:], entity, tags=["ports"])
    news.follow(service, [], replace(news.TIDEWATER, name="Zoë Marsh", aliases=()), tags=["ports"])
    assert len({digests.add(service, "Ann <ann@news.example>", "Ports") for _ in "ab"}) == 1
    for hours in (1, 19.5, 20, 30):
        send_after(service, hours=hours)
    [mail] = mailbox.received
    assert (mail["To"], mail["Subject"]) == (
        "ann@news.example",
        "Daily brief on ports, 4 Jun 2024: 1 event",
    )
    text, html = (mail.get_body([kind]).get_content() for kind in ("plain", "html"))
    for part in (text, html):
        assert "resign" in part and "Zoë Marsh" in part and "named in no article" in part
    assert "Mara &lt;b&gt; Quill" in html
    send_after(service, days=5)
    assert mailbox.received[1]["Subject"].endswith("no events")
    assert len(mailbox.received) == 2


def test_a_refused_digest_shows_and_is_tried_again(service, mailbox):
    digests.add(service, "ann@news.example", every="week")
    send_after(service, days=6)
    assert not status(service).failing_alerts
    mailbox.answer = "452 The disk is full"
    send_after(service, days=7)
    assert "452 The disk is full" in status(service).failing_alerts[0]
    assert _mail(service).state == "failed"
    mailbox.answer = "250 OK"
    send_after(service, days=7, hours=4)
    assert (len(mailbox.received), _mail(service).state) == (1, "ok")


@pytest.mark.parametrize(("answer", "attempts"), [("451 Busy", 10), ("550 Refused as spam", 1)])
def test_attempts_in_a_day_back_off_or_end_with_a_final_refusal(service, mailbox, answer, attempts):
    digests.add(service, "ann@news.example", hour=13)
    mailbox.answer = answer
    for quarter in range(96):
        service.clock = lambda n=quarter: MONDAY_NOON + timedelta(hours=1, minutes=15 * n)
        digests.send_due(service)
    assert mailbox.attempts == attempts
    mailbox.answer = "250 OK"
    send_after(service, hours=25)
    [mail] = mailbox.received
    assert "since 2024-06-02 13:00" in mail.get_body(["plain"]).get_content()


def test_a_mended_password_sends_what_is_owed_and_nothing_else(service, mailbox):
    owed = digests.add(service, "ann@news.example", hour=13)
    tried = digests.add(service, "bob@news.example", hour=20)
    digests.set_server(service, replace(mailbox.server, password="wrong"))
    service.clock = lambda: MONDAY_NOON + timedelta(hours=2)
    digests.send_due(service)
    with pytest.raises(Problem):
        digests.send_test(service, tried)
    assert [one.id for one in digests.subscriptions(service) if one.error] == [owed, tried]
    digests.set_server(service, mailbox.server)
    digests.send_due(service)
    assert [mail["To"] for mail in mailbox.received] == ["ann@news.example"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"password": "wrong"}, "user name or password"), ({"security": "starttls"}, "STARTTLS")],
)
def test_a_test_arrives_or_names_the_cause(service, mailbox, change, cause):
    number = digests.add(service, "ann@news.example")
    digests.set_server(service, replace(mailbox.server, password=""))
    digests.send_test(service, number)
    digests.set_server(service, replace(mailbox.server, **change))
    with pytest.raises(Problem, match=cause):
        digests.send_test(service, number)
    assert [mail["Subject"][:5] for mail in mailbox.received] == ["Test:"]


def test_bad_addresses_tags_and_hosts_are_refused(service, mailbox):
    for typed in ("ann", "a@news.example, b@news.example", "a@news.example\nBcc: b@news.example"):
        with pytest.raises(Problem, match="not one e-mail address"):
            digests.add(service, typed)
    with pytest.raises(Problem, match="No name has the tag"):
        digests.add(service, "ann@news.example", "nobody")
    service.settings.allowed_hosts = []
    with pytest.raises(Problem, match="allowed_hosts"):
        digests.set_server(service, replace(mailbox.server, username=""))


def test_a_tag_adds_no_header(service, mailbox):
    tag = "=?utf-8?q?a=0d=0ax-evil:_1?="
    news.follow(service, [], news.MARA, tags=[tag])
    digests.send_test(service, digests.add(service, "ann@news.example", tag))
    [mail] = mailbox.received
    assert "x-evil" not in mail
    assert "x-evil:_1" in mail["Subject"] and mail["Subject"].endswith("no events")


def test_the_password_outlives_a_new_user_name_and_is_asked_for_at_a_new_host(service, mailbox):
    service.settings.allowed_hosts = ["127.0.0.1", "localhost"]
    digests.set_server(service, replace(mailbox.server, username="editor", password=""))
    with pytest.raises(Problem, match="Type the password of desk at localhost"):
        digests.set_server(service, replace(mailbox.server, host="localhost", password=""))
    assert digests.server(service) == replace(mailbox.server, username="editor")
