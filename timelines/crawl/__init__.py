"""The crawl stage, and the list of sources that it reads."""

from timelines.crawl.crawler import Crawler
from timelines.crawl.searches import search_past
from timelines.crawl.sources import (
    Added,
    OnlyHttp,
    add_opml,
    add_period,
    add_source,
    add_starter,
    export_opml,
    list_sources,
    remove_source,
)
from timelines.store.crawl.source_states import SourceState

__all__ = [
    "Added",
    "Crawler",
    "OnlyHttp",
    "SourceState",
    "add_opml",
    "add_period",
    "add_source",
    "add_starter",
    "export_opml",
    "list_sources",
    "remove_source",
    "search_past",
]
