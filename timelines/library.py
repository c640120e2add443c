"""What Python programs may use: the functions that the commands, pages and API call."""

from timelines.corrections.muting import mute, unmute
from timelines.errors import AlreadyFollowed, NotFound
from timelines.formats import render
from timelines.formats.files import export
from timelines.names import Tracked
from timelines.names.catalog import followed
from timelines.names.tracking import find, follow, untrack
from timelines.notebook import articles_from, timeline_from
from timelines.operations.importing import import_articles
from timelines.operations.reporting import report
from timelines.reading.dossiers import Dossier as Timeline
from timelines.reading.research import timeline
from timelines.runtime.workers import catch_up
from timelines.screening.dismissing import dismiss, restore
from timelines.screening.verdicts import screen
from timelines.searching.asking import ask
from timelines.searching.connections import connections
from timelines.searching.finding import search
from timelines.searching.queries import follow_query, query_timeline
from timelines.service import Service, open_folder
from timelines.updates.brief import brief

__all__ = [
    "AlreadyFollowed",
    "NotFound",
    "Service",
    "Timeline",
    "Tracked",
    "articles_from",
    "ask",
    "brief",
    "catch_up",
    "connections",
    "dismiss",
    "export",
    "find",
    "follow",
    "follow_query",
    "followed",
    "import_articles",
    "mute",
    "open_folder",
    "query_timeline",
    "render",
    "report",
    "restore",
    "screen",
    "search",
    "timeline",
    "timeline_from",
    "unmute",
    "untrack",
]
