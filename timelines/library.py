"""What Python programs may use: the functions that the commands, pages and API call."""

from timelines.desk.views import Timeline, timeline
from timelines.errors import AlreadyFollowed, NotFound
from timelines.formats import render
from timelines.names import Tracked
from timelines.names.catalog import followed
from timelines.names.tracking import find, follow, untrack
from timelines.operations.importing import import_articles
from timelines.runtime.workers import catch_up
from timelines.service import Service, open_folder

__all__ = [
    "AlreadyFollowed",
    "NotFound",
    "Service",
    "Timeline",
    "Tracked",
    "catch_up",
    "find",
    "follow",
    "followed",
    "import_articles",
    "open_folder",
    "render",
    "timeline",
    "untrack",
]
