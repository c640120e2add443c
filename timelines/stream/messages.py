"""The versioned JSON that travels on the stream. `docs/subscribing.md` describes each message."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from ingest.files import article_from_fields
from newstext import Article, Problem
from summarize import Entry
from timelines.errors import BadMessage
from timelines.store.archive.articles import short_key
from timelines.store.updates.change_log import Change
from timelines.stream import ARTICLES, CHANGES, DEAD_LETTERS, LATEST, RELEVANT, Message, Record

VERSION = 1
MAX_MESSAGE_BYTES = 2_000_000
MAX_SOURCES = 10
DEAD_LETTER_EXCERPT = 10_000
_EDITION = re.compile(r"[!-~]{0,100}")


def article_message(article: Article) -> Message:
    fields = {
        name: getattr(article, name) for name in ("url", "title", "source", "text", "estimated")
    }
    times = {
        "published": article.published.isoformat(),
        "seen": article.seen and article.seen.isoformat(),
    }
    placing = {"story_id": article.edition, "import_row": article.imported}
    stated = {name: value for name, value in placing.items() if value is not None}
    return encode(ARTICLES, short_key(article.key), fields | times | stated)


def read_article(record: Record) -> Article:
    """Without `seen`, the record's own time serves, so that reading it again changes nothing."""
    fields = decode(record)
    try:
        article = article_from_fields(fields)
    except Problem as problem:
        raise BadMessage(str(problem)) from None
    seen = _moment(fields["seen"]) if fields.get("seen") else record.time
    return replace(
        article,
        seen=seen,
        estimated=fields.get("estimated") is True,
        edition=_edition(fields.get("story_id")),
        imported=_imported(fields.get("import_row")),
    )


def relevant_message(
    slug: str, article: Article | None = None, score: float = 0, accepted: bool = False
) -> Message:
    """Says "read this pair again". With no article: "read whatever has changed"."""
    fields: dict[str, Any] = {"entity": slug}
    if article:
        fields |= {"article": short_key(article.key), "url": article.url}
        fields |= {"score": round(score, 4), "accepted": accepted}
    return encode(RELEVANT, slug, fields)


def change_message(slug: str) -> Message:
    return encode(CHANGES, slug, {"entity": slug})


def read_slug(record: Record) -> str:
    """The entity of a `relevant` or `changes` message."""
    slug = decode(record).get("entity")
    if not (isinstance(slug, str) and slug.isascii() and slug.isprintable()):
        raise BadMessage("'entity' must be an entity's slug")
    return slug


def change_json(change: Change) -> dict[str, Any]:
    """A change as every kind of subscriber gets it."""
    return {
        "v": VERSION,
        "id": change.id,
        "type": change.type,
        "at": change.at.isoformat(),
        "entity": {"slug": change.slug, "name": change.name},
        "version": change.version,
        "entry": change.entry and _short_entry(change.entry),
    }


def latest_message(slug: str, name: str, version: int, entries: Sequence[Entry]) -> Message:
    timeline = {"entity": {"slug": slug, "name": name}, "version": version}
    return encode(LATEST, slug, {**timeline, "entries": [_short_entry(entry) for entry in entries]})


def dead_letter_message(record: Record, reason: str) -> Message:
    place = {"topic": record.topic, "partition": record.partition, "offset": record.offset}
    excerpt = (record.value or b"")[:DEAD_LETTER_EXCERPT].decode(errors="replace")
    return encode(DEAD_LETTERS, record.topic, {**place, "reason": reason, "excerpt": excerpt})


def encode(topic: str, key: str, fields: dict[str, Any]) -> Message:
    text = json.dumps({"v": VERSION, **fields}, ensure_ascii=False, separators=(",", ":"))
    return Message(topic, key, text.encode(errors="replace"))


def decode(record: Record) -> dict[str, Any]:
    if len(record.value or b"") > MAX_MESSAGE_BYTES:
        raise BadMessage(f"the message is larger than the limit of {MAX_MESSAGE_BYTES:,} bytes")
    try:
        fields = json.loads(record.value or b"")
    except (ValueError, RecursionError) as error:
        raise BadMessage(f"the message is not valid JSON: {error}") from None
    if not isinstance(fields, dict):
        raise BadMessage("the message is not a JSON object")
    if fields.get("v", VERSION) != VERSION:
        raise BadMessage(
            f"the message has version {fields['v']!r:.20}; this release reads {VERSION}"
        )
    return fields


def _short_entry(entry: Entry) -> dict[str, Any]:
    whole = entry.to_json()
    return whole | {"sources": whole["sources"][:MAX_SOURCES], "source_count": len(entry.sources)}


def _edition(stated: object) -> str | None:
    return stated if isinstance(stated, str) and _EDITION.fullmatch(stated) else None


def _imported(stated: object) -> tuple[int, int] | None:
    match stated:
        case [int(number), int(row)] if 0 < number < 2**62 and 0 < row < 2**62:
            return int(number), int(row)
    return None


def _moment(written: object) -> datetime:
    try:
        moment = datetime.fromisoformat(str(written))
    except ValueError:
        moment = None
    if not (moment and moment.tzinfo and 1970 <= moment.year < 9999):
        raise BadMessage(f"'seen' is {written!r:.40}, not an ISO 8601 time with its UTC offset")
    return moment
