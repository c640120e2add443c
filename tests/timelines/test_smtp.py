import socket
import ssl
import threading
from contextlib import suppress
from dataclasses import replace
from email.message import EmailMessage
from email.policy import SMTP

import pytest
import trustme

from newstext import Problem
from tests.timelines.mail_server import mail_server
from timelines.alerts import smtp
from timelines.settings import Settings
from timelines.store.alerts.digests import Server

SETTINGS = Settings(allowed_hosts=["127.0.0.1"])
ENCRYPTIONS = pytest.mark.parametrize("security", ["starttls", "tls"])


@pytest.fixture
def authority(tmp_path, monkeypatch):
    made = trustme.CA()
    made.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return made


def certified(authority, name="127.0.0.1"):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    return context


def send(server, patient=True):
    message = EmailMessage(SMTP)
    message["To"] = "ann@news.example"
    message.set_content("Before\n.\nafter")
    smtp.send(SETTINGS, server, message, lambda: patient)


@ENCRYPTIONS
def test_mail_goes_encrypted_under_the_senders_domain(authority, security):
    with mail_server(security, certified(authority), password="sëcret") as box:
        send(box.server)
    [(greeting, cipher)] = box.sessions
    assert (greeting, bool(cipher)) == ("news.example", True)
    assert box.received[0].get_content().split() == ["Before", ".", "after"]


@ENCRYPTIONS
@pytest.mark.parametrize("fault", ["self-signed|local issuer", "mismatch"])
def test_nothing_goes_to_a_server_with_a_wrong_certificate(authority, security, fault):
    tls = certified(authority, "other.example") if fault == "mismatch" else certified(trustme.CA())
    with mail_server(security, tls) as box, pytest.raises(Problem, match=f"trusted: .*({fault})"):
        send(box.server)
    assert not box.attempts


@pytest.mark.parametrize(("real", "chosen"), [("tls", "starttls"), ("starttls", "tls")])
def test_the_wrong_encryption_for_a_port_is_named(authority, monkeypatch, real, chosen):
    if real == "tls":  # Each side waits for the other to speak.
        monkeypatch.setattr(smtp, "DEADLINE_SECONDS", 0.3)
    with mail_server(real, certified(authority)) as box, pytest.raises(Problem, match="its port"):
        send(replace(box.server, security=chosen))


@pytest.mark.parametrize(
    ("answer", "cause", "is_final"),
    [
        ("535 5.7.8 Bad credentials", "refused the user name or password", True),
        ("534 5.7.9 Application-specific password required", "wants an app password", True),
        ("535 5.7.139 Authentication unsuccessful", "by password switched off", True),
        ("454 4.7.0 Try later", "just now", False),
    ],
)
def test_a_failed_sign_in_says_what_to_do(answer, cause, is_final):
    with mail_server() as box, pytest.raises(Problem, match=f"{cause}.*{answer}") as raised:
        box.sign_in_answer = answer
        smtp.sign_in(SETTINGS, box.server)
    assert isinstance(raised.value, smtp.Final) == is_final


def test_a_slow_answer_to_the_message_is_awaited_unless_there_is_a_hurry(monkeypatch):
    monkeypatch.setattr(smtp, "DEADLINE_SECONDS", 1)
    with mail_server() as box:
        box.delay = 1.3
        send(box.server)
        box.delay = 60
        with pytest.raises(smtp.Final, match="may still arrive"):
            send(box.server, patient=False)


def test_a_dripped_greeting_does_not_outlast_the_deadline(monkeypatch):
    monkeypatch.setattr(smtp, "DEADLINE_SECONDS", 0.3)

    def drip():
        with listener.accept()[0] as client, suppress(OSError):
            while not threading.Event().wait(0.02):
                client.sendall(b"220-Wait\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, daemon=True).start()
        with pytest.raises(Problem, match="did not answer within"):
            send(Server(*listener.getsockname(), "none", "desk@news.example"))
