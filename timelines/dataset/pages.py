"""The one way in which a page becomes a row, cited or not.

Were the classes read in different ways, a model would learn the ways and not relevance.
"""

import asyncio
from datetime import UTC, date, datetime, time
from urllib.parse import urlsplit

from ingest.http.fetch import Fetcher
from ingest.http.pace import NotYet
from ingest.http.replies import FetchError
from ingest.pages.reading import Extractor, extract_page
from ingest.pages.walls import is_related
from ingest.wikipedia.citations import Footnote
from newstext import Article, Document, Entity, Problem
from newstext.urls import canonical_url, host_of
from timelines.dataset.folder import Folder

EARLIEST_DAY = date(2007, 1, 1)  # as in the paper: Wikipedia cited little news before it
_AT_ONCE = 20

GONE = "gone"
CLOSED = "closed to crawlers"
UNREACHABLE = "not reachable now"
OTHER_STORY = "about something else"


class Unusable(Problem):
    """A page that gives no row. The message is one of a few reasons, to count by."""


class Pages:
    def __init__(self, fetcher: Fetcher, folder: Folder, extractor: Extractor) -> None:
        self._fetcher = fetcher
        self._folder = folder
        self._extractor: Extractor = extractor
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def cited(self, citation: Footnote, entity: Entity) -> Document:
        """The cited page or, if the link is dead, its archived copy.

        A paywall or a robots.txt is no dead link, and the archive is not a way round it.
        """
        if citation.published and citation.published < EARLIEST_DAY:
            raise Unusable(f"from before {EARLIEST_DAY.year}")
        described = entity, citation.title, citation.published
        if not citation.dead:
            try:
                return await self.read(citation.url, *described)
            except Unusable as error:
                if not citation.archive_url or str(error) not in (GONE, UNREACHABLE, OTHER_STORY):
                    raise
        if not citation.archive_url:
            raise Unusable(GONE)
        return await self.read(citation.url, *described, copy=citation.archive_url)

    async def read(
        self, url: str, entity: Entity, headline: str, day: date | None, *, copy: str = ""
    ) -> Document:
        """The article at an address. `day` stands in if the page has no date."""
        page = await self._page(copy or url, url)
        if "fault" in page:
            raise Unusable(page["fault"])
        if not is_related(f"{page['title']} {page['text']}", headline):
            raise Unusable(OTHER_STORY)
        if not (day := date.fromisoformat(page["day"]) if page["day"] else day):
            raise Unusable("undated")
        if day < EARLIEST_DAY:
            raise Unusable(f"from before {EARLIEST_DAY.year}")
        published = datetime.combine(day, time(), UTC)
        document = Document(Article(page["text"], published, page["url"], page["title"]))
        if not document.is_english:
            raise Unusable("not in English")
        if not document.is_about(entity):
            raise Unusable("without the name")
        return document

    async def _page(self, address: str, original: str) -> dict[str, str]:
        kind = f"page by {self._extractor}"
        page: dict[str, str] | None = self._folder.recall(kind, address)
        if page is None:
            async with self._places:
                page = await self._fetch(address, original)
            self._folder.keep(kind, address, page)
        return page

    async def _fetch(self, address: str, original: str) -> dict[str, str]:
        """The page, or its lasting fault. One that another run may not meet is raised."""
        try:
            reply = await self._fetcher.get(address)
            url = reply.url if address == original else original
            page = extract_page(reply.body, url, charset=reply.charset, extractor=self._extractor)
        except NotYet:
            raise Unusable("asked to wait") from None
        except FetchError as error:
            if error.status in (404, 410):
                return {"fault": GONE}
            if error.final:
                return {"fault": CLOSED}
            raise Unusable(UNREACHABLE) from None
        except Problem as error:
            raise Unusable(f"unread ({error})") from None
        if urlsplit(url)[2:4] in (("", ""), ("/", "")):  # sent to the home page
            return {"fault": GONE}
        if page.is_wall:
            return {"fault": CLOSED}
        if not page.text or not page.title:
            return {"fault": "without an article"}
        # An archive's host on a row would give its label away.
        own = page.url if host_of(page.url) == host_of(url) else canonical_url(url)
        day = page.published.date().isoformat() if page.published else ""
        return {"url": own, "title": page.title, "text": page.text, "day": day}
