"""Talks to the mail server, and says in plain words why it could not."""

import asyncio
import ssl
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from email.message import EmailMessage

import aiosmtplib

from newstext import Problem
from newstext.cleaning import clean_line
from timelines.settings import Settings
from timelines.store.alerts.digests import Server

DEADLINE_SECONDS = 20
# RFC 5321 allows this long, since a server that is left early often delivers all the same.
MESSAGE_SECONDS = 600


class Final(Problem):
    """The same message must not be sent again: it was refused for good, or may have arrived."""


def sign_in(settings: Settings, server: Server) -> None:
    """All that comes before a message."""

    async def talk() -> None:
        async with _session(server):
            pass

    check_host(settings, server.host)
    asyncio.run(talk())


def send(
    settings: Settings, server: Server, message: EmailMessage, is_patient: Callable[[], bool]
) -> None:
    """The server has `MESSAGE_SECONDS` to take the message, but only while `is_patient()`."""

    async def talk() -> None:
        async with _session(server) as smtp:
            async with asyncio.timeout(DEADLINE_SECONDS):
                await smtp.mail(server.sender)
                await smtp.rcpt(message["To"])
            taking, started = asyncio.create_task(smtp.data(bytes(message))), time.monotonic()
            while not (await asyncio.wait([taking], timeout=0.2))[0]:
                waited = time.monotonic() - started
                if waited > (MESSAGE_SECONDS if is_patient() else DEADLINE_SECONDS):
                    taking.cancel()
                    raise Final(
                        f"The mail server {server.host} did not say within {waited:.0f} seconds "
                        "whether it took the message, which may still arrive."
                    )
            await taking

    check_host(settings, server.host)
    asyncio.run(talk())


def check_host(settings: Settings, host: str) -> None:
    import httpx

    from ingest.http.addresses import Guard

    try:
        Guard(settings.allowed_hosts).addresses(f"http://{f'[{host}]' if ':' in host else host}")
    except httpx.ConnectError:
        raise Problem(f"The mail server {host} was not found.") from None


@asynccontextmanager
async def _session(server: Server) -> AsyncIterator[aiosmtplib.SMTP]:
    """Connected, encrypted and signed in. Whatever fails, within too, becomes a Problem."""
    from ingest.http.addresses import trusted_certificates

    smtp = aiosmtplib.SMTP(
        hostname=server.host,
        port=server.port,
        use_tls=server.security == "tls",
        start_tls=server.security == "starttls",
        tls_context=trusted_certificates(),
        # Google's relay turns away a client that calls itself localhost or [127.0.0.1].
        local_hostname=server.sender.rpartition("@")[2],
        timeout=None,
    )
    try:
        with closing(smtp):
            async with asyncio.timeout(DEADLINE_SECONDS):
                await smtp.connect()
                if server.username:
                    await smtp.login(server.username, server.password)
            yield smtp
            # A message that was taken is sent, however the server says goodbye.
            with suppress(OSError, aiosmtplib.SMTPException):
                await asyncio.wait_for(smtp.quit(), DEADLINE_SECONDS)
    except (OSError, aiosmtplib.SMTPException) as error:
        is_final = isinstance(error, aiosmtplib.SMTPResponseException) and error.code >= 500
        kind = Final if is_final else Problem
        raise kind(f"The mail server {server.host} {_cause(error)}.") from error


def _cause(error: BaseException) -> str:
    match error:
        case aiosmtplib.SMTPAuthenticationError():
            return f"{_why_not_signed_in(error)} ({_reply(error)})"
        case aiosmtplib.SMTPRecipientRefused():
            return f"refused the recipient: {_reply(error)}"
        case aiosmtplib.SMTPResponseException():
            return f"answered {_reply(error)}"
        case aiosmtplib.SMTPConnectError() if error.__cause__:
            return _cause(error.__cause__)
        case ssl.SSLCertVerificationError():
            return f"has a certificate that is not trusted: {error.verify_message.rstrip('.')}"
        case ssl.SSLError() | aiosmtplib.SMTPServerDisconnected():
            return "broke off. Check that its port and its encryption go together"
        case TimeoutError():
            return (
                f"did not answer within {DEADLINE_SECONDS} seconds. "
                "Check that its port and its encryption go together"
            )
        case aiosmtplib.SMTPException():
            return f"lacks what is needed: {error.message.rstrip('.')}"
    return f"could not be reached ({getattr(error, 'strerror', None) or error})"


def _why_not_signed_in(error: aiosmtplib.SMTPAuthenticationError) -> str:
    if error.code < 500:
        return "cannot check the password just now"
    if "5.7.139" in error.message:  # Microsoft 365
        return "has signing in by password switched off. Ask its administrator, or use a relay"
    if error.code == 534:
        return "wants an app password, which you make in the account's security settings"
    return "refused the user name or password" if error.code == 535 else "refused the sign-in"


def _reply(error: aiosmtplib.SMTPResponseException) -> str:
    words = error.message.encode(errors="replace").decode()
    return f"{error.code} {clean_line(words)[:200].rstrip('.')}"
