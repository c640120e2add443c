"""How the editor is doing, and what it would cost."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from newstext.plurals import counted
from summarize.editor.pieces import cut_calendar
from timelines.service import Service
from timelines.store.editor import answers, pieces, requests, state
from timelines.store.names import entities
from timelines.store.writing import daybook
from timelines.writing.editor.choice import chosen

# What a piece is sent with its second reading, on average; docs/trust.md has the measurement.
PIECE_TOKENS = 2700
LISTED = 5


@dataclass(frozen=True)
class EditorStatus:
    """How the editor is doing."""

    address: str = "none"
    """`none`, `batch`, or the address of its endpoint."""
    model: str = ""
    """The model's name."""
    waiting: int = 0
    """How many requests wait."""
    waiting_tokens: int = 0
    """An estimate of their tokens, without the answers."""
    spent_today: int = 0
    """The tokens sent and written today, by UTC."""
    daily_limit: int = 0
    """The setting `editor_tokens`."""
    spent: int = 0
    """The tokens sent and written in all."""
    answers: int = 0
    """How many answers are stored."""
    trouble: str = ""
    """Why nothing is being sent, if that is so."""
    failed: int = 0
    """How many requests have failed."""
    latest_failures: list[str] = field(default_factory=list)
    """The latest of them, with their causes."""
    refused_lines: dict[str, int] = field(default_factory=dict)
    """How many lines the checks have refused, by their commonest causes."""

    @property
    def is_on(self) -> bool:
        return self.address != "none"

    @property
    def is_failing(self) -> bool:
        return bool(self.trouble or self.failed)

    def described(self) -> Iterator[str]:
        if not self.is_on:
            yield "Off. Lines are quoted whenever a timeline is next written."
            return
        way = "by batch" if self.address == "batch" else f"at {self.address}"
        yield f"{self.model or 'An unnamed model'}, {way}."
        yield f"Waiting: {counted(self.waiting, 'request')}, about {self.waiting_tokens:,} tokens."
        limit = "" if self.address == "batch" else f" of {self.daily_limit:,}"
        yield f"Spent: {self.spent_today:,}{limit} tokens today, and {self.spent:,} in all."
        if self.trouble:
            yield self.trouble
        if self.failed:
            yield f"Failed: {counted(self.failed, 'request')}. The quoted lines stand."
        yield from self.latest_failures
        for cause, lines in self.refused_lines.items():
            yield f"Refused: {counted(lines, 'line')} ({cause})."


def editor_status(service: Service) -> EditorStatus:
    if not (choice := chosen(service)).is_on:
        return EditorStatus()
    limit = service.settings.editor_tokens
    with service.database.read() as connection:
        today, trouble = (
            state.spent(connection, service.clock().date()),
            state.of(connection).trouble,
        )
        waiting, tokens = requests.waiting(connection)
        if choice.is_live and not trouble:
            for request, _ in requests.listed(connection, limit=1):
                if today + request.tokens + request.answer_tokens > limit:
                    trouble = (
                        "Today's tokens are spent. Raise `editor_tokens`, or wait until tomorrow."
                    )
        failures = requests.failures(connection)
        faults = Counter(fault.partition(":")[0] for fault in pieces.faults(connection).elements())
        return EditorStatus(
            address=choice.address,
            model=choice.model,
            waiting=waiting,
            waiting_tokens=tokens,
            spent_today=today,
            daily_limit=limit,
            spent=state.spent(connection),
            answers=answers.count(connection),
            trouble=trouble if waiting else "",
            failed=len(failures),
            latest_failures=list(map(_described, failures[:LISTED])),
            refused_lines=dict(faults.most_common(LISTED)),
        )


def _described(failure: requests.Failure) -> str:
    outlook = "" if failure.given_up else " It will be sent again."
    return f"{failure.name or 'A request of yours'}: {failure.reason}{outlook}"


def archive_tokens(service: Service) -> int:
    """About what a new editor would be sent for the followed names."""
    with service.database.read() as connection:
        weights = (
            daybook.heaviest(connection, one.id, None, None) for one in entities.load(connection)
        )
        return PIECE_TOKENS * sum(len(cut_calendar(dict(one))) for one in weights)


def try_again(service: Service) -> int:
    """Queue the failed requests anew, and end any pause. Returns how many there were."""
    with service.database.write() as connection:
        state.change(connection, trouble="", troubles=0, paused_until=None)
        return requests.try_again(connection, service.clock())
