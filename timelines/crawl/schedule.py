"""When a source is polled next, and a page asked for again. Times are seconds since 1970."""

from dataclasses import replace

from timelines.settings.crawl import CrawlSettings
from timelines.store.crawl.links import Link
from timelines.store.crawl.sources import PolledSource

MINUTE, HOUR, DAY = 60, 3600, 86400

# A server's "not modified" is believed for this long.
FULL_READ_EVERY = DAY
PAGE_RETRIES = (5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, DAY)
FRESH = 3 * DAY
# A search or a period of the past is given up after this many failures.
ONE_OFF_FAILURES = 10
_FIRST_INTERVAL = 30 * MINUTE
_SEARCH_INTERVAL = HOUR


def after_success(
    source: PolledSource, new_items: int, asked: float, now: float, settings: CrawlSettings
) -> PolledSource:
    """News halves the interval and silence stretches it. `asked` is the publisher's own wish."""
    longest = settings.poll_max_minutes * MINUTE
    shortest = settings.poll_min_minutes * MINUTE if source.kind == "feed" else _SEARCH_INTERVAL
    interval = source.interval * (0.5 if new_items else 1.5) or _FIRST_INTERVAL
    interval = min(max(interval, shortest, asked), longest)
    due = None if source.is_one_off else now + interval
    return replace(source, interval=interval, due=due, failures=0, succeeded=now)


def after_failure(
    source: PolledSource, error: str, now: float, settings: CrawlSettings
) -> PolledSource:
    minutes = settings.poll_min_minutes * 2 ** min(source.failures, 20)
    due = now + min(minutes, settings.poll_max_minutes) * MINUTE
    failures = source.failures + 1
    given_up = source.is_one_off and failures >= ONE_OFF_FAILURES
    return replace(source, due=None if given_up else due, failures=failures, error=error)


def next_retry(link: Link, now: float) -> float | None:
    return now + PAGE_RETRIES[link.failures - 1] if link.failures <= len(PAGE_RETRIES) else None


def next_recheck(link: Link, published: float, now: float, settings: CrawlSettings) -> float | None:
    """Corrections come soon after publication, and feeds seldom mention them."""
    if not link.host or published < link.listed - FRESH:
        return None
    times = (link.listed + hours * HOUR for hours in settings.recheck_hours)
    return min((time for time in times if time > now), default=None)
