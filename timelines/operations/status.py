"""How the service is doing, for `timelines status`, the dashboard and `/metrics`."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import Connection

from timelines.errors import Unavailable
from timelines.operations.growth import Growth, growth
from timelines.service import Service
from timelines.store.alerts import digests, webhooks
from timelines.store.archive import search_index, tallies
from timelines.store.archive.tallies import Outcome
from timelines.store.crawl import source_states
from timelines.store.crawl.source_states import SourceState
from timelines.store.engine import counters
from timelines.store.operations import census, dead_letters
from timelines.store.operations.dead_letters import DeadLetter
from timelines.store.writing import failures, upgrades
from timelines.store.writing.failures import Owed
from timelines.store.writing.upgrades import Upgrade
from timelines.stream import INPUTS
from timelines.writing.editor.overview import EditorStatus, editor_status

LATEST = 5
OVERDUE = timedelta(hours=1)
SEARCH_INDEX = "the search index"

_USES = {
    "article texts": ("texts", "spares"),
    "article records": ("articles", "versions", "clues", "imports", "fallbacks"),
    "what articles report": ("matches", "coverage", "reports", "bundles"),
    "timelines": ("days", "stale_days", "drafts", "standings", "entries", "shown", "announcements"),
    "the editor's answers": ("editor_answers", "editor_requests", "editor_pieces"),
    "events": ("events",),
    "the embedded log": ("log_messages", "log_ends", "log_offsets"),
    "links read": ("sources", "links", "hosts"),
    "dead letters": ("dead_letters",),
}
_USE_OF = {table: use for use, tables in _USES.items() for table in tables}


@dataclass(frozen=True)
class Status:
    """How the service is doing."""

    store: str
    """Which database holds the data."""
    stream: str
    """`embedded`, or the addresses of the Kafka brokers."""
    stream_error: str
    """Why the stream cannot be reached. It is empty when it can."""
    lag: dict[str, int]
    """How many messages wait for each stage. It is empty while the stream cannot be reached."""
    entities: int
    """How many names are followed."""
    entries: int
    """How many entries all standing timelines have."""
    backfills: list[str]
    """The names for which the stored articles are yet to be read."""
    arrivals: dict[str, int]
    """How many articles the filter has taken in as `new`, `updated` and `repeated`."""
    articles: dict[Outcome, int]
    """How many of the new articles are `waiting`, `accepted` for some name, `rejected` for all,
    `unrelated` to every name, `foreign` in language, or `pruned` of their text.
    """
    dead_letters: int
    """How many messages could not be handled."""
    latest_dead_letters: list[DeadLetter]
    """The latest of those messages."""
    upgrade: Upgrade | None
    """The upgrade that is under way, if one is."""
    owed: int
    """How many timelines, days and articles failed, and will be tried again."""
    latest_owed: list[Owed]
    """The latest of those failures."""
    sources: int
    """How many sources there are."""
    waiting_pages: int
    """How many pages the crawler has yet to read."""
    failing_sources: list[SourceState]
    """The sources that are failing or stopped."""
    store_bytes: int
    """The size of the store."""
    space: dict[str, int]
    """The bytes that each kind of data takes. It is slow to find, so the API leaves it empty."""
    waiting_alerts: int = 0
    """How many deliveries to webhooks are waiting."""
    failing_alerts: list[str] = field(default_factory=list)
    """A line for each webhook or digest that fails, with the cause."""
    growth: Growth = field(default_factory=Growth)
    """How fast the store grows, and when its disk will be full."""
    overdue_sources: int = 0
    """How many sources should have been read over an hour ago, as when no crawler runs."""
    editor: EditorStatus = field(default_factory=EditorStatus)
    """What waits for the editor, what has failed, and what was spent."""


def status(service: Service, *, space: bool = False) -> Status:
    """`space` also finds the bytes of each use, which means reading all of a SQLite file."""
    try:
        lag = {stage: service.stream.lag(stage, topic) for stage, topic in INPUTS.items()}
        stream_error = ""
    except Unavailable as outage:
        lag, stream_error = {}, str(outage)
    sources = source_states.load(service.database)
    late = service.clock() - OVERDUE
    servers, editor = service.settings.kafka_servers, editor_status(service)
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
            editor=editor,
            growth=growth(service.database, connection),
            overdue_sources=sum(one.next_poll < late for one in sources if one.next_poll),
        )


def source_counts(service: Service) -> tuple[int, int]:
    """How many sources there are, and how many of them fail."""
    return source_states.count(service.database)


def _failing_alerts(connection: Connection) -> list[str]:
    counts, failing = webhooks.counts(connection), []
    for hook in webhooks.load(connection):
        _, given_up = counts.get(hook.id, (0, 0))
        if cause := hook.fault or (given_up and f"deliveries given up: {given_up}"):
            failing.append(f"{hook.name}: {cause}")
    mails = (one for one in digests.load(connection) if one.error)
    return failing + [f"Digest to {one.recipient}: {one.error}" for one in mails]


def _by_use(tables: Counter[str]) -> dict[str, int]:
    uses: Counter[str] = Counter()
    for table, size in tables.items():
        other = SEARCH_INDEX if table.startswith(search_index.PREFIX) else "the rest"
        uses[_USE_OF.get(table, other)] += size
    return dict(uses.most_common())
