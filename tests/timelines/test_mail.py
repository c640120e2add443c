import socket
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from newstext import Problem
from tests.timelines import news
from timelines.alerts import digests
from timelines.doctor.outside import _mail
from timelines.operations.status import status
from timelines.service import Service
from timelines.store.alerts.digests import Server

MONDAY_NOON = datetime(2024, 6, 3, 12, tzinfo=UTC)


@pytest.fixture
def service(any_store_service):
    any_store_service.clock = lambda: MONDAY_NOON
    any_store_service.settings.allowed_hosts = ["127.0.0.1"]
    return any_store_service


class Mailbox:
    def __init__(self):
        self.received, self.answer = [], "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("250"):
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


@pytest.fixture
def mailbox(service):
    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == b"secret", handled=False)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    box = Mailbox()
    options = {"authenticator": check, "auth_require_tls": False, "ready_timeout": 60}
    controller = Controller(box, "127.0.0.1", port, server_hostname="mail.example", **options)
    controller.start()
    box.server = Server("127.0.0.1", port, "none", "desk@news.example", "desk", "secret")
    digests.set_server(service, box.server)
    yield box
    controller.stop()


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
    send_after(service, days=7, hours=1)
    assert (len(mailbox.received), _mail(service).state) == (1, "ok")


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
