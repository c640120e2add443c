"""Daily and weekly briefs by mail: setting them up, and sending each once."""

import logging
import re
import uuid
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import Event

from newstext import Problem
from timelines.alerts import smtp
from timelines.errors import NotFound, Unavailable
from timelines.names import catalog
from timelines.service import Service
from timelines.store.alerts import digests
from timelines.store.alerts.digests import Digest, Every, Security, Server
from timelines.store.engine import leases
from timelines.store.engine.database import take_turn
from timelines.updates.brief import Brief, brief_of

__all__ = [
    "Digest",
    "Every",
    "Security",
    "Server",
    "add",
    "remove",
    "remove_server",
    "send_due",
    "send_test",
    "send_until_stopped",
    "server",
    "set_server",
    "subscriptions",
]

MAX_DIGESTS = 200
PERIODS: dict[Every, timedelta] = {"day": timedelta(days=1), "week": timedelta(weeks=1)}
FIRST_PAUSE, LONGEST_PAUSE = timedelta(minutes=15), timedelta(hours=4)
LEASE = timedelta(seconds=smtp.MESSAGE_SECONDS, minutes=5)
# An article is seen a little before its event is written, so the last minutes wait their turn.
SETTLING = timedelta(minutes=5)
POLL_SECONDS = 20
NO_SERVER = "No mail server is set up."

_ADDRESS = re.compile(r"[\w.+'%=-]{1,64}@[a-z\d-]{1,63}(\.[a-z\d-]{1,63}){0,9}", re.A | re.I)
_HOST = re.compile(r"[a-z\d.-]{1,253}|[a-f\d]*:[a-f\d]*:[a-f\d:]+", re.A)

log = logging.getLogger(__name__)


def server(service: Service) -> Server | None:
    with service.database.read() as connection:
        return digests.server(connection)


def set_server(service: Service, typed: Server) -> None:
    """An empty password keeps the stored one, which is never sent to another host."""
    host, username = typed.host.strip().lower(), typed.username.strip()
    if not _HOST.fullmatch(host):
        raise Problem("Give the mail server's name alone, such as smtp.example.org.")
    if not 1 <= typed.port <= 65535:
        raise Problem("The port must be from 1 to 65535. It is often 587.")
    if not (username + typed.password).isprintable():
        raise Problem("The user name and the password cannot hold control characters.")
    if username and typed.security == "none" and host not in service.settings.allowed_hosts:
        raise Problem("Choose an encryption: without one, anybody on the way reads the password.")
    chosen = replace(typed, host=host, username=username, sender=_address(typed.sender))
    smtp.check_host(service.settings, host)
    with service.database.write() as connection:
        old = digests.server(connection)
        if old and not chosen.password and old.host == host:
            chosen = replace(chosen, password=old.password)
        if username and not chosen.password:
            raise Problem(f"Type the password of {username} at {host}.")
        digests.save_server(connection, chosen)
        # This may have mended what kept a digest from going out.
        for one in digests.load(connection):
            if one.error and one.covered < _last_time(one, now := service.clock()) - SETTLING:
                digests.change(connection, one.id, due=now)
            if one.error == NO_SERVER:
                digests.change(connection, one.id, error="", sent=None)


def remove_server(service: Service) -> None:
    """Forget it with its password. The digests stay, and say that they wait for another."""
    with service.database.write() as connection:
        take_turn(connection, "digests")
        digests.remove_server(connection)
        for one in digests.load(connection):
            digests.change(connection, one.id, error=NO_SERVER)


def subscriptions(service: Service) -> list[Digest]:
    with service.database.read() as connection:
        return digests.load(connection)


def add(
    service: Service, recipient: str, tag: str = "", every: Every = "day", hour: int = 7
) -> int:
    """The first covers a whole period. To add one that exists changes nothing."""
    recipient, now = _address(recipient), service.clock()
    tag = catalog.known_tag(service, tag) if tag.strip() else ""
    if not 0 <= hour <= 23:
        raise Problem("The hour must be from 0 to 23.")
    with service.database.write() as connection:
        take_turn(connection, "digests")
        if not digests.server(connection):
            raise Problem("Set up the mail server first.")
        earlier, due = digests.load(connection), _next_time(every, hour, now)
        for one in earlier:
            if (one.recipient.lower(), one.tag, one.every) == (recipient.lower(), tag, every):
                if one.hour != hour:
                    digests.change(connection, one.id, hour=hour, due=due)
                return one.id
        if len(earlier) >= MAX_DIGESTS:
            raise Problem(f"There may be at most {MAX_DIGESTS} digests.")
        times = {"every": every, "hour": hour, "due": due, "covered": due - PERIODS[every]}
        return digests.add(connection, recipient=recipient, tag=tag, **times)


def remove(service: Service, number: int) -> None:
    _numbered(service, number)
    with service.database.write() as connection:
        digests.remove(connection, number)


def send_test(service: Service, number: int) -> None:
    """The last period's brief, now. The next digest is as it would have been."""
    digest, now = _numbered(service, number), service.clock()
    try:
        _send(service, replace(digest, covered=now - PERIODS[digest.every]), now, is_test=True)
    except Problem as problem:
        _change(service, digest, error=str(problem))
        raise
    _change(service, digest, error="", sent=now)


def send_until_stopped(service: Service, stop: Event) -> None:
    while not stop.wait(POLL_SECONDS):
        try:
            send_due(service, stop)
        except Problem as problem:
            log.warning("Digests must wait: %s", problem)


def send_due(service: Service, stop: Event | None = None) -> None:
    """After an outage, one digest covers all the time since the last."""
    holder = uuid.uuid4().hex
    for number in (one.id for one in subscriptions(service) if one.due <= service.clock()):
        if stop and stop.is_set():
            return
        with service.database.write() as connection:
            if not leases.acquire(connection, f"digest {number}", holder, LEASE):
                continue
        try:
            for digest in subscriptions(service):
                if digest.id == number and digest.due <= service.clock():
                    _deliver(service, digest, stop)
        finally:
            with service.database.write() as connection:
                leases.release(connection, f"digest {number}", holder)


def _deliver(service: Service, digest: Digest, stop: Event | None) -> None:
    now = service.clock()
    due = _next_time(digest.every, digest.hour, now)
    try:
        told = _send(service, digest, now - SETTLING, stop=stop)
    except Unavailable:
        raise
    except Problem as problem:
        log.warning("Digest %d failed: %s", digest.id, problem)
        if not isinstance(problem, smtp.Final):
            # To wait as long again as it is late doubles the pause each time.
            late = now - _last_time(digest, now)
            due = min(due, now + min(max(late, FIRST_PAUSE), LONGEST_PAUSE))
        _change(service, digest, error=str(problem), due=due)
        return
    with service.database.write() as connection:
        digests.change(connection, digest.id, error="", sent=now, covered=now - SETTLING, due=due)
        digests.note_told(connection, digest.id, told.ids)


def _send(
    service: Service,
    digest: Digest,
    until: datetime,
    *,
    is_test: bool = False,
    stop: Event | None = None,
) -> Brief:
    from timelines.alerts.letters import letter

    if not (through := server(service)):
        raise Problem(NO_SERVER)
    told = _brief(service, digest, until, is_test=is_test).without_addresses()
    site = service.settings.site_url
    message = letter(digest, told, through.sender, site, service.clock(), is_test=is_test)
    smtp.send(service.settings, through, message, lambda: not (is_test or (stop and stop.is_set())))
    return told


def _brief(service: Service, digest: Digest, until: datetime, *, is_test: bool) -> Brief:
    """No event is mailed twice, and only what was mailed is corrected."""
    with service.database.read() as connection:
        mailed = digests.told_by(connection, digest.id)
    had = set() if is_test else mailed
    whole = brief_of(
        service, digest.covered, until, digest.tag or None, lambda one: had.isdisjoint(one.ids)
    )
    return replace(whole, corrections=[one for one in whole.corrections if one.debut in mailed])


def _next_time(every: Every, hour: int, now: datetime) -> datetime:
    """A weekly digest goes out on Mondays."""
    time = now.astimezone(UTC).replace(hour=hour, minute=0, second=0, microsecond=0)
    time -= timedelta(days=time.weekday() if every == "week" else 0)
    return time if time > now else time + PERIODS[every]


def _last_time(digest: Digest, now: datetime) -> datetime:
    return _next_time(digest.every, digest.hour, now) - PERIODS[digest.every]


def _change(service: Service, digest: Digest, **fields: object) -> None:
    with service.database.write() as connection:
        digests.change(connection, digest.id, **fields)


def _numbered(service: Service, number: int) -> Digest:
    for digest in subscriptions(service):
        if digest.id == number:
            return digest
    raise NotFound(f"There is no digest {number}.")


def _address(typed: str) -> str:
    """Also as a mail program copies it: Ann Lee <ann@example.org>."""
    named = re.fullmatch(r"[^<>@]*<([^<>]*)>", typed.strip())
    if not _ADDRESS.fullmatch(address := (named[1] if named else typed).strip()):
        raise Problem(f"'{typed[:100]}' is not one e-mail address, such as ann@example.org.")
    return address
