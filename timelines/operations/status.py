"""How the service is doing, for `timelines status`, the dashboard and `/metrics`."""

from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import Connection

from timelines.errors import Unavailable
from timelines.service import Service
from timelines.store import (
    census,
    counters,
    dead_letters,
    digests,
    failures,
    source_states,
    tallies,
    upgrades,
    webhooks,
)
from timelines.store.dead_letters import DeadLetter
from timelines.store.failures import Owed
from timelines.store.source_states import SourceState
from timelines.store.tallies import Outcome
from timelines.store.upgrades import Upgrade
from timelines.stream import INPUTS

LATEST = 5

_USES = {
    "article texts": ("texts",),
    "article records": ("articles", "versions"),
    "what articles report": ("matches", "coverage", "reports", "bundles"),
    "timelines": ("days", "stale_days", "drafts", "standings", "entries", "shown", "announcements"),
    "events": ("events",),
    "the embedded log": ("log_messages", "log_ends", "log_offsets"),
    "links read": ("sources", "links", "hosts"),
    "dead letters": ("dead_letters",),
}
_USE_OF = {table: use for use, tables in _USES.items() for table in tables}


@dataclass(frozen=True)
class Status:
    """`lag` counts each stage's waiting messages. It is empty when `stream_error` says why.

    `arrivals` counts the messages that the filter took in, as new, updated or repeated.
    `articles` has each new one under its present outcome, so its sum is `arrivals["new"]`.
    `owed` counts the timelines, days and articles that failed, and will be tried again.
    """

    store: str
    stream: str
    stream_error: str
    lag: dict[str, int]
    entities: int
    entries: int
    backfills: list[str]
    arrivals: dict[str, int]
    articles: dict[Outcome, int]
    dead_letters: int
    latest_dead_letters: list[DeadLetter]
    upgrade: Upgrade | None
    owed: int
    latest_owed: list[Owed]
    sources: int
    waiting_pages: int
    failing_sources: list[SourceState]
    store_bytes: int
    space: dict[str, int]
    waiting_alerts: int = 0
    failing_alerts: list[str] = field(default_factory=list)


def status(service: Service, *, space: bool = False) -> Status:
    """`space` also finds the bytes of each use, which means reading all of a SQLite file."""
    try:
        lag = {stage: service.stream.lag(stage, topic) for stage, topic in INPUTS.items()}
        stream_error = ""
    except Unavailable as outage:
        lag, stream_error = {}, str(outage)
    sources = source_states.load(service.database)
    servers = service.settings.kafka_servers
    with service.database.read() as connection:
        totals = counters.read(connection)
        entities, entries = census.entities_and_entries(connection)
        return Status(
            store=service.store_name,
            stream=f"Kafka at {servers}" if servers else "embedded",
            stream_error=stream_error,
            lag=lag,
            entities=entities,
            entries=entries,
            backfills=census.awaiting_backfill(connection),
            arrivals={k: totals.get(f"articles.{k}", 0) for k in ("new", "updated", "repeated")},
            articles=tallies.outcomes(connection),
            dead_letters=dead_letters.count(connection),
            latest_dead_letters=dead_letters.latest(connection, LATEST),
            upgrade=upgrades.progress(connection),
            owed=failures.count(connection),
            latest_owed=failures.latest(connection, LATEST),
            sources=len(sources),
            waiting_pages=sum(source.waiting for source in sources),
            failing_sources=[s for s in sources if s.is_failing],
            store_bytes=census.total_bytes(connection),
            space=_by_use(census.table_bytes(connection)) if space else {},
            waiting_alerts=sum(waiting for waiting, _ in webhooks.counts(connection).values()),
            failing_alerts=_failing_alerts(connection),
        )


def source_counts(service: Service) -> tuple[int, int]:
    """How many sources there are, and how many of them fail."""
    return source_states.count(service.database)


def _failing_alerts(connection: Connection) -> list[str]:
    counts, failing = webhooks.counts(connection), []
    for hook in webhooks.load(connection):
        _, given_up = counts.get(hook.id, (0, 0))
        if cause := hook.error or (given_up and f"deliveries given up: {given_up}"):
            failing.append(f"Webhook {hook.label or hook.id}: {cause}")
    mails = (one for one in digests.load(connection) if one.error)
    return failing + [f"Digest to {one.recipient}: {one.error}" for one in mails]


def _by_use(tables: Counter[str]) -> dict[str, int]:
    uses: Counter[str] = Counter()
    for table, size in tables.items():
        uses[_USE_OF.get(table, "the rest")] += size
    return dict(uses.most_common())
