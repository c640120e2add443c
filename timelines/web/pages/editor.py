"""The owner's page for choosing and testing the editor."""

import threading
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from newstext import Problem
from newstext.plurals import counted
from summarize.editor.fitness import Fitness
from timelines.errors import reason_for
from timelines.service import Service
from timelines.web.access import owner_only
from timelines.web.context import TheService
from timelines.web.rendering import go_to, render
from timelines.writing.editor import overview
from timelines.writing.editor.choice import Choice, choose, chosen, typed_choice

router = APIRouter(prefix="/editor", dependencies=[Depends(owner_only)])

Field = Annotated[str, Form()]


@dataclass
class Trial:
    """A test, which runs beside the pages. It is over once it has a `fitness` or an `error`."""

    choice: Choice
    fitness: Fitness | None = None
    error: str = ""

    @property
    def is_running(self) -> bool:
        return not (self.fitness or self.error)

    def run(self, service: Service) -> None:
        from timelines.writing.editor.trial import try_editor

        try:
            self.fitness = try_editor(service, self.choice)
        except Exception as error:
            self.error = reason_for(error)


@router.get("")
def editor_page(request: Request, service: TheService) -> Response:
    return _page(request, service)


@router.post("/test")
def test_editor(
    request: Request, service: TheService, address: Field = "", model: Field = "", key: Field = ""
) -> Response:
    try:
        choice = _typed(request, service, address, model, key)
    except Problem as problem:
        return _page(request, service, str(problem), Choice(address, model))
    if not ((earlier := _trial(request)) and earlier.is_running and earlier.choice == choice):
        request.app.state.editor_trial = trial = Trial(choice)
        threading.Thread(target=trial.run, args=[service], daemon=True).start()
    return go_to("/editor")


@router.post("")
def switch_on(
    request: Request, service: TheService, address: Field = "", model: Field = "", key: Field = ""
) -> Response:
    try:
        choose(service, _typed(request, service, address, model, key))
    except Problem as problem:
        return _page(request, service, str(problem), Choice(address, model))
    request.app.state.editor_trial = None
    return go_to(
        "/editor", "The editor is on. Quoted lines stand until its own have passed the checks."
    )


@router.post("/off")
def switch_off(request: Request, service: TheService) -> Response:
    choose(service, Choice())
    request.app.state.editor_trial = None
    return go_to("/editor", "The editor is off, and its key is forgotten. Its answers are kept.")


@router.post("/retry")
def retry(service: TheService) -> Response:
    return go_to("/editor", f"Queued {counted(overview.try_again(service), 'request')} again.")


def _trial(request: Request) -> Trial | None:
    return getattr(request.app.state, "editor_trial", None)


def _typed(request: Request, service: Service, address: str, model: str, key: str) -> Choice:
    """A key is never put back into the form, so that of a test is remembered for its address."""
    if (current := chosen(service)).in_settings:
        return current
    if not (choice := typed_choice(service, address, model, key)).is_live:
        raise Problem("Give the address of an endpoint, such as http://127.0.0.1:11434/v1.")
    if (trial := _trial(request)) and trial.choice.address == choice.address and not key.strip():
        return replace(choice, key=trial.choice.key or choice.key)
    return choice


def _page(
    request: Request, service: Service, error: str = "", typed: Choice | None = None
) -> Response:
    trial, current = _trial(request), chosen(service)
    shown = typed or (trial.choice if trial else current)
    return render(
        request,
        "editor.html",
        422 if error else 200,
        error=error,
        state=overview.editor_status(service),
        tokens=overview.archive_tokens(service),
        in_settings=current.in_settings,
        address=shown.address if shown.is_on else "",
        model=shown.model,
        has_key=bool(shown.key),
        is_testing=bool(trial and trial.is_running),
        fitness=trial and trial.fitness,
        failure=trial and trial.error,
    )
