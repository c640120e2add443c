"""The Python functions and the assistant's tools."""

from collections.abc import Callable
from typing import Any

import timelines
from benchmarks.jobs.routes import CAUGHT_UP
from benchmarks.jobs.steps import Desk, Function, Job, Tool


def _asking(name: str, *arguments: Any, **options: Any) -> Function:
    """A function that takes the service first. `...` stands for the busiest name."""

    def call(desk: Desk) -> object:
        given = [desk.busy if one is ... else desk.filled(one) for one in arguments]
        function: Callable[..., object] = getattr(timelines, name)
        return function(desk.service, *given)

    return Function(name, call, **options)


def _timeline(desk: Desk) -> timelines.Timeline:
    return timelines.timeline(desk.service, desk.busy)


def _articles(desk: Desk) -> Any:
    return timelines.articles_from(desk.values["rows"])


_MUTE = _asking("mute", "{outlet}", ...)
_DISMISS = _asking("dismiss", "{accused}", "{finding}", "not-adverse")

JOBS: list[Job] = [
    CAUGHT_UP,
    _MUTE,
    _DISMISS,
    _asking("unmute", "{outlet}", ..., after=[_MUTE]),
    _asking("restore", "{accused}", "{finding}", after=[_DISMISS]),
    _asking("follow", "{stranger}"),
    _asking("follow_query", "{words}"),
    _asking("untrack", ...),
    _asking("find", "{name}", reads=True),
    _asking("followed", reads=True),
    _asking("timeline", ..., reads=True),
    _asking("connections", ..., reads=True),
    _asking("query_timeline", "{words}", reads=True),
    _asking("search", "{words}", reads=True),
    _asking("ask", "{question}", reads=True),
    _asking("brief", "{week}", reads=True),
    _asking("screen", "{few}", reads=True),
    _asking("report", "{few}", reads=True),
    Function("open_folder", lambda desk: timelines.open_folder(desk.service.settings.home).close()),
    Function("articles_from", _articles),
    Function("import_articles", lambda d: timelines.import_articles(d.service, _articles(d))),
    Function("timeline_from", lambda d: timelines.timeline_from(d.values["rows"], d.busy.name)),
    Function("render", lambda desk: timelines.render(_timeline(desk), "markdown")),
    Function("export", lambda desk: timelines.export(_timeline(desk), "timeline.xlsx")),
    Tool("names", reads=True),
    Tool("search", {"query": "{words}"}, reads=True),
    Tool("timeline", {"name": "{name}"}, reads=True),
    Tool("ask", {"question": "{question}"}, reads=True),
    Tool("screen", {"names": "{few}"}, reads=True),
    Tool("brief", {"since": "{week}"}, reads=True),
]
