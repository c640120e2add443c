"""The editor's answers. They were paid for, so they are kept for good."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, select

from timelines.batching import chunks
from timelines.store.engine.database import upsert
from timelines.store.engine.schema import editor_answers as answers

_ANSWER = select(answers.c.answer).where(
    answers.c.hash == bindparam("hash"), answers.c.model == bindparam("model")
)


def of(connection: Connection, hash: str, model: str) -> str | None:
    answer: str | None = connection.scalar(_ANSWER, {"hash": hash, "model": model})
    return answer


def among(connection: Connection, hashes: Iterable[str], model: str) -> set[str]:
    query = select(answers.c.hash).where(answers.c.model == model)
    found = (connection.scalars(query.where(answers.c.hash.in_(some))) for some in chunks(hashes))
    return set().union(*found)


def add(connection: Connection, hash: str, model: str, answer: str, now: datetime) -> None:
    """The first answer stays, or a timeline would depend on when it was last written."""
    row = {"hash": hash, "model": model, "answer": answer, "at": now}
    connection.execute(upsert(connection, answers).on_conflict_do_nothing(), row)


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(answers)) or 0
