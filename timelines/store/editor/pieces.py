"""Each piece of a name's calendar as the editor's answers have left it."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Text, bindparam, cast, delete, select, update

from newstext import Entity
from summarize import Draft, Period
from summarize.editor.editing import Edited, edition_of
from summarize.editor.excerpts import Excerpt
from summarize.editor.packets import Packet
from summarize.selection.edition import Edition
from summarize.selection.events import Event
from timelines.store.engine.database import put
from timelines.store.engine.packing import Unpacked
from timelines.store.engine.schema import editor_pieces as pieces
from timelines.store.engine.schema import entities
from timelines.store.writing import daybook

REMEMBERED_NAMES = 32


@dataclass(frozen=True)
class Progress:
    """How far a piece is. `inputs` stands for all that its packets were made from.

    It is not sent again before `rests_until`, but once for each big new day that has `hurried` it.
    Its days of fresh `news`, each with when it came, are looked at again when the answer comes, and
    alert nobody before `held_until`.
    """

    first: date
    last: date
    inputs: str
    waiting: Sequence[str] = ()
    rests_until: datetime | None = None
    hurried: Collection[date] = ()
    news: Mapping[date, datetime] = field(default_factory=dict)
    held_until: datetime | None = None


def progress_of(connection: Connection, entity: int) -> list[Progress]:
    query = select(*pieces.c[Progress.__match_args__]).where(pieces.c.entity == entity)
    stored = (Progress(*row) for row in connection.execute(query.order_by(pieces.c.first)))
    return [replace(one, hurried=_days(one.hurried), news=_times(one.news)) for one in stored]


def load(connection: Connection, id: int, entity: Entity, first: date) -> Edited:
    row = connection.execute(select(pieces).filter_by(entity=id, first=first)).one()
    asked = (
        Packet(entity, language, tuple(map(Excerpt.from_json, excerpts)), most)
        for language, excerpts, most in row.asked
    )
    return _edited(row.edited, tuple(asked))


def save(
    connection: Connection,
    entity: int,
    changed: Iterable[tuple[Progress, Edited]],
    gone: Collection[date],
) -> None:
    if gone:
        connection.execute(
            delete(pieces).where(pieces.c.entity == entity, pieces.c.first.in_(gone))
        )
    put(connection, pieces, [{"entity": entity, **_row(*one)} for one in changed])


_EDITED = select(cast(Unpacked(pieces.c.edited), Text)).where(
    pieces.c.entity == bindparam("entity")
)


def edition(connection: Connection, entity: int) -> Edition:
    return _edition(tuple(connection.scalars(_EDITED.order_by(pieces.c.first), {"entity": entity})))


@lru_cache(REMEMBERED_NAMES)
def _edition(stored: tuple[str, ...]) -> Edition:
    return edition_of(_edited(json.loads(one)) for one in stored)


def is_holding(connection: Connection, until: datetime) -> bool:
    return bool(
        connection.scalar(select(pieces.c.entity).where(pieces.c.held_until <= until).limit(1))
    )


def release(connection: Connection, until: datetime) -> list[str]:
    """Let the alerts go that are held until then, or less. Returns their names' slugs."""
    held = pieces.c.held_until <= until
    owners = select(entities).where(entities.c.id.in_(select(pieces.c.entity).where(held)))
    names = connection.execute(owners.order_by(entities.c.id).with_for_update(read=True)).all()
    ids = [name.id for name in names]
    connection.execute(update(pieces).where(held, pieces.c.entity.in_(ids)).values(held_until=None))
    daybook.mark_stale(connection, dict.fromkeys(ids, ()))
    return [name.slug for name in names]


def faults(connection: Connection) -> Counter[str]:
    """Why lines were refused, and how often."""
    return Counter(
        fault for listed in connection.scalars(select(pieces.c.faults)) for fault in listed
    )


def _row(progress: Progress, edited: Edited) -> dict[str, Any]:
    events = [[str(e.day), e.weight, e.worth, e.rank, e.draft.to_json()] for e in edited.events]
    closed = {str(period): worth for period, worth in sorted(edited.closed.items())}
    return {
        **vars(progress),
        "hurried": sorted(map(str, progress.hurried)),
        "news": {str(day): when.isoformat() for day, when in progress.news.items()},
        "edited": [events, closed, sorted(edited.read)],
        "asked": [
            [p.language, [one.to_json() for one in p.excerpts], p.most_events] for p in edited.asked
        ],
        "faults": edited.faults,
    }


def _edited(fields: Any, asked: tuple[Packet, ...] = ()) -> Edited:
    listed, closed, read = fields
    events = tuple(
        Event(date.fromisoformat(day), weight, Draft.from_json(draft), rank, worth=worth)
        for day, weight, worth, rank, draft in listed
    )
    worths = {Period.parse(period): worth for period, worth in closed.items()}
    return Edited(events, worths, frozenset(read), asked=asked)


def _days(listed: Iterable[Any]) -> set[date]:
    return set(map(date.fromisoformat, listed))


def _times(stored: Mapping[Any, Any]) -> dict[date, datetime]:
    return {date.fromisoformat(day): datetime.fromisoformat(when) for day, when in stored.items()}
