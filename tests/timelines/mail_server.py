"""A real mail server on loopback."""

import asyncio
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from timelines.store.alerts.digests import Server


class Mailbox:
    def __init__(self):
        self.received, self.sessions, self.attempts = [], [], 0
        self.answer, self.sign_in_answer, self.delay = "250 OK", None, 0

    async def handle_DATA(self, server, session, envelope):
        self.attempts += 1
        if self.answer.startswith("250"):
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
            self.sessions.append((session.host_name, server.transport.get_extra_info("cipher")))
        await asyncio.sleep(self.delay)
        return self.answer

    def check(self, server, session, envelope, mechanism, given):
        is_right = given.password.decode() == self.server.password and not self.sign_in_answer
        return AuthResult(success=is_right, handled=False, message=self.sign_in_answer)


@contextmanager
def mail_server(security="none", tls=None, password="secret"):
    """Yields a mailbox, whose `server` is how to reach it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    box = Mailbox()
    box.server = Server("127.0.0.1", port, security, "desk@news.example", "desk", password)
    options = {"authenticator": box.check, "auth_require_tls": security == "starttls"}
    options |= {"tls": {"ssl_context": tls}, "starttls": {"tls_context": tls}}.get(security, {})
    controller = Controller(
        box, "127.0.0.1", port, server_hostname="mail.example", ready_timeout=60, **options
    )
    controller.start()
    try:
        yield box
    finally:
        controller.stop()
