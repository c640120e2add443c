"""What a browser has been shown, kept in its own cookie."""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from fastapi import Request, Response

COOKIE = "timelines_visit"
PAUSE_SECONDS = 30 * 60
KEPT_SECONDS = 400 * 86400


@dataclass(frozen=True)
class Visit:
    """The marks are those of the newest entry shown, not the clock's, so that an entry that was
    still being written during one visit is new on the next.
    """

    new_after: datetime | None = None
    shown: datetime | None = None

    @classmethod
    def of(cls, request: Request) -> Self:
        """A pause ends a visit; reloading a page does not."""
        with suppress(ValueError, OverflowError, OSError):
            before, shown, when = map(float, request.cookies.get(COOKIE, "").split("_"))
            if time.time() - when > PAUSE_SECONDS:
                before = shown
            return cls(*(datetime.fromtimestamp(mark, UTC) for mark in (before, shown)))
        return cls()

    def is_new(self, learned: datetime) -> bool:
        return self.new_after is not None and learned > self.new_after

    def remember(self, response: Response, newest: datetime | None) -> None:
        shown = max(filter(None, (self.shown, newest, datetime.fromtimestamp(0, UTC))))
        marks = ((self.new_after or shown).timestamp(), shown.timestamp(), int(time.time()))
        response.set_cookie(COOKIE, "_".join(map(str, marks)), KEPT_SECONDS, httponly=True)
