"""What the crawler's polls and visits share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ingest.http.addresses import Resolver
from newstext import Entity, Problem
from timelines.crawl.network import SharedPace, make_fetcher
from timelines.crawl.thread import Thread
from timelines.store.crawl.links import Links
from timelines.store.crawl.sources import Sources
from timelines.store.crawl.turns import Turns
from timelines.store.names import entities

if TYPE_CHECKING:
    from timelines.service import Service


class Tools:
    """Call the store and the parsers through `in_store` and `in_parser`, each a thread."""

    def __init__(
        self, service: Service, resolver: Resolver | None, in_store: Thread, in_parser: Thread
    ) -> None:
        self.service = service
        self.settings = service.settings
        self.clock = service.clock
        self.sources = Sources(service.database)
        self.links = Links(service.database)
        self.in_store = in_store
        self.in_parser = in_parser
        pace = SharedPace(Turns(service.database), service.clock, in_store)
        self.fetcher = make_fetcher(self.settings, [], resolver, pace)

    def entity(self, slug: str) -> Entity:
        with self.service.database.read() as connection:
            if tracked := entities.by_slug(connection, slug):
                return tracked.entity
        raise Problem("the name is no longer tracked")

    def now(self) -> float:
        return self.clock().timestamp()
