"""Lets a shutdown cut short a request that has many days to write."""

from contextvars import ContextVar
from threading import Event

from timelines.errors import Unavailable

# Only requests have one. A worker finishes its batch instead.
stop_of_request: ContextVar[Event | None] = ContextVar("stop_of_request", default=None)


def end_if_stopping() -> None:
    if (stop := stop_of_request.get()) and stop.is_set():
        raise Unavailable("A request was cut short, since the service is stopping.")
