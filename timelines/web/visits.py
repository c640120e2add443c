"""What a browser has been shown, kept in its own cookie."""

import hashlib
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from fastapi import Request, Response

from timelines.names import Tracked
from timelines.updates.news import is_new

COOKIE = "timelines_visit"
# A page that refreshes itself sends this. Nobody may be looking, so it counts as no visit.
UNATTENDED = "x-timelines-refresh"
PAUSE_SECONDS = 30 * 60
KEPT_SECONDS = 400 * 86400
MOST_SCOPES = 50  # a cookie holds 4,096 bytes

ALL = "all"


class Look(NamedTuple):
    """The newest event shown `before` this visit and in it, and `when` that was, in seconds.

    The marks are events' times and not the clock's, so one that was still being written is new.
    """

    before: float
    shown: float
    when: int


class Visit:
    """A look at all names, at those of a tag, or at one name."""

    def __init__(self, request: Request, *, tag: str = "", name: Tracked | None = None) -> None:
        self._scope = _scope("name", name.slug) if name else _scope("tag", tag) if tag else ALL
        self._is_unattended = UNATTENDED in request.headers
        # Browsers share cookies between ports, so the demo and each data folder have their own.
        self._cookie = f"{COOKIE}_{_scope('', request.app.state.service.store_name)}"
        self._looks = _read(request.cookies.get(self._cookie, ""))

    @property
    def new_after(self) -> datetime | None:
        """For the page as a whole. None on a first visit."""
        return self._latest([ALL, self._scope])

    def seen(self, name: Tracked) -> datetime | None:
        scopes = [ALL, _scope("name", name.slug), *(_scope("tag", tag) for tag in name.tags)]
        return self._latest(scopes) or self.new_after

    @property
    def last_time(self) -> datetime:
        """When the page was last looked at, if it has a `new_after`."""
        looks = [self._looks[scope] for scope in (ALL, self._scope) if scope in self._looks]
        return datetime.fromtimestamp(max(look.when for look in looks), UTC)

    def remember(self, response: Response, news: Iterable[datetime | None]) -> None:
        if self._is_unattended:
            return
        old = self._looks.pop(self._scope, None)
        shown = max([old.shown if old else 0.0, *(one.timestamp() for one in news if one)])
        first = self.new_after.timestamp() if self.new_after else shown
        look = Look(self._mark(self._scope, old) if old else first, shown, int(time.time()))
        looks = {self._scope: look, **self._looks}
        kept = sorted(looks, key=lambda scope: scope != ALL)[:MOST_SCOPES]
        value = "|".join("_".join(map(str, (scope, *looks[scope]))) for scope in kept)
        response.set_cookie(self._cookie, value, KEPT_SECONDS, httponly=True)

    def _latest(self, scopes: Iterable[str]) -> datetime | None:
        marks = [self._mark(scope, self._looks[scope]) for scope in scopes if scope in self._looks]
        return datetime.fromtimestamp(max(marks), UTC) if marks else None

    def _mark(self, scope: str, look: Look) -> float:
        """What was new stays so on reloading and on going deeper, until a pause ends the visit."""
        is_wider = scope == ALL or (scope[0], self._scope[0]) == ("t", "n")
        goes_on = time.time() - look.when <= PAUSE_SECONDS
        if scope == self._scope:
            return look.before if goes_on or self._is_unattended else look.shown
        return look.before if is_wider and goes_on else look.shown


class Novelties(NamedTuple):
    """Since when each of a name's latest entries has been news, by id."""

    name: Tracked
    since: dict[str, datetime | None]

    def new_to(self, request: Request) -> frozenset[str]:
        seen = Visit(request, name=self.name).seen(self.name)
        return frozenset(id for id, since in self.since.items() if is_new(since, seen))

    def note_shown(self, request: Request, response: Response) -> None:
        Visit(request, name=self.name).remember(response, self.since.values())


def _scope(kind: str, name: str) -> str:
    return kind[:1] + hashlib.sha256(name.casefold().encode(errors="replace")).hexdigest()[:8]


def _read(cookie: str) -> dict[str, Look]:
    looks = {}
    for part in cookie.split("|"):
        with suppress(ValueError):
            scope, before, shown, when = part.split("_")
            look = Look(float(before), float(shown), int(when))
            if scope.isascii() and scope.isalnum() and all(0 <= mark < 1e11 for mark in look):
                looks[scope] = look
    return looks
