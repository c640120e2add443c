"""What Python programs may use: the functions that the commands, pages and API call."""

from timelines.desk.connections import connections
from timelines.desk.muting import mute, unmute
from timelines.desk.queries import follow_query, query_timeline
from timelines.desk.research import timeline
from timelines.desk.searching import search
from timelines.desk.views import Timeline
from timelines.errors import AlreadyFollowed, NotFound
from timelines.formats import render
from timelines.formats.files import export
from timelines.names import Tracked
from timelines.names.catalog import followed
from timelines.names.tracking import find, follow, untrack
from timelines.notebook import articles_from, timeline_from
from timelines.operations.importing import import_articles
from timelines.runtime.workers import catch_up
from timelines.service import Service, open_folder

__all__ = [
    "AlreadyFollowed",
    "NotFound",
    "Service",
    "Timeline",
    "Tracked",
    "articles_from",
    "catch_up",
    "connections",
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
    "search",
    "timeline",
    "timeline_from",
    "unmute",
    "untrack",
]
