"""The core tables. Any change here needs a revision in `migrations/versions`."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    literal_column,
)

from timelines.store.engine.packing import PackedBytes, PackedJson, PackedText

metadata = MetaData()

# SQLite numbers rows by itself only in a column of type INTEGER, which has 64 bits there.
Id = BigInteger().with_variant(Integer, "sqlite")


class Moment(TypeDecorator[datetime]):
    """An instant, stored and returned in UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _entity(*, primary_key: bool = True) -> Column[int]:
    owner = ForeignKey("entities.id", ondelete="CASCADE")
    return Column("entity", Id, owner, primary_key=primary_key, nullable=False)


def _precision() -> Column[str]:
    """With `day`, it makes a summarize.Period."""
    return Column("precision", Text, primary_key=True, server_default="day")


def _article() -> Column[int]:
    return Column("article", Id, ForeignKey("articles.id"), primary_key=True)


# --- What is followed

entities = Table(
    "entities",
    metadata,
    Column("id", Id, primary_key=True),
    required("slug", Text, unique=True),
    required("name", Text),
    required("folded_name", Text, index=True),
    required("definition", JSON),  # the fields of a newstext.Entity, and `kind_read_from`
    required("page", Text),  # the address of the Wikipedia page that gave the profile
    Column("threshold", Double),
    required("revision", Integer),  # grows when articles must be judged again
    required("created", Moment),
    sqlite_autoincrement=True,
)
tags = Table("tags", metadata, _entity(), Column("tag", Text, primary_key=True, index=True))
backfills = Table(
    "backfills",
    metadata,
    _entity(),
    required("revision", Integer),
    required("reached", Id),
    Column("goal", Id),  # the last article to scan, fixed when the scan starts
)

# --- What was read

articles = Table(
    "articles",
    metadata,
    Column("id", Id, primary_key=True),
    required("key", Text, unique=True),  # hashed, since an address may be too long to index
    required("url", Text),
    required("title", Text),
    required("source", Text),
    required("outlet", Text),
    required("publisher", Text, server_default=""),
    required("published", Text),  # ISO 8601, with the publisher's offset
    required("estimated", Boolean),
    # These four are the `merging.Rank` of the version that supplies the text.
    required("last_import", Id, server_default="0"),
    required("import_row", Id, server_default="0"),
    required("seen", Moment),
    required("digest", Text),
    # Of a further story at an address: what its key ends in, and the key of the first there.
    required("edition", Text, server_default=""),
    Column("address", Text, index=True),
    Column("unnamed", Moment),  # when it last ceased to name a followed entity
    required("first_seen", Moment, index=True),  # with `first_published`, the earliest version
    required("first_published", Text),
    required("revision", Integer),
    # "stored", then "read" or "foreign" once judged, and "pruned" once the text is gone
    required("state", Text),
    required("plain", Boolean, server_default=false()),  # see `indexability.py`
    Index("ix_articles_state", "state", "seen"),
    Index("ix_articles_published", "published"),
    sqlite_autoincrement=True,
)
DOUBTED = ~articles.c.plain & (articles.c.state != literal_column("'pruned'"))
# The migrations make each partial index on PostgreSQL too. To say so here would load that dialect
# with every command.
Index("ix_articles_doubted", articles.c.id, sqlite_where=DOUBTED)
texts = Table(
    "texts",
    metadata,
    _article(),
    required("text", PackedText),
    Column("spellings", PackedText),  # see `spellings.py`
)
versions = Table(
    "versions",
    metadata,
    Column("digest", Text, primary_key=True),
    _article(),
    Index("ix_versions_article", "article"),
    sqlite_with_rowid=False,
)
clues = Table(
    "clues",  # see `newstext/editions.py`
    metadata,
    Column("clue", Text, primary_key=True),
    Column("article", Id, ForeignKey("articles.id"), nullable=False, index=True),
    sqlite_with_rowid=False,
)
imports = Table(
    "imports",
    metadata,
    Column("id", Id, primary_key=True),
    required("name", Text),
    required("started", Moment),
    required("articles", Integer),
    required("known", Integer),
    required("undone", Boolean),
    sqlite_autoincrement=True,
)
fallbacks = Table(
    "fallbacks",  # the rank of each version that an import outranks
    metadata,
    _article(),
    Column("last_import", Id, primary_key=True),
    Column("import_row", Id, primary_key=True),
    Column("seen", Moment, primary_key=True),
    Column("digest", Text, primary_key=True),
    sqlite_with_rowid=False,
)
spares = Table(
    "spares",  # what those versions say, unless the article says the same
    metadata,
    _article(),
    Column("digest", Text, primary_key=True),
    required("version", PackedJson),
)

matches = Table(
    "matches",
    metadata,
    _article(),
    _entity(),
    required("day", Date),  # of publication
    required("score", Double),
    required("accepted", Boolean),  # by the model; a label overrules it
    Index("ix_matches_entity", "entity", "day", "accepted"),
    sqlite_with_rowid=False,
)
coverage = Table(
    "coverage",  # sums of `matches`, with the users' labels; see `tallies.py`
    metadata,
    _entity(),
    Column("day", Date, primary_key=True),
    required("articles", Integer),
    required("accepted", Integer),
    sqlite_with_rowid=False,
)
reports = Table(
    "reports",
    metadata,
    _article(),
    _entity(),
    Column("day", Date, primary_key=True),
    _precision(),
    # Where its serialized summarize.Report stands, in characters from 1.
    required("bundle", Id),
    required("start", Integer),
    required("length", Integer),
    Index("ix_reports_entity", "entity", "day"),
    sqlite_with_rowid=False,
)
bundles = Table(
    "bundles",
    metadata,
    Column("id", Id, primary_key=True),
    Column("article", Id, ForeignKey("articles.id"), nullable=False, index=True),
    required("payloads", PackedText),
)

# --- What users corrected

labels = Table(
    "labels",
    metadata,
    _article(),
    _entity(),
    required("relevant", Boolean),
    required("at", Moment),
    Index("ix_labels_entity", "entity"),
)
corrections = Table(
    "corrections",
    metadata,
    Column("id", Id, primary_key=True),
    _entity(primary_key=False),
    required("action", Text),
    required("day", Date),
    required("text", Text),  # the new wording, or else the entry as it read
    required("at", Moment),
    required("draft", JSON),
    Column("to", Date),
    required("own", Text, server_default=""),
    Column("article", Id),  # that was marked relevant, if this is the pin on its event
    Index("ix_corrections_entity", "entity"),
    sqlite_autoincrement=True,
)
mutes = Table(
    "mutes",
    metadata,
    Column("id", Id, primary_key=True),
    Column("entity", Id, ForeignKey("entities.id", ondelete="CASCADE")),  # null: for all
    required("outlet", Text, index=True),
)

# --- Days

stale_days = Table(
    "stale_days",
    metadata,
    Column("id", Id, primary_key=True),
    _entity(primary_key=False),
    required("days", JSON),
    required("news", JSON),  # those that fresh articles touched, and so may be announced
    Index("ix_stale_days_entity", "entity"),
    sqlite_autoincrement=True,
)
days = Table(
    "days",
    metadata,
    _entity(),
    Column("day", Date, primary_key=True),
    _precision(),
    required("weight", Double),
    required("digest", Text),  # of the day's reports
)
Index("ix_days_weight", days.c.entity, days.c.weight.desc(), days.c.day)
drafts = Table(
    "drafts",
    metadata,
    _entity(),
    Column("day", Date, primary_key=True),
    _precision(),
    required("inputs", Text),
    required("drafts", PackedJson),
)

# --- What was written

standings = Table(
    "standings",
    metadata,
    _entity(),
    required("version", Integer),
    required("turn", Integer),  # compared and set by every write, even one that changes no entry
    required("updated", Moment),
    # The fingerprints of its matches and of its timeline. They are empty until it has any.
    required("matched_by", Text, server_default=""),
    required("written_by", Text, server_default=""),
    required("upgrading", Boolean, server_default=false()),
    Column("upgraded", Moment),  # when its last upgrade began or ended
    required("drafted", Integer, server_default="0"),  # how often a view has written days
)
entries = Table(
    "entries",
    metadata,
    _entity(),
    Column("id", Text, primary_key=True),
    required("day", Date),
    required("text", Text),
    required("importance", Double),
    required("sources", PackedJson),
    required("learned", Moment, index=True),  # when the first of its sources was seen
    required("updated", Moment),
    required("type", Text, server_default="other"),
    required("marks", JSON, server_default="[]"),
    required("debut", Text, server_default=""),
    Column("news_since", Moment),
    required("precision", Text, server_default="day"),
    required("wording", Text, server_default="quoted"),
    required("rests_on", Integer, server_default="1"),
)
shown = Table(
    "shown",
    metadata,
    _entity(),
    Column("id", Text, primary_key=True),
    required("day", Date),
    required("draft", PackedJson),
    required("importance", Double),
    required("own", Boolean),
    Column("debut", Text),
    Column("news_since", Moment),
    Index("ix_shown_day", "entity", "day"),
)
announcements = Table(
    "announcements",
    metadata,
    _entity(),
    Column("id", Text, primary_key=True),
    required("day", Date),
    required("entry", JSON),
    required("at", Moment, index=True),
    Column("corrected", Moment, index=True),
    Column("correction", JSON(none_as_null=True)),  # null after a correction: withdrawn
    required("draft", JSON),
    required("debut", Text),
    required("news_since", Moment),
    required("reached", Double),
    Index("ix_announcements_day", "entity", "day"),
    Index("ix_announcements_debut", "entity", "debut"),
)
events = Table(
    "events",
    metadata,
    Column("id", Id, primary_key=True),
    required("slug", Text),  # no foreign key: an entity's last events outlive it
    required("name", Text),
    required("version", Integer),
    required("type", Text),
    Column("entry", PackedJson),
    required("at", Moment),
    required("delivered", Boolean),
    required("tags", JSON, server_default="[]"),
    Column("reached", Double),
    Index("ix_events_slug", "slug", "id"),
    Index("ix_events_delivered", "delivered", "slug"),
    sqlite_autoincrement=True,
)

# --- The editor; `store/editor/` says what the columns mean

editor_state = Table(
    "editor_state",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    required("address", Text, server_default=""),
    required("model", Text, server_default=""),
    Column("in_use", Text),
    required("language", Text, server_default=""),
    required("is_live", Boolean, server_default=false()),
    required("trouble", Text, server_default=""),
    required("troubles", Integer, server_default="0"),
    Column("paused_until", Moment),
)
editor_spending = Table(
    "editor_spending",
    metadata,
    Column("day", Date, primary_key=True),
    required("requests", Integer),
    required("tokens", BigInteger),
)
editor_answers = Table(
    "editor_answers",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("model", Text, primary_key=True),
    required("answer", PackedText),
    required("at", Moment),
)
editor_requests = Table(
    "editor_requests",
    metadata,
    Column("id", Id, primary_key=True),
    required("hash", Text, index=True),
    Column("entity", Id, ForeignKey("entities.id", ondelete="CASCADE"), index=True),
    required("request", PackedJson),
    required("tokens", Integer),
    required("urgency", Integer),
    required("due", Moment),
    required("sent", Boolean, server_default=false()),
    required("attempts", Integer, server_default="0"),
    required("failure", Text, server_default=""),
    required("given_up", Boolean, server_default=false()),
)
editor_pieces = Table(
    "editor_pieces",
    metadata,
    _entity(),
    Column("first", Date, primary_key=True),
    required("last", Date),
    required("inputs", Text),
    required("waiting", JSON),
    Column("rests_until", Moment),
    required("hurried", JSON),
    required("news", JSON),
    Column("held_until", Moment, index=True),
    required("faults", JSON),
    required("edited", PackedJson),
    required("asked", PackedJson),
)

# --- Housekeeping

counters = Table(
    "counters", metadata, Column("name", Text, primary_key=True), required("value", BigInteger)
)
sizes = Table(
    "sizes", metadata, Column("at", Moment, primary_key=True), required("bytes", BigInteger)
)
leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    required("holder", Text),
    required("until", Moment),
)
sign_outs = Table(
    "sign_outs",
    metadata,
    Column("session", Text, primary_key=True),
    required("until", Moment),
)
failures = Table(
    "failures",  # of an entity's day, of its whole timeline, or of an article in a backfill
    metadata,
    Column("subject", Text, primary_key=True),
    Column("entity", Id, ForeignKey("entities.id", ondelete="CASCADE"), index=True),
    Column("day", Date),
    Column("article", Id, ForeignKey("articles.id")),
    required("reason", Text),
    required("at", Moment),
)
dead_letters = Table(
    "dead_letters",
    metadata,
    Column("id", Id, primary_key=True),
    required("place", Text, unique=True),  # topic, partition and offset
    required("topic", Text),
    required("key", Text),
    required("value", LargeBinary),
    required("reason", Text),
    required("at", Moment),
    sqlite_autoincrement=True,
)

# --- The embedded stream

log_messages = Table(
    "log_messages",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    required("at", Moment),
    required("key", Text),
    Column("value", PackedBytes),
)
log_ends = Table(
    "log_ends",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    required("position", BigInteger),
)
log_offsets = Table(
    "log_offsets",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("reader", Text, primary_key=True),
    required("position", BigInteger),
)
