"""The one way for anything but a standing timeline to use the editor."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Generic, Literal, TypeVar

from newstext.plurals import counted
from summarize.editor.editing import Editor
from summarize.editor.requests import Request
from timelines.batching import chunks
from timelines.service import Service
from timelines.store.editor import answers, requests
from timelines.store.editor.requests import Turn, Urgency
from timelines.writing.editor.choice import chosen

T = TypeVar("T")

# A reader or an assistant spends `nothing`. The owner's pages `queue`, and commands `wait`.
Spending = Literal["nothing", "queue", "wait"]
ROUNDS = 3


@dataclass(frozen=True)
class Consulted(Generic[T]):
    """What came of the answers at hand, and the requests that have none yet.

    Those that have `failed` for good are among them. It has the reasons, by their hashes.
    """

    result: T
    waiting: tuple[Request, ...] = ()
    failed: Mapping[str, str] = field(default_factory=dict)

    @property
    def estimate(self) -> str:
        failed = f" ({len(self.failed):,} failed; `timelines editor retry` asks again)"
        return _size(self.waiting) + failed * bool(self.failed)


def _size(some: Sequence[Request]) -> str:
    tokens = sum(request.tokens for request in some)
    return f"{counted(len(some), 'request')} of about {counted(tokens, 'token')}"


def consult(
    service: Service,
    work: Callable[[Editor | None], T],
    spending: Spending = "nothing",
    before_sending: Callable[[str], None] = lambda notice: None,
) -> Consulted[T]:
    """Do some work with the stored answers, and again whenever more have come.

    The work gets None if there is no editor. Nothing is waited for in a batch.
    """
    if not (choice := chosen(service)).is_on:
        return Consulted(work(None))
    outcome = _attempt(service, choice.model, work)
    for _ in range(ROUNDS):
        asking = [request for request in outcome.waiting if request.hash not in outcome.failed]
        if spending == "nothing" or not asking:
            break
        turn = Turn(Urgency.ASKED_FOR, service.clock())
        if spending == "wait" and choice.is_live:
            before_sending(f"Sending {_size(asking)} to the editor at {choice.address}.")
        with service.database.write() as connection:
            requests.add(connection, None, ((request, turn) for request in asking))
        if spending == "queue" or not choice.is_live:
            break
        from timelines.writing.editor.sending import Sender

        hashes = [request.hash for request in asking]
        sender = Sender(service, Event())
        for some in chunks(hashes):
            sender.send_due(some)
        with service.database.read() as connection:
            if not answers.among(connection, hashes, choice.model):
                failed = requests.given_up(connection, hashes)
                return replace(outcome, failed={**outcome.failed, **failed})
        outcome = _attempt(service, choice.model, work)
    return outcome


def _attempt(service: Service, model: str, work: Callable[[Editor | None], T]) -> Consulted[T]:
    waiting: dict[str, Request] = {}

    def answer_to(request: Request) -> str | None:
        with service.database.read() as connection:
            if (answer := answers.of(connection, request.hash, model)) is None:
                waiting[request.hash] = request
        return answer

    result = work(Editor(answer_to, service.settings.language))
    with service.database.read() as connection:
        return Consulted(result, tuple(waiting.values()), requests.given_up(connection, waiting))
