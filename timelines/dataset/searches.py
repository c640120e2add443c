"""Candidates for uncited articles, from Google News and GDELT."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime, time, timedelta

from tenacity import RetryCallState, RetryError, retry, retry_if_exception_type

from ingest.feeds import search
from ingest.http.fetch import Fetcher
from ingest.http.pace import NotYet, utc_now
from newstext import Entity, Problem
from relevance.negatives import Gap
from timelines.dataset.folder import Folder
from timelines.settings.crawl import CrawlSettings

_ATTEMPTS = 4
_LONGEST_WAIT = 600.0
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Candidate:
    """An article to try. Without a `url`, it has to be found by its title on its `site`."""

    day: date
    title: str
    url: str = ""
    site: str = ""


class Searches:
    """Asks the engines that are turned on. One that keeps refusing is left alone for the run."""

    def __init__(
        self, fetcher: Fetcher, folder: Folder, settings: CrawlSettings, warn: Callable[[str], None]
    ) -> None:
        self._fetcher = fetcher
        self._folder = folder
        self._settings = settings
        self._warn = warn
        self._refusing: set[str] = set()

    async def candidates(self, entity: Entity, gap: Gap) -> list[Candidate]:
        settings, found = self._settings, []
        if settings.google_news:
            after, before = gap.first - _DAY, gap.last + _DAY
            url = search.google_news_url(entity, after, before, settings.google_news_url)
            found += await self._ask(
                "Google News", url, search.parse_google_news, search.GOOGLE_NEWS_DELAY
            )
        first = max(gap.first, (utc_now() - search.GDELT_REACH).date())
        if settings.gdelt and first <= gap.last:
            since, until = (datetime.combine(day, time(), UTC) for day in (first, gap.last + _DAY))
            url = search.gdelt_url(entity, since, until, settings.gdelt_url)
            found += await self._ask("GDELT", url, search.parse_gdelt, search.GDELT_DELAY)
        return found

    async def _ask(
        self, engine: str, url: str, parse: Callable[[bytes], list[search.Hit]], delay: float
    ) -> list[Candidate]:
        kept = self._folder.recall("search", url)
        if kept is None and engine not in self._refusing:
            try:
                hits = await self._patiently(url, parse, delay)
            except Problem as error:
                self._refusing.add(engine)
                self._warn(f"{engine} is left out until the next run: {error}")
            else:
                english = (hit for hit in hits if hit.language == "English")
                found = (Candidate(h.published.date(), h.title, h.url, h.site) for h in english)
                self._folder.keep("search", url, kept := [asdict(one) for one in found])
        return [
            Candidate(**one | {"day": date.fromisoformat(str(one["day"]))}) for one in kept or []
        ]

    async def _patiently(
        self, url: str, parse: Callable[[bytes], list[search.Hit]], delay: float
    ) -> list[search.Hit]:
        def pause(state: RetryCallState) -> float:
            if state.outcome and isinstance(error := state.outcome.exception(), NotYet):
                return (error.until - utc_now()).total_seconds()
            return delay * 2.0**state.attempt_number

        @retry(
            retry=retry_if_exception_type((NotYet, search.Throttled)),
            wait=pause,
            stop=lambda state: (
                state.attempt_number == _ATTEMPTS or state.upcoming_sleep > _LONGEST_WAIT
            ),
        )
        async def ask() -> list[search.Hit]:
            # The operator turned the search on knowing its terms, robots.txt among them.
            return parse((await self._fetcher.get(url, robots=False, delay=delay)).body)

        try:
            return await ask()
        except RetryError:
            raise Problem("it asks for fewer requests") from None
