"""Votes between a timeline of the filter's articles and one of random articles."""

from datetime import datetime
from typing import Literal

from sqlalchemy import BigInteger, Column, Connection, Table, Text, func, select

from timelines.store.engine.database import upsert
from timelines.store.engine.schema import Moment, metadata, required

Winner = Literal["filter", "random", "neither"]

votes = Table(
    "votes",
    metadata,
    Column("slug", Text, primary_key=True),  # no foreign key: a vote outlives its entity
    Column("draw", BigInteger, primary_key=True),
    required("winner", Text),
    required("at", Moment),
)


def add(connection: Connection, slug: str, draw: int, winner: Winner, now: datetime) -> bool:
    """Only the first vote on a pair counts, since it reveals the sides."""
    statement = upsert(connection, votes).on_conflict_do_nothing().returning(votes.c.draw)
    row = {"slug": slug, "draw": draw, "winner": winner, "at": now}
    return connection.execute(statement, row).first() is not None


def tally(connection: Connection) -> dict[Winner, int]:
    query = select(votes.c.winner, func.count()).group_by(votes.c.winner)
    return {winner: count for winner, count in connection.execute(query)}  # noqa: C416
