"""A small invented story, for tests of the service."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from newstext import Article, Entity
from timelines.names import tracking
from timelines.reading import views
from timelines.runtime.workers import drain
from timelines.store.updates import change_log

MARA = Entity("Mara Quill", ("Quill",))
TIDEWATER = Entity("Tidewater Robotics", ("Tidewater",), "organization")

_EVENTS = {
    "2024-01-09": "Mara Quill was appointed chief executive of Tidewater Robotics on Tuesday",
    "2024-02-14": "Mara Quill unveiled a submarine drone that repairs cables on Wednesday",
    "2024-03-21": "Mara Quill testified before the Senate about harbour safety on Thursday",
    "2024-04-26": "Mara Quill sued a former supplier over faulty batteries on Friday",
    "2024-06-03": "Mara Quill resigned from Tidewater Robotics after a boardroom dispute on Monday",
}
_DETAILS = {
    "coast.example": "Quill, an engineer, has worked in the port for twenty years. Her colleagues "
    "said that they had expected the news for some time.",
    "herald.example": "Investors have followed Quill closely since the autumn. Analysts at two "
    "banks declined to comment on what it would mean for the region.",
}
DAYS = list(_EVENTS)


def article(day, lead, outlet="coast.example", path=None):
    """As it would be if crawled an hour after its publication."""
    published = datetime.fromisoformat(f"{day}T15:00:00+00:00")
    return Article(
        text=f"{lead}.\n\n{_DETAILS[outlet]}",
        published=published,
        url=f"https://{outlet}/{path or day}",
        title=lead.rpartition(" on ")[0],
        seen=published + timedelta(hours=1),
    )


def story():
    return [article(day, lead, outlet) for day, lead in _EVENTS.items() for outlet in _DETAILS]


def archived(articles):
    return [replace(one, seen=datetime(2025, 1, 1, tzinfo=UTC)) for one in articles]


def follow(service, articles=None, entity=MARA, **options):
    """Track an entity, accepting every mention, and read the articles."""
    tracked = tracking.track(service, entity, **{"threshold": 0.0, **options})
    read(service, story() if articles is None else articles)
    return tracked


def read(service, articles):
    service.submit(articles)
    drain(service)


def entries(service, tracked, **view):
    return views.timeline(service, tracked, **view).entries


def days(service, tracked, **view):
    return [entry.date.isoformat() for entry in entries(service, tracked, **view)]


def events_of(service, *types):
    with service.database.read() as connection:
        found = change_log.after(connection, 0, limit=10_000)
    return [event for event in found if not types or event.type in types]
