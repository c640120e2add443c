"""Which editor the store's timelines are written with, how it is doing, and what it has cost."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import Connection, func, select

from timelines.store.engine.database import add_up, put
from timelines.store.engine.schema import editor_spending, editor_state


@dataclass(frozen=True)
class State:
    """`address` and `model` are what was chosen on the dashboard, if anything.

    `in_use` is the model whose answers the timelines show, in `language`; None while the editor
    is off. It `is_live` unless its requests are carried by hand. After `trouble` with the endpoint,
    nothing is sent until `paused_until`.
    """

    address: str = ""
    model: str = ""
    in_use: str | None = None
    language: str = ""
    is_live: bool = False
    trouble: str = ""
    troubles: int = 0
    paused_until: datetime | None = None


_STATE = select(*editor_state.c[State.__match_args__])


def of(connection: Connection) -> State:
    return State(*connection.execute(_STATE).first() or ())


def change(connection: Connection, **values: object) -> None:
    put(connection, editor_state, [{"id": 1, **values}])


def spend(connection: Connection, day: date, requests: int, tokens: int) -> None:
    add_up(connection, editor_spending, [{"day": day, "requests": requests, "tokens": tokens}])


def spent(connection: Connection, since: date = date.min) -> int:
    """In tokens."""
    query = select(func.sum(editor_spending.c.tokens)).where(editor_spending.c.day >= since)
    return int(connection.scalar(query) or 0)
