"""The brief, as the one who asks may see it."""

from datetime import datetime, timedelta

from fastapi import Request, Response

from timelines.service import Service
from timelines.updates import news
from timelines.updates.brief import Brief, brief, brief_of
from timelines.web.access import is_owner
from timelines.web.visits import Visit

VISIT = "visit"


def brief_for(request: Request, service: Service, since: str, until: str, tag: str) -> Brief:
    """Since a visit, its events are those that Today counts. A first visit gets a week."""
    visit, is_since_visit = Visit(request, tag=tag), since.strip() == VISIT
    if is_since_visit and (seen := visit.new_after):
        is_new = news.novelty(service, tag, visit.seen)
        whole = brief_of(service, _start(service, visit, seen, tag), None, tag or None, is_new)
    else:
        whole = brief(service, None if is_since_visit else since, tag or None, until)
    return whole if is_owner(request) else whole.without_addresses()


def note_read(request: Request, response: Response, told: Brief) -> None:
    shown = [one.news_since for one in told.told if one.at <= told.made]
    corrected = [one.at for one in told.corrections]
    Visit(request, tag=told.tag or "").remember(response, [*shown, *corrected])


def _start(service: Service, visit: Visit, seen: datetime, tag: str) -> datetime:
    """A visit that showed no news has no mark, so the period starts with the news itself."""
    if seen.timestamp():
        return seen + timedelta.resolution
    unseen = filter(news.novelty(service, tag, visit.seen), news.latest(service, None, tag))
    return min([visit.last_time, *(one.at for one in unseen)])
