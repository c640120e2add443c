"""Reads an article across the pages that it takes: a forwarding page, then page 2 and so on."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from ingest.http.fetch import Fetcher
from ingest.http.replies import FetchError, Reply
from ingest.pages.reading import Extractor, Page, extract_page
from ingest.pages.text import TEXT_LENGTH
from newstext import Problem

FORWARDS = 3
PAGES = 10


async def fetch_article(fetcher: Fetcher, url: str, extractor: Extractor) -> Page:
    async def extract(reply: Reply) -> Page:
        return extract_page(reply.body, reply.url, charset=reply.charset, extractor=extractor)

    page, _ = await read_whole(fetcher, await fetcher.get(url), extract)
    return page


async def read_whole(
    fetcher: Fetcher, reply: Reply, extract: Callable[[Reply], Awaitable[Page]]
) -> tuple[Page, str]:
    """The article and where it was found. If a later page failed, `next_url` still names it."""
    page = await extract(reply)
    for _ in range(FORWARDS):
        if page.moved_to:
            reply = await fetcher.get(page.moved_to)
            page = await extract(reply)
    for _ in range(PAGES - 1):
        if not page.next_url or page.is_wall:
            break
        try:
            more = await extract(await fetcher.get(page.next_url))
        except Problem as problem:
            if isinstance(problem, FetchError) and problem.final:
                break
            return page, reply.url
        if more.is_wall:
            break
        # A standfirst is repeated on every page, and some sites give page 1 for any number.
        known = set(page.text.split("\n\n"))
        added = [paragraph for paragraph in more.text.split("\n\n") if paragraph not in known]
        text = "\n\n".join([page.text, *added]).strip()[:TEXT_LENGTH]
        page = replace(page, text=text, next_url=more.next_url if added else "")
    return replace(page, next_url=""), reply.url
