"""Says whether a model is fit to be the editor."""

from functools import partial
from threading import Event

from newstext import Problem
from summarize.editor.editing import Editor
from summarize.editor.fitness import Fitness, try_model
from summarize.editor.requests import Request
from timelines.service import Service
from timelines.writing.editor.chat import BadAnswer
from timelines.writing.editor.choice import Choice
from timelines.writing.editor.consulting import consult
from timelines.writing.editor.sending import Sender, is_affordable


def try_editor(service: Service, choice: Choice) -> Fitness:
    """An endpoint is really asked, whatever it has answered before. A batch is queued."""
    if not choice.is_on:
        raise Problem("No editor is set. Give `editor` the address of an endpoint, or batch.")
    if not choice.is_live:
        tried = consult(service, _try_stored, "queue")
        nonsense = tuple(dict.fromkeys(tried.failed.values()))
        return Fitness(errors=nonsense) if nonsense else tried.result
    try:
        return try_model(partial(_ask, Sender(service, Event()), choice))
    except BadAnswer as nonsense:
        return Fitness(errors=(str(nonsense),))


def _try_stored(editor: Editor | None) -> Fitness:
    return try_model(editor.answers) if editor else Fitness(waiting=True)


def _ask(sender: Sender, choice: Choice, request: Request) -> str | None:
    if not is_affordable(sender.service, request):
        raise Problem("Today's tokens are spent. Raise the setting `editor_tokens`, or wait.")
    return sender.ask(choice, request)
