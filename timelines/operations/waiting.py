"""Says what a name is waiting for, so that a new or empty timeline explains itself."""

from dataclasses import dataclass

from newstext.plurals import counted
from timelines.service import Service
from timelines.store.crawl import source_states
from timelines.store.crawl.links import Links
from timelines.store.crawl.sources import Sources
from timelines.store.engine import counters
from timelines.store.names import lookups, unread
from timelines.store.names.entities import Tracked
from timelines.stream import ARTICLES


@dataclass(frozen=True)
class Waiting:
    """Sentences for the owner. `under_way` says that they will change without the user's help."""

    notes: list[str]
    under_way: bool


def waiting_for(service: Service, tracked: Tracked, *, is_empty: bool) -> Waiting:
    """The sources are spoken of only while the timeline `is_empty`."""
    parts = [_lookup(service, tracked), _search(service, tracked)]
    if is_empty:
        parts += [_unread(service, tracked), _sources(service)]
    notes = [note for part in parts for note in part.notes]
    return Waiting(notes, any(part.under_way for part in parts))


def _lookup(service: Service, tracked: Tracked) -> Waiting:
    with service.database.read() as connection:
        owed = lookups.of(connection, tracked.id)
    if not (owed and service.settings.lookup):
        return Waiting([], False)
    if owed.due is None:
        return Waiting([f"{owed.note} Choose this name's Wikipedia page yourself."], False)
    return Waiting([f"Wikipedia will be asked again who this is. {owed.note}."], True)


def _search(service: Service, tracked: Tracked) -> Waiting:
    searches = [s for s in Sources(service.database).searches() if s.entity == tracked.slug]
    past = [search for search in searches if search.is_one_off]
    if not past:
        return Waiting([], False)
    left = [search for search in past if search.due is not None]
    counts = Links(service.database).counts([search.id for search in past])
    pages = sum(waiting for _, waiting in counts.values())
    cause = next((search.error for search in past if search.error), "").rstrip(".")
    if left or pages:
        progress = f"periods left: {len(left)} of {len(past)}; pages to read: {pages:,}"
        delay = f" It is held up, and goes on by itself: {cause}." if left and cause else ""
        return Waiting([f"GDELT is being searched for its past ({progress}).{delay}"], True)
    return Waiting([f"The search of its past was given up: {cause}."] if cause else [], False)


def _unread(service: Service, tracked: Tracked) -> Waiting:
    with service.database.read() as connection:
        count = unread.of_name(connection, tracked.id)
    note = f"{counted(count, 'article')} with this name could not be read."
    return Waiting([note] if count else [], False)


def _sources(service: Service) -> Waiting:
    feeds = [state for state in source_states.load(service.database) if state.kind != "gdelt"]
    with service.database.read() as connection:
        articles = counters.read(connection).get("articles.new", 0)
    unasked = sum(feed.state == "new" for feed in feeds)
    pages = sum(feed.waiting for feed in feeds if not feed.is_failing)
    failing = [feed for feed in feeds if feed.is_failing]
    # A broker that is down would keep the page waiting.
    queued = 0 if service.settings.kafka_servers else service.stream.lag("filter", ARTICLES)
    notes = [f"Articles waiting to be judged: {queued:,}."] if queued else []
    if not feeds:
        notes.append("There is no source yet, so no news comes in.")
    elif unasked or pages:
        progress = f"not yet asked: {unasked:,} of {len(feeds):,}; pages to read: {pages:,}"
        notes.append(f"The sources are being read ({progress}).")
    elif not queued and len(failing) < len(feeds):
        notes.append(
            f"The sources are up to date (articles so far: {articles:,}). They hold only the last "
            "few days, so a name that is not in the news now needs a search of its past."
        )
    if failing:
        notes.append(
            f"Sources that fail: {len(failing):,} of {len(feeds):,}. "
            f"{failing[0].title or failing[0].url}: {failing[0].error}."
        )
    return Waiting(notes, bool(unasked or pages or queued))
