"""The brief, as the one who asks may see it."""

from datetime import timedelta

from fastapi import Request

from ingest.dates.typed_days import parse_start
from timelines.service import Service
from timelines.updates.brief import Brief, brief
from timelines.web.access import is_owner
from timelines.web.context import read_day
from timelines.web.visits import Visit


def brief_for(request: Request, service: Service, since: str, tag: str) -> Brief:
    since = since.strip() or "7d"
    if since == "visit" and (seen := Visit(request, tag=tag).new_after) and seen.timestamp():
        start = seen + timedelta(microseconds=1)
    else:
        since = "7d" if since == "visit" else since
        read_day(service, since)  # refuses a year that the store cannot compare
        start = parse_start(since, service.clock())
    whole = brief(service, start, tag or None)
    return whole if is_owner(request) else whole.without_addresses()
