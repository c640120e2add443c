"""Running totals of articles, by outcome and by entity and day, so that no page counts history.

Every write to an article's state, matches or labels happens inside `recounting`.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, get_args

from sqlalchemy import Connection, and_, bindparam, delete, func, select

from timelines.batching import chunks
from timelines.store.engine import counters
from timelines.store.engine.database import add_up
from timelines.store.engine.schema import articles, coverage, labels, matches

# "waiting" for the filter; "accepted" for some name, or "rejected" for all that it mentions;
# "unrelated" to every name; "foreign", in a language that is not read; "pruned" of its text.
Outcome = Literal["waiting", "accepted", "rejected", "unrelated", "foreign", "pruned"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

_CHOSEN = articles.c.id.in_(bindparam("ids", expanding=True))
_LOCK = select(articles.c.id).where(_CHOSEN).order_by(articles.c.id).with_for_update(key_share=True)
_SAME_PAIR = and_(labels.c.article == matches.c.article, labels.c.entity == matches.c.entity)
_VERDICTS = (
    select(articles.c.id, articles.c.state, *matches.c["entity", "day", "accepted"])
    .add_columns(func.coalesce(labels.c.relevant, matches.c.accepted))
    .select_from(articles.outerjoin(matches).outerjoin(labels, _SAME_PAIR))
    .where(_CHOSEN, articles.c.revision > 0)  # a row is made at 0, before its first version
)


@dataclass
class _Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    named: Counter[tuple[int, date]] = field(default_factory=Counter)
    accepted: Counter[tuple[int, date]] = field(default_factory=Counter)

    def add(self, connection: Connection, ids: Collection[int], sign: int) -> None:
        verdicts: dict[tuple[int, str], list[bool | None]] = {}
        for chunk in chunks(ids):
            rows = connection.execute(_VERDICTS, {"ids": chunk})
            for article, state, entity, day, by_model, in_the_end in rows:
                verdicts.setdefault((article, state), []).append(by_model)
                if entity:
                    self.named[entity, day] += sign
                    self.accepted[entity, day] += sign * in_the_end
        for (_, state), by_model in verdicts.items():
            self.outcomes[_outcome(state, by_model)] += sign


def outcomes(connection: Connection) -> dict[Outcome, int]:
    """Each stored article is counted under exactly one."""
    totals = counters.read(connection)
    return {outcome: totals.get(f"outcome.{outcome}", 0) for outcome in OUTCOMES}


def lock(connection: Connection, ids: Collection[int]) -> None:
    """Keep other writers from these articles. Lock articles before entities, lest two deadlock."""
    if connection.dialect.name != "sqlite":
        for chunk in chunks(sorted(ids)):
            connection.execute(_LOCK, {"ids": chunk})


@contextmanager
def recounting(connection: Connection, ids: Collection[int]) -> Iterator[None]:
    """Adds to the totals whatever the block changes about these articles."""
    lock(connection, ids)
    change = _Tally()
    change.add(connection, ids, -1)
    yield
    change.add(connection, ids, +1)
    _add_coverage(connection, change)
    counters.add(connection, {f"outcome.{k}": n for k, n in change.outcomes.items() if n})


def _outcome(state: str, accepted: list[bool | None]) -> str:
    if state != "read":
        return "waiting" if state == "stored" else state
    return "accepted" if any(accepted) else "rejected" if False in accepted else "unrelated"


def _add_coverage(connection: Connection, change: _Tally) -> None:
    rows = [
        {"entity": entity, "day": day, "articles": named, "accepted": change.accepted[entity, day]}
        for (entity, day), named in sorted(change.named.items())
        if named or change.accepted[entity, day]
    ]
    add_up(connection, coverage, rows)
    if fewer := [{"e": e, "d": day} for (e, day), named in change.named.items() if named < 0]:
        own = (coverage.c.entity == bindparam("e")) & (coverage.c.day == bindparam("d"))
        connection.execute(delete(coverage).where(own, coverage.c.articles == 0), fewer)
