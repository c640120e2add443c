"""Webhook subscribers, and the deliveries that they are still owed.

A write changes a webhook before its deliveries. In the other order, two deadlock on PostgreSQL.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from timelines.store.engine.schema import Id, Moment, events, metadata, required

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Id, primary_key=True),
    required("url", Text),
    required("secret", Text),
    required("slugs", JSON),
    required("tags", JSON),
    required("types", JSON),
    required("importance", Double),
    required("slack", Boolean),
    required("last_event", Id),  # events up to this one have been turned into deliveries
    Column("paused_until", Moment),
    required("disabled", Boolean),
    required("error", Text),
    required("label", Text, server_default=""),
    Column("delivered", Moment),  # when it last took a message
    sqlite_autoincrement=True,
)
deliveries = Table(
    "deliveries",
    metadata,
    Column("webhook", Id, ForeignKey("webhooks.id", ondelete="CASCADE"), primary_key=True),
    Column("event", Id, primary_key=True),
    required("body", Text),
    required("attempts", Integer),
    Column("due", Moment, index=True),  # null: given up
)


@dataclass(frozen=True, repr=False)
class Webhook:
    """A subscriber. With neither `slugs` nor `tags` it hears of every entity."""

    id: int
    url: str
    secret: str
    slugs: list[str]
    tags: list[str]
    types: list[str]
    importance: float
    slack: bool
    last_event: int
    paused_until: datetime | None
    disabled: bool
    error: str
    label: str
    delivered: datetime | None

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def name(self) -> str:
        """As every page and check calls it. The rest of its address may be a secret."""
        return f"Webhook {self.label or self.host}"

    @property
    def fault(self) -> str:
        if self.disabled:
            return f"it is disabled, and gets nothing: {self.error or 'it answered 410'}"
        return self.error


@dataclass(frozen=True)
class Delivery:
    webhook: int
    event: int
    body: str
    attempts: int
    due: datetime | None


def add(connection: Connection, **fields: Any) -> int:
    row = {**fields, "disabled": False, "error": ""}
    new: int = connection.execute(insert(webhooks).returning(webhooks.c.id), row).scalar_one()
    return new


def load(connection: Connection) -> list[Webhook]:
    return [Webhook(*row) for row in connection.execute(select(webhooks).order_by(webhooks.c.id))]


def change(connection: Connection, webhook: int, **fields: Any) -> None:
    connection.execute(update(webhooks).where(webhooks.c.id == webhook), fields)


def remove(connection: Connection, webhook: int) -> None:
    connection.execute(delete(webhooks).where(webhooks.c.id == webhook))


def enqueue(
    connection: Connection, webhook: Webhook, last_event: int, owed: list[Delivery]
) -> None:
    """Move the subscriber's place on, unless another process has done so."""
    unmoved = (webhooks.c.id == webhook.id) & (webhooks.c.last_event == webhook.last_event)
    if (
        connection.execute(update(webhooks).where(unmoved).values(last_event=last_event)).rowcount
        and owed
    ):
        connection.execute(insert(deliveries), [vars(delivery) for delivery in owed])


def next_due(connection: Connection, webhook: int, now: datetime) -> Delivery | None:
    query = select(deliveries).where(deliveries.c.webhook == webhook, deliveries.c.due <= now)
    row = connection.execute(query.order_by(deliveries.c.event).limit(1)).first()
    return Delivery(*row) if row else None


def first_of_its_entry(connection: Connection, delivery: Delivery) -> Delivery:
    """The oldest that is owed about the same entry, be it due, waiting or given up."""
    own = connection.execute(select(events).where(events.c.id == delivery.event)).first()
    if not (own and own.entry):
        return delivery
    earlier = (
        select(deliveries, events.c.entry)
        .join(events, events.c.id == deliveries.c.event)
        .where(deliveries.c.webhook == delivery.webhook, deliveries.c.event < delivery.event)
        .where(events.c.slug == own.slug)
        .order_by(deliveries.c.event)
    )
    for *fields, entry in connection.execute(earlier).all():
        if entry and entry["id"] == own.entry["id"]:
            return Delivery(*fields)
    return delivery


def settle(connection: Connection, delivery: Delivery) -> None:
    connection.execute(delete(deliveries).where(*_identity(delivery)))


def postpone(connection: Connection, delivery: Delivery, due: datetime | None) -> None:
    statement = update(deliveries).where(*_identity(delivery))
    connection.execute(statement.values(attempts=delivery.attempts + 1, due=due))


def revive(connection: Connection, webhook: int, now: datetime) -> None:
    connection.execute(
        update(deliveries).where(deliveries.c.webhook == webhook).values(attempts=0, due=now)
    )


def hasten(connection: Connection, webhook: int, now: datetime) -> None:
    waiting = (deliveries.c.webhook == webhook) & (deliveries.c.due > now)
    connection.execute(update(deliveries).where(waiting).values(due=now))


def prune(connection: Connection, before: datetime) -> None:
    """Forget the deliveries that were given up, once their events are old."""
    recent = exists().where(events.c.id == deliveries.c.event, events.c.at >= before)
    connection.execute(delete(deliveries).where(deliveries.c.due.is_(None), ~recent))


def counts(connection: Connection) -> dict[int, tuple[int, int]]:
    """For each subscriber, the deliveries that wait and those given up."""
    query = select(deliveries.c.webhook, func.count(deliveries.c.due), func.count()).group_by(
        deliveries.c.webhook
    )
    return {
        webhook: (waiting, owed - waiting) for webhook, waiting, owed in connection.execute(query)
    }


def _identity(delivery: Delivery) -> tuple[Any, Any]:
    return deliveries.c.webhook == delivery.webhook, deliveries.c.event == delivery.event
