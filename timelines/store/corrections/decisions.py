"""What users have decided about articles and entries. No rebuild touches it."""

from datetime import datetime

from sqlalchemy import Connection, delete, insert, select

from summarize import Correction, Draft
from timelines.store.archive import tallies
from timelines.store.engine.database import put
from timelines.store.engine.schema import corrections, labels


def of(connection: Connection, entity: int) -> dict[int, Correction]:
    """An entity's corrections by id, oldest first."""
    query = select(corrections).where(corrections.c.entity == entity).order_by(corrections.c.id)
    return {
        row.id: Correction(
            row.action, row.day, Draft.from_json(row.draft), row.text, row.to, row.own
        )
        for row in connection.execute(query)
    }


def add(
    connection: Connection,
    entity: int,
    correction: Correction,
    now: datetime,
    article: int | None = None,
) -> int:
    """`article` is one that was marked relevant, if the correction is the pin on its event."""
    draft = correction.draft.to_json()
    row = {**vars(correction), "draft": draft, "entity": entity, "at": now, "article": article}
    new: int = connection.execute(insert(corrections).returning(corrections.c.id), row).scalar_one()
    return new


def made_for(connection: Connection, article: int, entity: int) -> list[int]:
    pair = (corrections.c.article == article) & (corrections.c.entity == entity)
    return list(connection.scalars(select(corrections.c.id).where(pair)))


def remove(connection: Connection, ids: list[int]) -> None:
    connection.execute(delete(corrections).where(corrections.c.id.in_(ids)))


def label_of(connection: Connection, article: int, entity: int) -> bool | None:
    pair = (labels.c.article == article) & (labels.c.entity == entity)
    relevant: bool | None = connection.scalar(select(labels.c.relevant).where(pair))
    return relevant


def set_label(
    connection: Connection, article: int, entity: int, relevant: bool | None, now: datetime
) -> None:
    with tallies.recounting(connection, [article]):
        if relevant is None:
            pair = (labels.c.article == article) & (labels.c.entity == entity)
            connection.execute(delete(labels).where(pair))
        else:
            row = {"article": article, "entity": entity, "relevant": relevant, "at": now}
            put(connection, labels, [row])


def all_labels(connection: Connection) -> list[tuple[int, int, bool]]:
    """Every (article, entity, relevant)."""
    query = select(labels).order_by(labels.c.entity, labels.c.article)
    return [(row.article, row.entity, row.relevant) for row in connection.execute(query)]
