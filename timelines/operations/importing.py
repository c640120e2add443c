"""Puts articles from files on the stream, passing over those that are already stored."""

from collections.abc import Iterable
from dataclasses import replace

from newstext import Article
from timelines.batching import chunks
from timelines.service import Service
from timelines.store.archive import articles


def import_articles(service: Service, arrivals: Iterable[Article]) -> tuple[int, int]:
    """Returns how many were queued, and how many were known already."""
    # One time for all, so that the order of the rows cannot decide between two versions.
    seen = service.clock()
    queued = known = 0
    for batch in chunks(arrivals, 250):
        with service.database.read() as connection:
            stored = articles.known_versions(connection, [article.digest for article in batch])
        new = [replace(article, seen=seen) for article in batch if article.digest not in stored]
        service.submit(new)
        queued, known = queued + len(new), known + len(batch) - len(new)
    return queued, known
