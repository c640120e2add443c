"""What keeps a long-running service whole and small."""

from datetime import datetime, timedelta
from threading import Event

from timelines.batching import chunks
from timelines.service import Service
from timelines.store.alerts import webhooks
from timelines.store.archive import articles
from timelines.store.engine import leases, shrinking
from timelines.store.names import backfills
from timelines.store.operations import sizes
from timelines.store.updates import change_log
from timelines.store.writing import daybook, failures, upgrades
from timelines.stream.embedded import EmbeddedStream
from timelines.stream.messages import change_message, relevant_message

PRUNE_EVERY = timedelta(hours=1)


def resume(service: Service) -> None:
    """Queue work that the store records, in case it failed or its message died with a process."""
    with service.database.read() as connection:
        stale = {
            *daybook.stale_slugs(connection),
            *upgrades.ready_slugs(connection),
            *failures.slugs(connection),
        }
        undelivered = change_log.undelivered_slugs(connection)
    if stale or undelivered:
        service.stream.publish([*map(relevant_message, stale), *map(change_message, undelivered)])


def prune_if_due(service: Service, holder: str, stop: Event) -> None:
    """Prune, unless another process has within the hour, and hand freed space back."""
    with service.database.write() as connection:
        due = leases.acquire(connection, "prune", holder, PRUNE_EVERY)
    if due:
        prune(service, stop)
        shrinking.make_shrinkable(service.database)
    shrinking.hand_back(service.database, stop)


def prune(service: Service, stop: Event | None = None) -> None:
    """Apply the settings `text_days`, `event_days` and `log_days`, and note the size left."""
    settings, now = service.settings, service.clock()
    if settings.text_days:
        _prune_texts(service, now - timedelta(settings.text_days), stop)
    with service.database.write() as connection:
        change_log.prune(connection, oldest := now - timedelta(settings.event_days))
        webhooks.prune(connection, oldest)
    if isinstance(service.stream, EmbeddedStream):
        service.stream.trim(now - timedelta(settings.log_days))
    with service.database.write() as connection:
        sizes.note(connection, now)


def _prune_texts(service: Service, seen_before: datetime, stop: Event | None) -> None:
    # Looked for in a read, since passing a year of kept articles must hold up no writer.
    with service.database.read() as connection:
        unwanted = articles.unwanted(connection, seen_before)
    for batch in chunks(unwanted):
        with service.database.write() as connection:
            # A name that is still being looked for may need any text.
            if backfills.count(connection) or (stop and stop.is_set()):
                break
            articles.prune(connection, batch, seen_before)
