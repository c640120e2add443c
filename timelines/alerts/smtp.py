"""Talks to the mail server, and says in plain words why it could not."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from newstext import Problem
from newstext.cleaning import clean_line
from timelines.settings import Settings
from timelines.store.alerts.digests import Server

DEADLINE_SECONDS = 20


@contextmanager
def session(settings: Settings, server: Server) -> Iterator[smtplib.SMTP]:
    """Connected, encrypted and signed in. Whatever fails, within too, becomes a Problem."""
    check_host(settings, server.host)
    try:
        with closing(_connect(server)) as smtp:
            if server.security == "starttls":
                smtp.starttls(context=ssl.create_default_context())
            smtp.ehlo_or_helo_if_needed()
            if server.username:
                smtp.login(server.username, server.password)
            yield smtp
            # A message that was taken is sent, however the server says goodbye.
            with suppress(OSError):
                smtp.quit()
    except (OSError, UnicodeError) as error:
        raise Problem(f"The mail server {server.host} {_cause(error)}.") from error


def check_host(settings: Settings, host: str) -> None:
    import httpx

    from ingest.http.addresses import Guard

    try:
        Guard(settings.allowed_hosts).addresses(f"http://{f'[{host}]' if ':' in host else host}")
    except httpx.ConnectError:
        raise Problem(f"The mail server {host} was not found.") from None


def _connect(server: Server) -> smtplib.SMTP:
    if server.security == "tls":
        context = ssl.create_default_context()
        return smtplib.SMTP_SSL(server.host, server.port, timeout=DEADLINE_SECONDS, context=context)
    return smtplib.SMTP(server.host, server.port, timeout=DEADLINE_SECONDS)


def _cause(error: Exception) -> str:
    match error:
        case smtplib.SMTPAuthenticationError():
            return "refused the user name or password"
        case smtplib.SMTPRecipientsRefused():
            return f"refused the recipient: {_reply(*next(iter(error.recipients.values())))}"
        case smtplib.SMTPResponseException():
            return f"answered {_reply(error.smtp_code, error.smtp_error)}"
        case smtplib.SMTPNotSupportedError():
            return f"lacks what is needed: {str(error).rstrip('.')}"
        case ssl.SSLCertVerificationError():
            return f"has a certificate that is not trusted: {error.verify_message}"
        case ssl.SSLError() | smtplib.SMTPServerDisconnected():
            return "broke off. Check that its port and its encryption go together"
        case UnicodeError():
            return "cannot be sent a user name or password with letters outside ASCII"
    return f"could not be reached ({getattr(error, 'strerror', None) or error})"


def _reply(code: int, text: bytes | str) -> str:
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    return f"{code} {clean_line(words)[:200].rstrip('.')}"
