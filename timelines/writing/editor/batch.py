"""Requests out and answers in, for an editor that is reached by carrying files."""

from dataclasses import dataclass, field
from pathlib import Path

from ingest.files.rows import BadRow
from newstext import Problem
from summarize.editor.requests import Request
from timelines.saving import save
from timelines.service import Service
from timelines.store.editor import answers, requests, state
from timelines.writing.editor.batch_format import Reply, read_replies, request_lines
from timelines.writing.editor.chat import BadAnswer, answer_in, usage_of
from timelines.writing.editor.choice import Choice, chosen
from timelines.writing.editor.sending import settle


@dataclass
class Imported:
    """`unasked` counts the new answers that no request waits for. They are kept all the same."""

    new: int = 0
    known: int = 0
    unasked: int = 0
    bad: list[BadRow] = field(default_factory=list)


def export_requests(service: Service, path: Path) -> list[Request]:
    """All that wait, whether or not they were exported before."""
    choice = _switched_on(service)
    settle(service, choice.model)
    with service.database.read() as connection:
        waiting = [one.request for one in requests.listed(connection)]
    save(path, "".join(request_lines(waiting, choice.model)).encode())
    with service.database.write() as connection:
        requests.change(connection, [request.hash for request in waiting], {"sent": True})
    return waiting


def import_answers(service: Service, path: Path) -> Imported:
    model, imported = _switched_on(service).model, Imported()
    for reply in read_replies(path):
        if isinstance(reply, BadRow):
            imported.bad.append(reply)
        else:
            _keep(service, model, reply, imported)
    settle(service, model)
    return imported


def _keep(service: Service, model: str, reply: Reply, imported: Imported) -> None:
    """A request whose answer is of no use is not exported again, but a better one is taken."""
    with service.database.write() as connection:
        if answers.of(connection, reply.hash, model):
            imported.known += 1
            return
        request = requests.by_hash(connection, reply.hash)
        try:
            answer = answer_in(reply.completion, request)
        except BadAnswer as problem:
            requests.change(connection, [reply.hash], {"failure": str(problem), "given_up": True})
            imported.bad.append(BadRow(reply.line, str(problem)))
            return
        answers.add(connection, reply.hash, model, answer, service.clock())
        usage, estimate = usage_of(reply.completion), request.tokens if request else 0
        state.spend(connection, service.clock().date(), 1, (usage.read or estimate) + usage.written)
    imported.new += 1
    imported.unasked += request is None


def _switched_on(service: Service) -> Choice:
    if not (choice := chosen(service)).is_on:
        raise Problem('No editor is set. Put editor = "batch" in the settings, and run once.')
    return choice
