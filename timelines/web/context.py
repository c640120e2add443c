"""What routes ask for: the service, an entity, a view of its timeline, a page of a list."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import Depends, Path, Query, Request

from ingest.dates.typed_days import parse_day
from newstext import Problem
from timelines.interruption import stop_of_request
from timelines.names import Tracked, catalog
from timelines.reading import views
from timelines.service import Service

MAX_ID = 2**63 - 1
MAX_OFFSET = 10**9
MAX_SEARCH_LENGTH = 200
YEARS = range(1000, 3000)
DAY_HELP = "Write a day (`2024-03-05`), a month, a year, or a span back from today (`7d`)."

Id = Annotated[int, Path(ge=1, le=MAX_ID, description="The `id` of the one that is meant.")]
Slug = Annotated[str, Path(description="The followed name's slug, such as `nora-halvane`.")]
Offset = Annotated[int, Query(ge=0, le=MAX_OFFSET, description="How many items to skip.")]
Search = Annotated[str, Query(max_length=MAX_SEARCH_LENGTH, description="The words to look for.")]
Tag = Annotated[str, Query(description="Only the names with this tag.")]


async def _service(request: Request) -> Service:
    stop_of_request.set(request.app.state.stop)
    service: Service = request.app.state.service
    return service


TheService = Annotated[Service, Depends(_service)]


def tracked_as(service: TheService, slug: Slug) -> Tracked:
    return catalog.by_slug(service, slug)


TheEntity = Annotated[Tracked, Depends(tracked_as)]


async def _site(request: Request, service: TheService) -> str:
    return service.settings.public_url or str(request.base_url).rstrip("/")


Site = Annotated[str, Depends(_site)]


def read_day(service: Service, text: str, *, last: bool = False) -> date | None:
    day = parse_day(text, service.clock().date(), last=last) if text.strip() else None
    if day and day.year not in YEARS:
        raise Problem(f"A day must be in the years {YEARS[0]} to {YEARS[-1]}.")
    return day


@dataclass(frozen=True)
class DateRange:
    since: date | None = None
    until: date | None = None

    def __bool__(self) -> bool:
        return bool(self.since or self.until)


async def _period(
    service: TheService,
    since: Annotated[str, Query(description=f"The first day. {DAY_HELP}")] = "",
    until: Annotated[str, Query(description="The last day, written the same way.")] = "",
) -> DateRange:
    period = DateRange(read_day(service, since), read_day(service, until, last=True))
    views.check_view(None, period.since, period.until)
    return period


ThePeriod = Annotated[DateRange, Depends(_period)]


async def _turn(request: Request) -> AsyncIterator[None]:
    """Corrections have a queue of their own, so that no reader's view holds one up."""
    state, is_reading = request.app.state, request.method == "GET"
    async with (state.reading_queue if is_reading else state.correcting_queue).turn():
        yield


async def _readers_turn(request: Request) -> AsyncIterator[None]:
    async with request.app.state.reading_queue.turn():
        yield


COSTLY = [Depends(_turn, scope="function")]
# For a POST that reads at length, and must not hold up corrections.
LONG = [Depends(_readers_turn, scope="function")]
