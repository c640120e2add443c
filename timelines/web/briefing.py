"""The brief, as the one who asks may see it."""

from dataclasses import replace
from urllib.parse import urlsplit

from fastapi import Request

from ingest.typed_days import parse_start
from timelines.desk.brief import Brief, brief
from timelines.service import Service
from timelines.web.access import is_owner
from timelines.web.context import read_day


def brief_for(request: Request, service: Service, since: str, tag: str) -> Brief:
    """A private feed's address is its password, so a reader learns only the host that fails."""
    since = since.strip() or "7d"
    read_day(service, since)  # refuses a year that the store cannot compare
    whole = brief(service, parse_start(since, service.clock()), tag or None)
    if is_owner(request):
        return whole
    hosts = (urlsplit(url).hostname or "a source" for url, _ in whole.failing_sources)
    return replace(whole, failing_sources=[(host, "cannot be read") for host in hosts])
