"""The view that an address asks for. A program's mistake is refused; a person's is shown."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from pydantic import BeforeValidator

from newstext import Problem
from timelines.reading import research, views
from timelines.reading.narrowing import TYPES, View, read_type
from timelines.service import Service
from timelines.web.context import MAX_SEARCH_LENGTH, ThePeriod, TheService, read_day

# How long a page spends on days that nobody has asked for yet. It then reloads for the rest.
PAGE_SECONDS = 4

QUERY_HELP = 'A query may have words, `"a phrase"`, `OR` and `-word`. Any text is valid.'


def _words(description: str, alias: str | None = None) -> Any:
    return Query(max_length=MAX_SEARCH_LENGTH, description=description, alias=alias)


async def _narrowing(
    every: Annotated[
        bool, Query(alias="all", description="Whether to show every event, however minor.")
    ] = False,
    match: Annotated[str, _words(f"Only events that meet this query. {QUERY_HELP}")] = "",
    together: Annotated[str, _words("Only events shared with this name.", "with")] = "",
    type: Annotated[str, _words(f"Only events of this type: {', '.join(TYPES)}.")] = "",
    outlet: Annotated[str, _words("Only events that this publisher or host reported.")] = "",
) -> View:
    return View(None, None, None, every, match, together, type, outlet)


Narrowing = Annotated[View, Depends(_narrowing)]


def parameters(view: View) -> dict[str, object]:
    """As an address has them."""
    fields = vars(view) | {"all": view.every and "true", "with": view.together}
    return {name: value for name, value in fields.items() if name not in ("every", "together")}


async def _view(
    service: TheService,
    period: ThePeriod,
    narrowing: Narrowing,
    length: Annotated[
        int | None,
        BeforeValidator(lambda typed: typed or None),
        Query(
            description=f"How many dates to show, up to {views.MAX_LENGTH:,}. The most important "
            "are chosen. Without it, the setting `timeline_length` applies."
        ),
    ] = None,
) -> View:
    return _tidied(service, replace(narrowing, length=length, **vars(period)))


AnyView = Annotated[View, Depends(_view)]


@dataclass(frozen=True)
class Form:
    """A view without the fields that were typed wrongly, and a message for each of those."""

    view: View
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def status(self) -> int:
        return 422 if self.errors else 200


async def _form(
    service: TheService, narrowing: Narrowing, length: str = "", since: str = "", until: str = ""
) -> Form:
    errors: dict[str, str] = {}

    def read(name: str, reader: Callable[[], Any]) -> Any:
        try:
            return reader()
        except Problem as problem:
            errors[name] = str(problem)
            return None

    view = replace(
        narrowing,
        length=read("length", lambda: _read_length(length)),
        since=read("since", lambda: read_day(service, since)),
        until=read("until", lambda: read_day(service, until, last=True)),
        type=read("type", lambda: read_type(narrowing.type)) or "",
    )
    read("until", lambda: views.check_view(None, view.since, view.until))
    return Form(_tidied(service, replace(view, until=None) if "until" in errors else view), errors)


AnyForm = Annotated[Form, Depends(_form)]


def _read_length(typed: str) -> int | None:
    if not (digits := typed.strip().replace(",", "")):
        return None
    length = int(digits) if digits.isdecimal() and len(digits) < 10 else 0
    views.check_view(length, None, None)
    return length


def _tidied(service: Service, view: View) -> View:
    is_usual = view.length == service.settings.timeline_length
    return research.checked(replace(view, length=None) if is_usual else view)


async def _view_in_turn(request: Request, view: AnyView) -> AsyncIterator[View]:
    """The standing timeline is cheap, and waits for no turn."""
    async with request.app.state.reading_queue.turn(needed=view != View()):
        yield view


async def _form_in_turn(request: Request, form: AnyForm) -> AsyncIterator[Form]:
    async with request.app.state.reading_queue.turn(needed=form.view != View()):
        yield form


TheView = Annotated[View, Depends(_view_in_turn, scope="function")]
TheForm = Annotated[Form, Depends(_form_in_turn, scope="function")]
