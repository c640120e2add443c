"""The requests that wait for the editor. One that has failed for good stays, and is not sent."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict
from datetime import datetime
from enum import IntEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from summarize.editor.requests import Request
from timelines.batching import chunks
from timelines.store.engine.schema import editor_answers, entities, stale_days
from timelines.store.engine.schema import editor_requests as requests
from timelines.store.writing import daybook


class Urgency(IntEnum):
    NEWS = 0
    ASKED_FOR = 1
    ARCHIVE = 2


class Turn(NamedTuple):
    urgency: Urgency
    due: datetime


class Queued(NamedTuple):
    request: Request
    attempts: int


class Failure(NamedTuple):
    """`name` is empty for a request that belongs to no timeline."""

    name: str
    reason: str
    given_up: bool


_OPEN = ~requests.c.given_up


def add(connection: Connection, entity: int | None, new: Iterable[tuple[Request, Turn]]) -> None:
    """One that is there already keeps its place, unless its new turn is sooner."""
    for request, turn in {one.hash: (one, turn) for one, turn in new}.values():
        own = (requests.c.hash == request.hash) & (requests.c.entity == entity)
        if old := connection.execute(select(*requests.c["urgency", "due"]).where(own)).first():
            sooner = {"urgency": min(old.urgency, int(turn.urgency)), "due": min(old.due, turn.due)}
            connection.execute(update(requests).where(own, requests.c.attempts == 0), sooner)
        else:
            row = {"hash": request.hash, "request": asdict(request), "tokens": request.tokens}
            place = {"entity": entity, "urgency": int(turn.urgency), "due": turn.due}
            connection.execute(insert(requests), row | place)


def hashes_of(connection: Connection, entity: int) -> set[str]:
    return set(connection.scalars(select(requests.c.hash).where(requests.c.entity == entity)))


def keep_only(connection: Connection, entity: int, hashes: Collection[str]) -> None:
    own = requests.c.entity == entity
    for gone in chunks(hashes_of(connection, entity).difference(hashes)):
        connection.execute(delete(requests).where(own, requests.c.hash.in_(gone)))


def clear(connection: Connection) -> None:
    connection.execute(delete(requests))


def begun(connection: Connection, entity: int) -> set[str]:
    """Those that have been sent or exported, and may yet be answered."""
    query = select(requests.c.hash).where(requests.c.entity == entity, requests.c.sent, _OPEN)
    return set(connection.scalars(query))


def listed(
    connection: Connection, *where: ColumnElement[bool], limit: int | None = None
) -> list[Queued]:
    """In their turn. Of an archive, the latest comes first."""
    query = select(requests).where(_OPEN, *where).order_by(requests.c.urgency, requests.c.id.desc())
    rows = {row.hash: row for row in connection.execute(query.limit(limit))}
    return [Queued(Request(**row.request), row.attempts) for row in rows.values()]


def next_due(
    connection: Connection, now: datetime, least: Urgency, only: Collection[str] | None = None
) -> Queued | None:
    where = [requests.c.due <= now, requests.c.urgency <= int(least)]
    if least == Urgency.ARCHIVE:  # what a timeline asks may change when it is next written
        where.append(~exists().where(stale_days.c.entity == requests.c.entity))
    where += [] if only is None else [requests.c.hash.in_(only)]
    return next(iter(listed(connection, *where, limit=1)), None)


def by_hash(connection: Connection, hash: str) -> Request | None:
    fields = connection.scalar(select(requests.c.request).where(requests.c.hash == hash).limit(1))
    return Request(**fields) if fields else None


def given_up(connection: Connection, hashes: Iterable[str]) -> dict[str, str]:
    """Those of them that are not sent again, each with why it failed."""
    query = select(*requests.c["hash", "failure"]).where(requests.c.given_up)
    found = (connection.execute(query.where(requests.c.hash.in_(some))) for some in chunks(hashes))
    return {hash: reason for rows in found for hash, reason in rows}


def change(connection: Connection, hashes: Iterable[str], values: Mapping[str, Any]) -> None:
    for some in chunks(hashes):
        connection.execute(update(requests).where(requests.c.hash.in_(some)).values(**values))


def try_again(connection: Connection, now: datetime) -> int:
    fresh = {"given_up": False, "attempts": 0, "failure": "", "due": now}
    return connection.execute(update(requests).where(requests.c.failure != ""), fresh).rowcount


def has_answered(connection: Connection, model: str) -> bool:
    return bool(connection.scalar(select(requests.c.id).where(_is_answered(model)).limit(1)))


def settle(connection: Connection, model: str) -> list[str]:
    """Drop those that have answers, and have their timelines written. Returns their slugs."""
    owners = select(entities).where(
        entities.c.id.in_(select(requests.c.entity).where(_is_answered(model)))
    )
    names = connection.execute(owners.order_by(entities.c.id).with_for_update(read=True)).all()
    ids = [name.id for name in names]
    daybook.mark_stale(connection, dict.fromkeys(ids, ()))
    is_noted = requests.c.entity.is_(None) | requests.c.entity.in_(ids)
    connection.execute(delete(requests).where(_is_answered(model), is_noted))
    return [name.slug for name in names]


def _is_answered(model: str) -> ColumnElement[bool]:
    answer = exists().where(
        editor_answers.c.hash == requests.c.hash, editor_answers.c.model == model
    )
    return answer.correlate(requests)


def waiting(connection: Connection) -> tuple[int, int]:
    """How many there are, and their tokens."""
    each = select(requests.c.hash, requests.c.tokens).where(_OPEN).distinct().subquery()
    count, tokens = connection.execute(select(func.count(), func.sum(each.c.tokens))).one()
    return count, int(tokens or 0)


def failures(connection: Connection) -> list[Failure]:
    query = select(entities.c.name, *requests.c["failure", "given_up"]).select_from(
        requests.outerjoin(entities)
    )
    rows = connection.execute(query.where(requests.c.failure != "").order_by(requests.c.id.desc()))
    return [Failure(name or "", reason, given_up) for name, reason, given_up in rows]
